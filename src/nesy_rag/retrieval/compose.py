"""From the top claims to the outcomes that decide the question."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from nesy_rag.core.modules import Claim
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.claims import RankedClaim
from nesy_rag.retrieval.gist import Gist, is_another_act
from nesy_rag.retrieval.outcomes import Outcome, is_bare, outcome_by_claim, outcomes_of
from nesy_rag.retrieval.polarity import is_negative
from nesy_rag.retrieval.search import Hit
from nesy_rag.retrieval.topic import Lookup
from nesy_rag.retrieval.vocabulary import chunk_vocabulary, vocabulary_of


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
    hits: dict[Outcome, Hit] = {}
    for each in fitting:
        hits.setdefault(outcome_by_claim(each.hit.document)[each.claim.id], each.hit)
    best = _with_a_grant(*hits)
    by_document = {best.document: best}
    name = _name(best, hits[best])
    for other, hit in hits.items():
        if name and _name(other, hit) == name and not _is_left_out(asked, best, other):
            by_document.setdefault(other.document, other)
    outcomes = tuple(_as_asked(asked, outcome, hits) for outcome in by_document.values())
    return Composed(outcomes, is_negative(asked.question, best.text))


def _with_a_grant(best: Outcome, *rest: Outcome) -> Outcome:
    """Exclusions alone would say yes to anyone else, so a grant that they bind goes before them."""
    if any(claim.role != "excludes" for claim in best.claims):
        return best
    bound = (other for other in rest if set(best.own) <= set(other.claims))
    return next((each for each in bound if any(c.role == "grants" for c in each.claims)), best)


def _name(outcome: Outcome, hit: Hit) -> Hashable | None:
    """What it names, if need be with its heading: "a loan" under "Boat loans" is a boat loan."""
    gist, headings = outcome.gist, chunk_vocabulary(hit.chunk).headings
    if headings and not gist.names_something:
        gist = Gist(gist.sense, (*gist.terms, *headings[-1]), gist.origin)
    return gist.key if gist.names_something else None


def _is_left_out(asked: Asked, best: Outcome, other: Outcome) -> bool:
    """The question names someone, such as an employer, whom only the best document knows."""
    in_best, in_other = (
        Lookup(asked.topic, vocabulary).found(vocabulary.chunk_counts)
        for vocabulary in (vocabulary_of(best.document), vocabulary_of(other.document))
    )
    found = zip(asked.topic.words, in_best, in_other, strict=True)
    return any(word.is_name and first and not second for word, first, second in found)


def _as_asked(asked: Asked, outcome: Outcome, hits: Mapping[Outcome, Hit]) -> Outcome:
    lookup = Lookup(asked.topic, vocabulary_of(outcome.document))
    beside = [other for other, hit in hits.items() if hit.chunk is hits[outcome].chunk]
    claims = (*outcome.claims, *_other_ways(outcome, beside, lookup), *_also_named(outcome, lookup))
    return replace(outcome, claims=tuple(dict.fromkeys(claims)))


def _other_ways(outcome: Outcome, beside: Sequence[Outcome], lookup: Lookup) -> Iterator[Claim]:
    """ "Can I renew?" is granted by "You can renew online" and by "You can renew by post" alike."""

    def is_a_way(each: Outcome) -> bool:
        grants = [claim for claim in each.claims if claim.role == "grants"]
        found, terms = lookup.found(each.gist.terms), each.gist.terms
        is_narrower = bool(found) and min(found) == 1 and lookup.share_said(terms) < 1
        return is_narrower and bool(grants) and not any(map(is_bare, grants))

    def restrictions(each: Outcome) -> set[Claim]:
        return {claim for claim in each.claims if claim.role != "grants"}

    if outcome.gist.sense == "may" and is_a_way(outcome):
        for other in filter(is_a_way, beside):
            is_alike = other.gist.sense == "may" and restrictions(other) == restrictions(outcome)
            if is_alike and not is_another_act(set(other.gist.terms) - lookup.spelled):
                yield from other.claims


def _also_named(outcome: Outcome, lookup: Lookup) -> Iterator[Claim]:
    """The restrictions on every related outcome that the question also names in full."""
    terms = set(outcome.gist.terms)
    for other in outcomes_of(outcome.document):
        is_related = other.gist.sense == outcome.gist.sense and terms.intersection(other.gist.terms)
        if is_related and lookup.spelled.issuperset(other.gist.terms):
            yield from (claim for claim in other.own if claim.role != "grants")
