"""From the top claims to the outcomes that decide the question."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.claims import RankedClaim
from nesy_rag.retrieval.outcomes import Outcome, outcome_by_claim, outcomes_of
from nesy_rag.retrieval.polarity import is_negative
from nesy_rag.retrieval.topic import Lookup
from nesy_rag.retrieval.vocabulary import vocabulary_of


@dataclass(frozen=True, slots=True)
class Composed:
    outcomes: tuple[Outcome, ...]
    """The best, then the same outcome in other documents."""
    negative: bool
    """A yes to the question is a no to the outcome."""


def compose(asked: Asked, ranked: Sequence[RankedClaim]) -> Composed | None:
    """None where no claim fits."""
    fitting = [each for each in ranked if each.fits]
    if not fitting:
        return None
    best, *rest = (outcome_by_claim(each.hit.document)[each.claim.id] for each in fitting)
    best = _with_a_grant(best, rest)
    by_document = {best.document: best}
    for other in rest:
        if _is_the_same(asked, best, other):
            by_document.setdefault(other.document, other)
    outcomes = tuple(_as_asked(asked, outcome) for outcome in by_document.values())
    return Composed(outcomes, is_negative(asked.question, best.text))


def _with_a_grant(best: Outcome, rest: Sequence[Outcome]) -> Outcome:
    """Exclusions alone would say yes to anyone else, so a grant that they bind goes before them."""
    if any(claim.role != "excludes" for claim in best.claims):
        return best
    bound = (other for other in rest if set(best.own) <= set(other.claims))
    return next((each for each in bound if any(c.role == "grants" for c in each.claims)), best)


def _is_the_same(asked: Asked, best: Outcome, other: Outcome) -> bool:
    """Both name one thing, and the question does not name the owner of only the first."""
    if best.gist.key != other.gist.key or not best.gist.names_something:
        return False
    in_best, in_other = (
        Lookup(asked.topic, vocabulary).found(vocabulary.chunk_counts)
        for vocabulary in (vocabulary_of(best.document), vocabulary_of(other.document))
    )
    found = zip(asked.topic.words, in_best, in_other, strict=True)
    return not any(word.is_name and first and not second for word, first, second in found)


def _as_asked(asked: Asked, outcome: Outcome) -> Outcome:
    """With the restrictions on every related outcome that the question also names in full."""
    lookup, terms = Lookup(asked.topic, vocabulary_of(outcome.document)), set(outcome.gist.terms)
    restrictions = (
        claim
        for other in outcomes_of(outcome.document)
        if other.gist.sense == outcome.gist.sense
        and not terms.isdisjoint(other.gist.terms)
        and lookup.spelled.issuperset(other.gist.terms)
        for claim in other.own
        if claim.role != "grants"
    )
    return replace(outcome, claims=tuple(dict.fromkeys((*outcome.claims, *restrictions))))
