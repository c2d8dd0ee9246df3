"""Facts from the story and the history, in one call to a language model.

The model only points: a value counts if its quote is really in the source and the value reads as
the fact's type.
"""

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from pydantic import JsonValue

from nesy_rag.core.answers import Answer, Origin, Reading
from nesy_rag.core.errors import LimitError, UnclearValueError
from nesy_rag.core.modules import DynamicFact
from nesy_rag.core.values import Bounds, Scalar
from nesy_rag.facts.bounds import both
from nesy_rag.facts.values import read_value
from nesy_rag.models.chat import Chat, Choice, Message, Prompt, Reply, fenced, instructions

_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


class Statement(Reply):
    fact: Choice
    source: Choice
    quote: str
    value: str


class Statements(Reply):
    statements: list[Statement]


@dataclass(frozen=True, slots=True)
class _Source:
    origin: Origin
    text: str


def read_with_model(
    chat: Chat,
    story: str,
    exchanges: Sequence[tuple[str, str]],
    facts: Sequence[DynamicFact],
    *,
    question: str,
    today: date,
) -> Reading:
    """At most one answer a fact; the history outranks the story.

    A plain answer to one of our own questions is read without the model, and no call is made
    where nothing else is left to read.
    """
    latest = _latest(exchanges)
    direct = {answer.fact: answer for answer in direct_answers(exchanges, facts, today)}
    used = {_key(fact.question) for fact in facts if fact.id in direct}
    sources = {"story": _Source("story", story)} if story.strip() else {}
    # Sorted, since the order of the exchanges must not matter.
    for number, key in enumerate(sorted(latest.keys() - used), start=1):
        sources[f"E{number}"] = _Source("history", " ".join(latest[key]))
    unanswered = (fact for fact in facts if fact.id not in direct)
    wanted = {f"F{number}": fact for number, fact in enumerate(unanswered, start=1)}
    if not sources or not wanted:
        return Reading(tuple(direct.values()))

    supported = defaultdict(list)
    for statement in chat.ask(_prompt(wanted, sources, question, today)).statements:
        fact = wanted[statement.fact]
        if answer := _supported(statement, fact, sources[statement.source], today):
            supported[fact].append(answer)

    answers, caveats = list(direct.values()), []
    for fact in wanted.values():
        told = [answer for answer in supported[fact] if answer.origin == "history"]
        if _key(fact.question) in latest and not told:
            caveats.append(f"The answer to “{fact.question}” could not be read, and was not used.")
        elif joined := _joined(told or supported[fact]):
            answers.append(joined)
        elif supported[fact]:
            caveats.append(f"What you said points both ways on “{fact.question}”.")
    return Reading(tuple(answers), tuple(caveats))


def direct_answers(
    exchanges: Sequence[tuple[str, str]], facts: Sequence[DynamicFact], today: date
) -> tuple[Answer, ...]:
    """Plain replies to our own questions, which need no model."""
    latest = _latest(exchanges)
    answers = []
    for fact in facts:
        if exchange := latest.get(_key(fact.question)):
            with suppress(UnclearValueError):
                read = read_value(exchange[1], fact.type, today, fact.question)
                quote = " ".join(exchange)
                answers.append(Answer(fact.id, read.value, "history", quote, read.since))
    return tuple(answers)


def _key(question: str) -> str:
    return " ".join(question.translate(_STRAIGHT).casefold().split()).rstrip("?？")


def _latest(exchanges: Sequence[tuple[str, str]]) -> dict[str, tuple[str, str]]:
    return {_key(asked): (asked, answer) for asked, answer in exchanges}


def _prompt(
    wanted: Mapping[str, DynamicFact], sources: Mapping[str, _Source], question: str, today: date
) -> Prompt[Statements]:
    listed = (f"{label} ({fact.type}): {fact.question}" for label, fact in wanted.items())
    parts = [
        fenced("questions", "\n".join(listed)),
        f"Today is {today}. The person asks this, which is not a source:",
        fenced("asked", question),
        "The sources:",
        *(fenced(label, source.text) for label, source in sources.items()),
    ]
    return Prompt(
        instructions(__package__, "story"),
        (Message("user", "\n\n".join(parts)),),
        Statements,
        choices={"fact": list(wanted), "source": list(sources)},
    )


def _supported(
    statement: Statement, fact: DynamicFact, source: _Source, today: date
) -> Answer | None:
    quote = _found(statement.quote, source.text)
    if quote is None:
        return None
    given: JsonValue = statement.value
    if fact.type.kind == "people":
        with suppress(ValueError, RecursionError):
            given = json.loads(statement.value)
    try:
        read = read_value(given, fact.type, today, fact.question)
    except (UnclearValueError, LimitError):
        return None
    if source.origin == "history":
        return Answer(fact.id, read.value, "history", source.text, read.since)
    # Models say "unknown" of what a story does not mention, and that would stop us from asking.
    return None if read.value is None else Answer(fact.id, read.value, "story", quote, read.since)


def _found(quote: str, text: str) -> str | None:
    """The source's own words, allowing only for case, spacing and the shape of quotation marks."""
    if not any(character.isalnum() for character in quote):
        return None
    words = r"\s+".join(map(re.escape, quote.translate(_STRAIGHT).split()))
    # "able" is not found in "unable", nor "5" in "65". Scripts without spaces have no such edges.
    edge = r"(?!(?<=[a-z0-9])[a-z0-9])"
    found = re.search(edge + words + edge, text.translate(_STRAIGHT), re.IGNORECASE)
    return text[found.start() : found.end()] if found else None


def _joined(answers: Sequence[Answer]) -> Answer | None:
    """All that they say together, or None where they disagree."""
    known = [answer for answer in answers if answer.value is not None]
    if not known:
        return next(iter(answers), None)
    joined = known[0]
    for answer in known[1:]:
        one, other = joined.value, answer.value
        if one == other:
            continue
        if not (isinstance(one, Scalar | Bounds) and isinstance(other, Scalar | Bounds)):
            return None
        if (value := both(one, other)) is None:
            return None
        joined = replace(answer if value == other else joined, value=value)
    return joined
