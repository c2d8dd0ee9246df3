"""The claims of the relevant chunks, ranked against the question."""

from collections.abc import Sequence
from dataclasses import dataclass

from nesy_rag.core.modules import Claim
from nesy_rag.models.interfaces import Embedder
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.search import Hit


@dataclass(frozen=True, slots=True)
class RankedClaim:
    claim: Claim
    hit: Hit
    score: float


def top_claims(
    asked: Asked, hits: Sequence[Hit], k: int, claim_embedder: Embedder
) -> list[RankedClaim]:
    question = claim_embedder.embed_queries([asked.question])[0]
    ranked = [
        RankedClaim(claim, hit, float(vector @ question) - 0.03 * rank)
        for rank, hit in enumerate(hits)
        for stored in hit.document.modules_by_chunk[hit.chunk.key]
        for claim, vector in zip(stored.module.claims, stored.claim_vectors, strict=True)
        if claim.role != "defines"
    ]
    return sorted(ranked, key=lambda each: -each.score)[:k]
