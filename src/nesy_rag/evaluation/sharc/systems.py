"""What is measured: the product, or one of the paper's two language-model baselines."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from nesy_rag.asking.case import Case
from nesy_rag.asking.result import Result
from nesy_rag.core.errors import UnclearValueError
from nesy_rag.knowledge_base import KnowledgeBase
from nesy_rag.models.chat import Chat, Choice, Message, Prompt, Reply, fenced, instructions
from nesy_rag.models.chat.prompt import R

System: TypeAlias = Literal["nesy", "rag", "upper"]
_MOST_FOLLOW_UPS = 3


@dataclass(frozen=True, slots=True)
class Prediction:
    verdict: str
    follow_up: str | None = None
    result: Result | None = None


class UserAnswer(Reply):
    known: bool
    answer: str


class Relevant(Reply):
    passages: list[Choice]


class Classified(Reply):
    verdict: Literal["yes", "no", "more", "irrelevant"]
    follow_up_question: str


class FollowUps(Reply):
    questions: list[str]


def by_the_product(case: Case, base: KnowledgeBase) -> Prediction:
    result = base.answer(case)
    return Prediction(
        result.verdict, result.questions[0].text if result.questions else None, result
    )


def by_asking_the_user(case: Case, base: KnowledgeBase, chat: Chat) -> Prediction:
    """As in the paper: the product sees only the question, and a model answers for the user."""
    result = base.answer(case.model_copy(update={"scenario": "", "history": ()}))
    unanswered = []
    while result.questions:
        question = result.questions[0]
        answer = _user_says(question.text, case, chat)
        try:
            result = result.reply(answer)
        except UnclearValueError:
            answer, result = None, result.reply(None)
        if answer is None:
            unanswered.append(question)
    decisive = (each.text for each in unanswered if each.fact in result.unresolved)
    return Prediction(result.verdict, next(decisive, None), result)


def by_the_upper_baseline(case: Case, passage: str, chat: Chat) -> Prediction:
    """One call, with the right passage and all that the user knows."""
    return _classified(case.question, [passage], _told(case.scenario, case.exchanges), chat)


def by_the_rag_baseline(case: Case, chat: Chat, *, user_is_hidden: bool) -> Prediction:
    """Pick the relevant passages and predict; on `more`, ask the user and predict once more."""
    passages = {passage.id: passage.text for passage in case.passages or ()}
    shown = [fenced(f"passage_{id}", text) for id, text in passages.items()]
    asked = fenced("question", case.question)
    picked = chat.ask(_prompt("relevant", Relevant, *shown, asked, passages=list(passages)))
    relevant = [passages[id] for id in dict.fromkeys(picked.passages)]
    if not relevant:
        return Prediction("irrelevant")
    if not user_is_hidden:
        return _classified(case.question, relevant, _told(case.scenario, case.exchanges), chat)
    first = _classified(case.question, relevant, "", chat)
    if first.verdict != "more":
        return first
    follow_ups = chat.ask(_prompt("follow_ups", FollowUps, _rules(relevant), asked)).questions
    exchanges = [
        (question, _user_says(question, case, chat) or "I don't know")
        for question in follow_ups[:_MOST_FOLLOW_UPS]
    ]
    return _classified(case.question, relevant, _told("", exchanges), chat)


def _classified(question: str, passages: Sequence[str], told: str, chat: Chat) -> Prediction:
    parts = _rules(passages), fenced("user", told), fenced("question", question)
    reply = chat.ask(_prompt("classify", Classified, *parts))
    return Prediction(reply.verdict, reply.follow_up_question if reply.verdict == "more" else None)


def _user_says(question: str, case: Case, chat: Chat) -> str | None:
    known = fenced("you", _told(case.scenario, case.exchanges))
    reply = chat.ask(_prompt("user", UserAnswer, known, fenced("question", question)))
    return reply.answer if reply.known else None


def _rules(passages: Sequence[str]) -> str:
    return fenced("rules", "\n\n".join(passages))


def _told(story: str, exchanges: Sequence[tuple[str, str]]) -> str:
    return "\n".join([story, *(f"{question} {answer}" for question, answer in exchanges)]).strip()


def _prompt(name: str, reply: type[R], *parts: str, **choices: list[str]) -> Prompt[R]:
    message = Message("user", "\n\n".join(parts))
    return Prompt(instructions(__package__, name), (message,), reply, choices=choices)
