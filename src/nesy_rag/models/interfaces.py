"""What the stages need of a model."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[np.float32]


class Embedder(Protocol):
    @property
    def identity(self) -> str:
        """Equal for two embedders only if their vectors can be compared."""
        ...

    def embed_queries(self, texts: Sequence[str]) -> Matrix:
        """One unit vector a row. Recent texts are remembered, in memory only."""
        ...

    def embed_passages(self, texts: Sequence[str]) -> Matrix: ...


class Entailment(Protocol):
    def judge(self, pairs: Sequence[tuple[str, str]]) -> Matrix:
        """For each (premise, hypothesis): the chances of entailment, contradiction and neither."""
        ...
