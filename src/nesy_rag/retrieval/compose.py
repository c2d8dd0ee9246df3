"""From the top claims to the outcomes that decide the question."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from nesy_rag.core.modules import Claim
from nesy_rag.models.interfaces import Entailment
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.ceilings import ceiling_of, names_such_an_amount
from nesy_rag.retrieval.claims import RankedClaim, quoted_terms
from nesy_rag.retrieval.gist import Gist
from nesy_rag.retrieval.neighbours import with_neighbours
from nesy_rag.retrieval.outcomes import Outcome, outcome_by_claim, outcomes_of
from nesy_rag.retrieval.polarity import is_negative
from nesy_rag.retrieval.search import Hit
from nesy_rag.retrieval.strays import only_restricts
from nesy_rag.retrieval.topic import Lookup
from nesy_rag.retrieval.vocabulary import chunk_vocabulary, vocabulary_of
from nesy_rag.retrieval.ways import either_of, is_another_way


@dataclass(frozen=True, slots=True)
class Composed:
    outcomes: tuple[Outcome, ...]
    """The best, then the same outcome in other documents."""
    negative: bool
    """A yes to the question is a no to the outcome."""


def compose(asked: Asked, ranked: Sequence[RankedClaim], entailment: Entailment) -> Composed | None:
    """None where no claim fits."""
    fitting = [each for each in ranked if each.fits]
    if not fitting:
        return None
    hits: dict[Outcome, Hit] = {}
    for each in fitting:
        hits.setdefault(outcome_by_claim(each.hit.document)[each.claim.id], each.hit)
    best = _as_used(asked, _with_a_grant(*hits), hits)
    hits.setdefault(best, fitting[0].hit)
    by_document = {best.document: best}
    name = _name(best, hits[best])
    for other, hit in hits.items():
        if name and _name(other, hit) == name and not _is_left_out(asked, best, other):
            by_document.setdefault(other.document, other)
    outcomes = tuple(_as_asked(asked, outcome, hits) for outcome in by_document.values())
    negative = is_negative(asked.question, best.text, entailment)
    if len(outcomes) > 1 or not asked.topic.is_english:
        return Composed(outcomes, negative)
    beside = _beside(hits[best], ranked)
    joined, negative = with_neighbours(asked, outcomes[0], beside, entailment, negative=negative)
    return Composed((joined,), negative)


def _beside(hit: Hit, ranked: Sequence[RankedClaim]) -> Iterable[Outcome]:
    outcomes = outcome_by_claim(hit.document)
    return dict.fromkeys(outcomes[each.claim.id] for each in ranked if each.hit.chunk is hit.chunk)


def _with_a_grant(best: Outcome, *rest: Outcome) -> Outcome:
    """Bars alone would say yes to anyone else, so a grant that they bind goes before them."""
    roles = {claim.role for claim in best.own}
    is_a_bar = roles == {"excludes"} or (best.gist.refers_back and "grants" not in roles)
    if not is_a_bar or best.is_granted:
        return best
    # A flat ban needs no grant, and one that the question is not near would only mislead.
    unranked = outcomes_of(best.document) if only_restricts(best.own) else ()
    bound = (other for other in (*rest, *unranked) if set(best.own) <= set(other.claims))
    return next((each for each in bound if _offers_the_same(each, best)), best)


def _as_used(asked: Asked, best: Outcome, rest: Iterable[Outcome]) -> Outcome:
    """ "Can I buy this from the fund?" asks what the fund may be spent on, and not who has it."""
    own = {*best.gist.terms, *vocabulary_of(best.document).acronyms}
    if not best.gist.is_had or not any(w.is_verb and w.term not in own for w in asked.topic.words):
        return best
    for other in rest:
        further = set(other.gist.terms) - own
        is_its_use = further and further <= cues.terms("wording.dealing")
        if is_its_use and all(c.role == "grants" or c in other.claims for c in best.own):
            return other
    return best


def _offers_the_same(other: Outcome, bar: Outcome) -> bool:
    """ "Wine is refunded" is about one thing, and no answer to whoever asks about another."""
    is_general = other.text.startswith(("You", "We ")) or other.gist.terms[:1] == bar.gist.terms[:1]
    return is_general and other.is_granted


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
    others = (
        other
        for other, hit in hits.items()
        if other.document is outcome.document
        and is_another_way(outcome, other, lookup, is_beside=hit.chunk is hits[outcome].chunk)
    )
    return either_of([_with_further_claims(asked, way, lookup) for way in (outcome, *others)])


def _with_further_claims(asked: Asked, outcome: Outcome, lookup: Lookup) -> Outcome:
    ceilings = ((claim, ceiling_of(claim)) for claim in outcome.own)
    limits = (claim for claim, most in ceilings if most and names_such_an_amount(asked, most))
    further = (*limits, *_also_named(outcome, lookup), *_bars_in_point(asked, outcome))
    return replace(outcome, claims=tuple(dict.fromkeys((*outcome.claims, *further))))


def _bars_in_point(asked: Asked, outcome: Outcome) -> Iterator[Claim]:
    """ "Fines are not reimbursable" names no outcome. It binds whoever speaks of a fine."""
    if outcome.gist.sense != "may" or not outcome.gist.offers:
        return
    vocabulary = vocabulary_of(outcome.document)
    told = {
        t for t in (*asked.topic.terms, *asked.story_terms) if vocabulary.chunk_counts.get(t) == 1
    }
    told -= cues.terms("wording.common", "wording.dealing")
    for other in outcomes_of(outcome.document):
        is_a_bar = other.gist.sense == "may" and only_restricts(other.own)
        if is_a_bar and cues.terms("wording.dealing").issuperset(other.gist.terms):
            yield from (
                claim for claim in other.own if told & quoted_terms(claim, outcome.document)
            )


def _also_named(outcome: Outcome, lookup: Lookup) -> Iterator[Claim]:
    """The restrictions on every related outcome that the question also names in full."""
    terms = set(outcome.gist.terms)
    for other in outcomes_of(outcome.document):
        is_related = other.gist.sense == outcome.gist.sense and terms.intersection(other.gist.terms)
        is_a_thing = not cues.terms("wording.measures").issuperset(other.gist.terms)
        if is_related and is_a_thing and lookup.spelled.issuperset(other.gist.terms):
            yield from (
                claim for claim in other.own if claim.role != "grants" and not ceiling_of(claim)
            )
