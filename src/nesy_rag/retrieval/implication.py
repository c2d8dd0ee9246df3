"""Asking the entailment model what an outcome, or its denial, says to a question."""

from functools import lru_cache
from statistics import fmean

from nesy_rag.language import lexicon as lx
from nesy_rag.language.clauses import Clause, clause_of
from nesy_rag.language.phrases import phrase
from nesy_rag.language.rewording import clause_of_question, denied_subject, positive, sentence_case
from nesy_rag.language.terms import terms_of
from nesy_rag.models.interfaces import Entailment
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.gist import Terms
from nesy_rag.retrieval.question_form import yes_no_clause

_FOLLOWS, _CONTRADICTS = 0, 1
_SURE = 0.8
_MARGIN = 0.45


class Implication:
    """An answer counts only if it changes with whether the outcome holds.

    The model also finds a contradiction between sentences on different people or things. That
    one is there either way, which is how it is told from a real one.
    """

    def __init__(self, question: str, outcome: str, entailment: Entailment) -> None:
        self._entailment = entailment
        asked, stated = _clause_asked(question), _clause_stated(outcome)
        self._asked = _statement(asked) if asked else ""
        self._stated = {True: _statement(stated), False: _denial(stated)} if stated else {}
        self.has_one_verb = bool(asked and stated and _act(asked) == _act(stated))

    def answers_no(self, *, holds: bool) -> bool:
        clash = self._clash(holds=holds)
        return clash > _MARGIN and clash - self._clash(holds=not holds) > _MARGIN

    def answers_yes(self, *, holds: bool) -> bool:
        return (
            self._chance(_FOLLOWS, holds=holds) > _SURE
            and self._chance(_CONTRADICTS, holds=not holds) > _SURE
        )

    def _clash(self, *, holds: bool) -> float:
        """A contradiction holds both ways round, but the model often sees it in only one."""
        return fmean(self._chance(_CONTRADICTS, holds=holds, backward=b) for b in (False, True))

    def _chance(self, label: int, *, holds: bool, backward: bool = False) -> float:
        if not (self._asked and self._stated):
            return 0.0
        stated = self._stated[holds]
        pair = (self._asked, stated) if backward else (stated, self._asked)
        return float(self._entailment.judge([pair])[0, label])


@lru_cache(maxsize=256)
def _clause_asked(question: str) -> Clause | None:
    """Said of "you", as outcomes are."""
    restated = cues.table("restated")
    words = [restated.get(word, word) for word in yes_no_clause(question) or ()]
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
