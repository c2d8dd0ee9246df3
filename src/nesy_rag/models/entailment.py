"""Whether one sentence follows from another, contradicts it, or does neither."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np

from nesy_rag.models.entailment_files import (
    LABELS,
    MAX_TOKENS,
    SOURCE,
    mapped_tensors,
    prepared_graph,
)
from nesy_rag.models.hub import TOKENIZER
from nesy_rag.models.interfaces import Matrix
from nesy_rag.models.lazy import Lazy
from nesy_rag.models.recent import Recent
from nesy_rag.models.runtime import failing_as, open_session, run_each
from nesy_rag.models.tokens import Tokens, encodable

Pair: TypeAlias = tuple[str, str]

_REMEMBERED_PAIRS = 16_384
_WORD_VECTORS = "deberta.embeddings.word_embeddings.weight"


class CrossEncoder:
    def __init__(self) -> None:
        self._network = Lazy(_Network)
        self._recent = Recent(self._chances, _REMEMBERED_PAIRS)

    def warm(self) -> None:
        self._network.warm()

    def judge(self, pairs: Sequence[Pair]) -> Matrix:
        if not pairs:
            return np.empty((0, len(LABELS)), np.float32)
        return self._recent.rows(pairs)

    def _chances(self, pairs: Sequence[Pair]) -> Matrix:
        return run_each(self._network.get().chances, pairs)


class _Network:
    def __init__(self) -> None:
        with failing_as(f"cannot load {SOURCE.model}"):
            self._tokens = Tokens(SOURCE.path(TOKENIZER), MAX_TOKENS)
            weights = mapped_tensors(SOURCE.path("model.safetensors"))
            # Two thirds of the weights are this table, which stays on disk.
            self._word_vectors = weights.pop(_WORD_VECTORS)
            self._session = open_session(prepared_graph(weights))

    def chances(self, pair: Pair) -> Matrix:
        premise, hypothesis = map(encodable, pair)
        words = self._word_vectors[self._tokens.ids((premise, hypothesis))]
        chances: Matrix = self._session.run(None, {"words": words})[0][0]
        return chances


@cache
def load_entailment() -> CrossEncoder:
    """The process's one entailment model. It loads on first use."""
    return CrossEncoder()
