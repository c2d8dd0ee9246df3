"""The claims of the relevant chunks, ranked against the question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import mul

import numpy as np

from nesy_rag.core.modules import Claim
from nesy_rag.language.cues import cue_file
from nesy_rag.language.terms import terms_of
from nesy_rag.models.interfaces import Embedder, Matrix
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.evidence import damped_share
from nesy_rag.retrieval.fit import Signs, fits, has_the_sense_asked, is_about_another_act
from nesy_rag.retrieval.outcomes import outcome_by_claim
from nesy_rag.retrieval.search import Hit
from nesy_rag.retrieval.similarity import can_read, nearness
from nesy_rag.retrieval.topic import Lookup
from nesy_rag.retrieval.vocabulary import chunk_vocabulary, vocabulary_of
from nesy_rag.store.records import StoredDocument

# The embedder does not know that an acronym is the name which the question spells out.
_NEARNESS_OF_ITS_NAME = 0.7


@dataclass(frozen=True, slots=True)
class RankedClaim:
    claim: Claim
    hit: Hit
    signs: Signs
    fits: bool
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
    weights = Signs(**cue_file(__package__, "ranking.toml"))
    return sorted(ranked, key=lambda each: -sum(map(mul, each.signs, weights)))[:k]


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
    quoted = quoted_terms(claim, hit.document)
    title_said = max((len(title) for title in titles if lookup.share_said(title) == 1), default=0)
    said = lookup.share_asked(outcome.gist.terms)
    is_named = said == 1 and len(outcome.gist.terms) > 2
    signs = Signs(
        nearness=max(near, _NEARNESS_OF_ITS_NAME * is_named),
        relevance=hit.relevance,
        named=lookup.share_found(named),
        covered=lookup.share_found(placed | quoted),
        in_chunk=lookup.share_found(chunk_vocabulary(hit.chunk).counts),
        in_conditions=lookup.share_found(quoted - placed),
        said=said,
        title_said=min(title_said / 4, 1),
        sense=has_the_sense_asked(asked, outcome),
        other_act=is_about_another_act(asked, outcome, lookup),
        conditional=not outcome.is_flat,
        substance=min(len(outcome.claims) / 4, 1),
        history=damped_share(asked.history_terms, quoted),
        story=damped_share(asked.story_terms, quoted),
    )
    return RankedClaim(claim, hit, signs, fits(asked, outcome, signs, lookup, placed))


@lru_cache(maxsize=1024)
def quoted_terms(claim: Claim, document: StoredDocument) -> frozenset[str]:
    """Those of the words it cites and of the names of its conditions.

    A module's only claim rests on all of its facts, however deep in a list they stand.
    """
    module = document.module_by_name[claim.module].module
    listed = [fact.question for fact in module.facts] if len(module.claims) == 1 else []
    cited = (quote.text for quote in claim.quotes)
    return frozenset(terms_of(" ".join([claim.prolog, *cited, *listed])))
