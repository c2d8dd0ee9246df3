"""Which of the chunks found really speak to the question."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from nesy_rag.language.cues import cue_file
from nesy_rag.models.interfaces import Embedder
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.evidence import Evidence, evidence_for
from nesy_rag.retrieval.search import Hit

LEAST_RELEVANCE = -0.3
# Wide enough for a second document on the same outcome, which may contradict the first.
_MOST_BEHIND = 7.0
_ALWAYS_WITHIN = 1.5


def relevant_chunks(asked: Asked, hits: Sequence[Hit], embedder: Embedder) -> list[Hit]:
    """Best first, and empty where none speaks to it."""
    if not hits:
        return []
    weights: Mapping[str, float] = cue_file(__package__, "relevance.toml")
    evidence = np.array(evidence_for(asked, hits, embedder))
    scores = evidence @ [weights[name] for name in Evidence._fields]
    scored = [replace(hit, relevance=float(score)) for hit, score in zip(hits, scores, strict=True)]
    scored.sort(key=lambda hit: -hit.relevance)
    best = scored[0].relevance
    if best < LEAST_RELEVANCE and not can_only_mean(asked, hits):
        return []
    least = min(best - _ALWAYS_WITHIN, max(best - _MOST_BEHIND, LEAST_RELEVANCE))
    return [hit for hit in scored if hit.relevance >= least]


def can_only_mean(asked: Asked, hits: Sequence[Hit]) -> bool:
    """A question that names nothing, asked of one document, is about that document."""
    return not asked.topic.words and len({hit.document for hit in hits}) == 1
