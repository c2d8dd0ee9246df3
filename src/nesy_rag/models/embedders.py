"""The embedder that the settings describe."""

import json
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import TypeAlias

import numpy as np

from nesy_rag.models.hub import ModelFiles
from nesy_rag.models.interfaces import Matrix
from nesy_rag.models.lazy import Lazy
from nesy_rag.models.onnx_encoder import OnnxEncoder
from nesy_rag.models.recent import Recent
from nesy_rag.models.runtime import failing_as
from nesy_rag.models.settings import EmbedderSettings
from nesy_rag.models.tokens import encodable

Encoder: TypeAlias = Callable[[Sequence[str]], Matrix]

_REMEMBERED_TEXTS = 8192


class TextEmbedder:
    """Adds prefixes, unit length and a memory of recent texts to an encoder."""

    def __init__(self, settings: EmbedderSettings, load: Callable[[], Encoder]) -> None:
        self._settings = settings
        self._encoder = Lazy(load)
        self._recent = Recent(self._unit_vectors, _REMEMBERED_TEXTS)

    @cached_property
    def identity(self) -> str:
        """The model's name, followed by everything else that changes its vectors."""
        settings = self._settings
        parts = settings.model_dump(include={"query_prefix", "passage_prefix"})
        if settings.base_url:
            parts["base_url"] = settings.base_url
        else:
            files = ModelFiles(settings.model, settings.hub_revision)
            with failing_as(f"cannot load {settings.model}"):
                parts |= {
                    "file": settings.graph_file,
                    "version": files.version(settings.graph_file),
                }
            parts |= settings.model_dump(include={"pooling", "max_tokens"})
        return f"{settings.model} {json.dumps(parts, sort_keys=True)}"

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
        # Services refuse an empty text, and some tokenizers make no token of it.
        return self._recent.rows([encodable(prefix + text) or " " for text in texts])

    def _unit_vectors(self, texts: Sequence[str]) -> Matrix:
        vectors = self._encoder.get()(texts)
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        unit: Matrix = np.divide(vectors, lengths, out=np.zeros_like(vectors), where=lengths > 0)
        return unit


@cache
def load_embedder(settings: EmbedderSettings) -> TextEmbedder:
    """The process's one embedder for these settings. It loads its model on first use."""
    return TextEmbedder(settings, lambda: _encoder(settings))


def _encoder(settings: EmbedderSettings) -> Encoder:
    if not settings.base_url:
        return OnnxEncoder(settings)

    from nesy_rag.models.endpoint_encoder import EndpointEncoder

    return EndpointEncoder(settings)
