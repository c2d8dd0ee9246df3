"""The embedder that the settings describe."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias

import numpy as np

from nesy_rag.models.interfaces import Matrix
from nesy_rag.models.lazy import Lazy
from nesy_rag.models.recent import Recent
from nesy_rag.models.settings import EmbedderSettings

Encoder: TypeAlias = Callable[[Sequence[str]], Matrix]

_REMEMBERED_TEXTS = 8192


class TextEmbedder:
    """Adds prefixes, unit length and a memory of recent texts to an encoder."""

    def __init__(self, settings: EmbedderSettings, load: Callable[[], Encoder]) -> None:
        self._settings = settings
        self._encoder = Lazy(load)
        self._recent = Recent(self._unit_vectors, _REMEMBERED_TEXTS)

    @property
    def identity(self) -> str:
        return self._settings.identity

    def warm(self) -> None:
        self._encoder.warm()

    def embed_queries(self, texts: Sequence[str]) -> Matrix:
        return self._embed(self._settings.query_prefix, texts)

    def embed_passages(self, texts: Sequence[str]) -> Matrix:
        return self._embed(self._settings.passage_prefix, texts)

    def _embed(self, prefix: str, texts: Sequence[str]) -> Matrix:
        if not texts:
            # No rows, but the right width, so that callers can multiply and stack the result.
            return self._recent.rows(["width"])[:0]
        return self._recent.rows([prefix + text for text in texts])

    def _unit_vectors(self, texts: Sequence[str]) -> Matrix:
        vectors = self._encoder.get()(texts)
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        return np.divide(vectors, lengths, out=np.zeros_like(vectors), where=lengths > 0)


@cache
def load_embedder(settings: EmbedderSettings) -> TextEmbedder:
    """The process's one embedder for these settings. It loads its model on first use."""
    return TextEmbedder(settings, lambda: _encoder(settings))


def _encoder(settings: EmbedderSettings) -> Encoder:
    from nesy_rag.models.onnx_encoder import OnnxEncoder

    return OnnxEncoder(settings)
