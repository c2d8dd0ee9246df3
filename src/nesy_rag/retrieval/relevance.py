"""Which of the chunks found really speak to the question."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from nesy_rag.language.cues import cue_file
from nesy_rag.models.interfaces import Embedder
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.evidence import Evidence, evidence_for
from nesy_rag.retrieval.search import Hit

_LEAST_RELEVANCE = -0.3
# Whoever brings a passage has already found it likely.
_LEAST_FOR_A_PASSAGE = -0.6
_TELLING_CONTEXT = 0.25
# Wide enough for a second document on the same outcome, which may contradict the first.
_MOST_BEHIND = 7.0
_ALWAYS_WITHIN = 1.5


def relevant_chunks(asked: Asked, hits: Sequence[Hit], embedder: Embedder) -> list[Hit]:
    """Best first, and empty where none speaks to it."""
    if not hits:
        return []
    weights: Mapping[str, float] = cue_file(__package__, "relevance.toml")
    evidence = evidence_for(asked, hits, embedder)
    scores = np.array(evidence) @ [weights[name] for name in Evidence._fields]
    best = float(scores.max())
    if not is_answered(asked, hits, evidence[scores.argmax()], best):
        return []
    least = min(best - _ALWAYS_WITHIN, max(best - _MOST_BEHIND, _LEAST_RELEVANCE))
    scored = (replace(hit, relevance=float(score)) for hit, score in zip(hits, scores, strict=True))
    return sorted((hit for hit in scored if hit.relevance >= least), key=lambda hit: -hit.relevance)


def is_answered(asked: Asked, hits: Sequence[Hit], best: Evidence, score: float) -> bool:
    """A question that names nothing is about the only document, or the one the story fits."""
    are_brought = all(hit.document.is_passage for hit in hits)
    if score >= (_LEAST_FOR_A_PASSAGE if are_brought else _LEAST_RELEVANCE):
        return True
    if asked.topic.words and not (asked.only_points and best.vague_and_offered):
        return False
    is_only = len({hit.document for hit in hits}) == 1
    return is_only or best.story_share + best.history_share >= _TELLING_CONTEXT
