"""The claims of the relevant chunks, ranked against the question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import mul
from typing import NamedTuple

import numpy as np

from nesy_rag.core.modules import Claim
from nesy_rag.language.terms import terms_of
from nesy_rag.models.interfaces import Embedder, Matrix
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.evidence import damped_share
from nesy_rag.retrieval.groups import is_bare
from nesy_rag.retrieval.outcomes import Outcome, outcome_by_claim, outcomes_of
from nesy_rag.retrieval.search import Hit
from nesy_rag.retrieval.similarity import can_read, nearness
from nesy_rag.retrieval.topic import Lookup
from nesy_rag.retrieval.vocabulary import chunk_vocabulary, vocabulary_of
from nesy_rag.store.records import StoredDocument

# A document with more outcomes than this nearly always has one that shares a word by chance.
_FEW_OUTCOMES = 3
_NEAR_ENOUGH = 0.55
_ENOUGH_IN_COMMON = 0.4
_NEARLY_ALL = 0.74


class _Signs(NamedTuple):
    """Each from 0 to 1, but for `relevance`."""

    nearness: float
    relevance: float
    named: float
    """How much of the question its outcome names."""
    covered: float
    """The same, with its conditions and its headings."""
    in_chunk: float
    """The same, with the rest of its chunk."""
    said: float
    """How much of its outcome the question says."""
    title_said: float
    """A whole document on the topic asked goes before a section that only points to it."""
    sense: float
    other_act: float
    """It is about doing something that the question does not mention."""
    conditional: float
    substance: float
    history: float
    story: float


_WEIGHTS = _Signs(
    nearness=1.0,
    relevance=0.04,
    named=0.5,
    covered=0.3,
    in_chunk=0.3,
    said=0.4,
    title_said=0.8,
    sense=0.3,
    other_act=-0.25,
    conditional=0.15,
    substance=0.1,
    history=0.8,
    story=0.3,
)


@dataclass(frozen=True, slots=True)
class RankedClaim:
    claim: Claim
    hit: Hit
    score: float
    fits: bool = True
    """Its outcome may be what is asked, and is not just the nearest of those that are not."""


def top_claims(
    asked: Asked, hits: Sequence[Hit], k: int, claim_embedder: Embedder
) -> list[RankedClaim]:
    candidates = list(_candidates(hits))
    if not candidates:
        return []
    near = np.zeros(len(candidates))
    if can_read(asked.question, claim_embedder):
        vectors = np.stack([vector for _, _, vector in candidates])
        near += nearness(asked.question, vectors, claim_embedder)
    documents = {hit.document for hit in hits}
    lookups = {each: Lookup(asked.topic, vocabulary_of(each)) for each in documents}
    ranked = [
        _ranked(asked, claim, hit, float(own), lookups[hit.document])
        for (claim, hit, _), own in zip(candidates, near, strict=True)
    ]
    return sorted(ranked, key=lambda each: -each.score)[:k]


def _candidates(hits: Sequence[Hit]) -> Iterator[tuple[Claim, Hit, Matrix]]:
    """A module that covers several chunks comes once, with the best of them."""
    seen = set()
    for hit in hits:
        for stored in hit.document.modules_by_chunk[hit.chunk.key]:
            if (hit.document, stored) in seen:
                continue
            seen.add((hit.document, stored))
            for claim, vector in zip(stored.module.claims, stored.claim_vectors, strict=True):
                if claim.role != "defines":
                    yield claim, hit, vector


def _ranked(asked: Asked, claim: Claim, hit: Hit, near: float, lookup: Lookup) -> RankedClaim:
    outcome, titles = outcome_by_claim(hit.document)[claim.id], vocabulary_of(hit.document).titles
    named = {*outcome.gist.terms, *terms_of(claim.outcome)}
    placed = named.union(*chunk_vocabulary(hit.chunk).headings, *titles)
    quoted = quoted_terms(claim)
    title_said = max((len(title) for title in titles if lookup.share_said(title) == 1), default=0)
    signs = _Signs(
        nearness=near,
        relevance=hit.relevance,
        named=lookup.share_found(named),
        covered=lookup.share_found(placed | quoted),
        in_chunk=lookup.share_found(chunk_vocabulary(hit.chunk).counts),
        said=lookup.share_asked(outcome.gist.terms),
        title_said=min(title_said / 4, 1),
        sense=_has_the_sense_asked(asked, outcome),
        other_act=_is_about_another_act(asked, outcome, lookup),
        conditional=not all(map(is_bare, outcome.claims)),
        substance=min(len(outcome.claims) / 4, 1),
        history=damped_share(asked.history_terms, quoted),
        story=damped_share(asked.story_terms, quoted),
    )
    score = sum(map(mul, signs, _WEIGHTS))
    return RankedClaim(claim, hit, score, _fits(asked, hit, signs, lookup, placed, outcome))


def _fits(
    asked: Asked, hit: Hit, signs: _Signs, lookup: Lookup, placed: set[str], outcome: Outcome
) -> bool:
    """A thing that stands only among a rule's conditions is not what the rule decides."""
    if not (asked.topic.words and asked.topic.is_english):
        return True
    if not (
        signs.sense
        or hit.document.is_passage
        or (signs.said > _NEARLY_ALL and not _is_duty(outcome))
    ):
        return False
    if signs.nearness > _NEAR_ENOUGH:
        return True
    if _offers_in(hit.document) <= _FEW_OUTCOMES:
        # An outside retriever's passage may be a fragment that never names its subject.
        only_a_name = all(word.is_name for word in asked.topic.words)
        return hit.document.is_passage or not only_a_name or lookup.share_found(placed) > 0
    has_the_act = asked.topic.act is not None and lookup.found(placed)[asked.topic.act] > 0
    in_common = max(signs.said, signs.covered)
    return (
        has_the_act
        or in_common > _ENOUGH_IN_COMMON
        or signs.in_chunk > _NEARLY_ALL
        or asked.topic.weight < 1
    )


def _has_the_sense_asked(asked: Asked, outcome: Outcome) -> bool:
    """ "Can I…?" asks for a permission, "Must I…?" for a duty, and "Am I exempt…?" for either."""
    stance = asked.stance
    if stance.without or stance.exempt:
        return True
    if stance.demanded or _is_duty(outcome):
        return stance.demanded == _is_duty(outcome) or (stance.pays and _is_duty(outcome))
    return outcome.gist.offers or not asked.seeks_leave


def _is_duty(outcome: Outcome) -> bool:
    return outcome.gist.sense in ("must", "need not")


def _offers_in(document: StoredDocument) -> int:
    """What it says one need not do is no rival to what it offers."""
    return sum(
        not (_is_duty(each) and all(map(is_bare, each.own))) for each in outcomes_of(document)
    )


def _is_about_another_act(asked: Asked, outcome: Outcome, lookup: Lookup) -> bool:
    verb = outcome.gist.terms[:1]
    if outcome.gist.is_had or not outcome.text.startswith("You ") or not asked.topic.words:
        return False
    return not lookup.share_said(verb) and not (asked.stance.exempt and verb == ("pay",))


@lru_cache(maxsize=4096)
def quoted_terms(claim: Claim) -> frozenset[str]:
    """Those of the words it cites and of the names of its conditions."""
    return frozenset(terms_of(" ".join([claim.prolog, *(quote.text for quote in claim.quotes)])))
