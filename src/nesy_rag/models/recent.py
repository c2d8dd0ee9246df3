"""A bounded memory of the rows that a model has computed."""

from collections.abc import Callable, Hashable, Sequence
from threading import Lock
from typing import Generic, TypeVar

import numpy as np
from cachetools import LRUCache

from nesy_rag.models.interfaces import Matrix

Key = TypeVar("Key", bound=Hashable)


class Recent(Generic[Key]):
    """Calls `compute` only for the keys that are not among the `size` most recently used."""

    def __init__(self, compute: Callable[[Sequence[Key]], Matrix], size: int) -> None:
        self._compute = compute
        self._rows: LRUCache[Key, Matrix] = LRUCache(size)
        self._lock = Lock()

    def rows(self, keys: Sequence[Key]) -> Matrix:
        with self._lock:
            found = {key: self._rows[key] for key in keys if key in self._rows}
        missing = [key for key in dict.fromkeys(keys) if key not in found]
        if missing:
            # Copied, since a view of one row would keep its whole batch alive.
            computed = dict(zip(missing, map(np.copy, self._compute(missing)), strict=True))
            found |= computed
            with self._lock:
                self._rows.update(computed)
        return np.stack([found[key] for key in keys])
