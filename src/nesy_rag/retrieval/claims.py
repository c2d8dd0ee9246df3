"""The claims of the relevant chunks, ranked against the question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from nesy_rag.core.modules import Claim
from nesy_rag.language.terms import terms_of
from nesy_rag.models.interfaces import Embedder, Matrix
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.evidence import damped_share
from nesy_rag.retrieval.outcomes import Outcome, is_bare, outcome_by_claim
from nesy_rag.retrieval.search import Hit
from nesy_rag.retrieval.similarity import can_read, nearness
from nesy_rag.retrieval.topic import Lookup
from nesy_rag.retrieval.vocabulary import chunk_vocabulary, vocabulary_of

# What each sign adds to a claim's nearness, which runs from 0 to 1.
_W = dict(
    rel=0.04,
    out=0.5,
    ctx=0.3,
    prec=0.3,
    sense=0.2,
    cond=0.15,
    hist=0.8,
    story=0.3,
    size=0.02,
    title=0.5,
)


@dataclass(frozen=True, slots=True)
class RankedClaim:
    claim: Claim
    hit: Hit
    score: float
    names_the_topic: bool = True
    """The question has something in common with its outcome or its headings."""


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
    outcome = outcome_by_claim(hit.document)[claim.id]
    named = {*outcome.gist.terms, *terms_of(claim.outcome)}
    headings = {term for heading in chunk_vocabulary(hit.chunk).headings for term in heading}
    titles = {term for title in vocabulary_of(hit.document).titles for term in title}
    quoted = _quoted_terms(claim)
    score = (
        near
        + _W["rel"] * hit.relevance
        + _W["out"] * lookup.share_found(named)
        + _W["ctx"] * lookup.share_found(named | headings | quoted)
        + _W["prec"] * lookup.share_said(outcome.gist.terms)
        + _W["sense"] * _has_the_sense_asked(asked, outcome)
        + _W["cond"] * (not all(map(is_bare, outcome.claims)))
        + _W["hist"] * damped_share(asked.history_terms, quoted)
        + _W["story"] * damped_share(asked.story_terms, quoted)
        + _W["title"] * sum(lookup.found(titles)) / max(len(asked.topic.words), 1)
        + _W["size"] * min(len(outcome.claims), 4)
    )
    in_common = lookup.share_found(named | headings | titles) > 0
    return RankedClaim(claim, hit, score, in_common or not asked.topic.words or near > 0.35)


def _has_the_sense_asked(asked: Asked, outcome: Outcome) -> bool:
    """ "Can I…?" asks for a permission, "Must I…?" for a duty, and "Am I exempt…?" for either."""
    stance = asked.stance
    if stance.without or stance.exempt:
        return True
    return stance.demanded == (outcome.gist.sense in ("must", "need not"))


@lru_cache(maxsize=4096)
def _quoted_terms(claim: Claim) -> frozenset[str]:
    """Those of the words it cites and of the names of its conditions."""
    return frozenset(terms_of(" ".join([claim.prolog, *(quote.text for quote in claim.quotes)])))
