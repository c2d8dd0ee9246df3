"""Nearness in meaning, on one scale for every embedder and language."""

import numpy as np

from nesy_rag.models.interfaces import Embedder, Matrix
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.question_form import is_english

_TRANSLATION_NEARNESS = 0.4


def nearness(question: str, passages: Matrix, embedder: Embedder) -> Matrix:
    """For each passage: 0 if it is no nearer to the question than unrelated text, 1 if the same.

    Unrelated texts have a cosine near 0 for one embedder and near 0.75 for another.
    """
    vector = embedder.embed_queries([question])[0]
    unrelated = cues.table("unrelated")
    floor = max(
        float((embedder.embed_passages(unrelated[language]) @ vector).mean())
        for language in (["english"] if is_english(question) else unrelated)
    )
    scaled: Matrix = np.maximum(passages @ vector - floor, 0) / max(1 - floor, 1e-6)
    return scaled


def can_read(question: str, embedder: Embedder) -> bool:
    """An English embedder gives a vector for any language, but not one that means much."""
    if is_english(question):
        return True
    unrelated = cues.table("unrelated")
    translation = embedder.embed_passages(unrelated["japanese"][:1])
    return bool(nearness(unrelated["english"][0], translation, embedder)[0] > _TRANSLATION_NEARNESS)
