"""Asking the entailment model whether an outcome, or its denial, answers a question with no."""

from functools import lru_cache

from nesy_rag.language import lexicon as lx
from nesy_rag.language.clauses import Clause, clause_of
from nesy_rag.language.phrases import phrase
from nesy_rag.language.rewording import clause_of_question, denied_subject, positive, sentence_case
from nesy_rag.language.terms import terms_of
from nesy_rag.models.interfaces import Entailment
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.gist import Terms
from nesy_rag.retrieval.question_form import yes_no_clause

_CONTRADICTION = 1
_SURE = 0.8
_LIKELY = 0.5
_UNLIKELY = 0.3


def answers_no(question: str, outcome: str, entailment: Entailment, *, holds: bool) -> bool:
    """Whether the answer is no where the outcome holds, or fails, and only then.

    The model also finds a contradiction between sentences on different people or things. That
    one is there whether or not the outcome holds, which is how it is told from a real one.
    Two sentences with one verb are not put to it at all.
    """
    wanted, stated = _clause_asked(question), _clause_stated(outcome)
    if not (wanted and stated) or _act(wanted) == _act(stated):
        return False
    asked = _statement(wanted)
    supposed, otherwise = _statement(stated), _denial(stated)
    if not holds:
        supposed, otherwise = otherwise, supposed

    def contradiction(premise: str, hypothesis: str) -> float:
        return float(entailment.judge([(premise, hypothesis)])[0, _CONTRADICTION])

    return (
        contradiction(supposed, asked) > _SURE
        and contradiction(otherwise, asked) < _UNLIKELY
        and contradiction(asked, supposed) > _LIKELY
    )


@lru_cache(maxsize=256)
def _clause_asked(question: str) -> Clause | None:
    """Said of "you", as outcomes are."""
    persons = cues.table("second_person")
    words = [persons.get(word, word) for word in yes_no_clause(question) or ()]
    clause = clause_of_question(phrase(" ".join(words)))
    # The model takes "you do need" for a denial.
    return Clause(clause.subject, clause.complement) if clause and clause.verb in lx.DO else clause


@lru_cache(maxsize=4096)
def _clause_stated(outcome: str) -> Clause | None:
    return clause_of(phrase(outcome))


def _act(clause: Clause) -> Terms:
    return terms_of(clause.predicate.text)[:1]


def _statement(clause: Clause) -> str:
    return f"{sentence_case(clause.whole)}."


def _denial(clause: Clause) -> str:
    affirmed, was_denied = positive(clause)
    if was_denied:
        return _statement(affirmed)
    if subject := denied_subject(clause.subject):
        return _statement(Clause(subject, clause.predicate))
    if clause.verb in cues.words("wording.obliging"):
        verb = "need not"
    elif clause.has_auxiliary:
        verb = f"{clause.verb} not"
    else:
        verb = f"will not {lx.base_form(clause.verb)}"
    return _statement(Clause(clause.subject, verb + clause.complement))
