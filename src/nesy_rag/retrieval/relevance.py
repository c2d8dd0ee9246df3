"""Which of the chunks found really speak to the question."""

from collections.abc import Sequence

from nesy_rag.models.interfaces import Embedder
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.search import Hit


def relevant_chunks(asked: Asked, hits: Sequence[Hit], embedder: Embedder) -> list[Hit]:
    question = embedder.embed_queries([asked.question])[0]
    scored = sorted(
        ((float(hit.chunk.vector @ question), hit) for hit in hits), key=lambda s: -s[0]
    )
    return [hit for score, hit in scored if score >= max(0.2, scored[0][0] - 0.15)]
