"""The documents that are held in memory."""

import threading
from typing import Any

from cachetools import LRUCache
from sqlalchemy import Connection, Row, bindparam, select

from nesy_rag.store.records import StoredDocument
from nesy_rag.store.schema import documents

_CHUNKS_KEPT_IN_MEMORY = 6_000

_CHANGED = select(documents.c.name, documents.c.revision).where(
    documents.c.revision > bindparam("since")
)


class Loaded:
    """None of them is older than the state that was last given to `catch_up`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._revision = 0
        self._documents: LRUCache[str, StoredDocument] = LRUCache(
            _CHUNKS_KEPT_IN_MEMORY,
            getsizeof=lambda stored: min(len(stored.chunks) + 1, _CHUNKS_KEPT_IN_MEMORY // 2),
        )

    def get(self, name: str) -> StoredDocument | None:
        with self._lock:
            return self._documents.get(name)

    def keep(self, stored: StoredDocument, *, as_of: int) -> None:
        with self._lock:
            if as_of >= self._revision:
                self._documents[stored.name] = stored

    def catch_up(self, connection: Connection, now: Row[Any]) -> None:
        with self._lock:
            # A revision that has gone back is a database restored from a backup.
            if now.last_removal > self._revision or now.revision < self._revision:
                self._documents.clear()
            elif now.revision > self._revision and self._documents:
                for name, revision in connection.execute(_CHANGED, {"since": self._revision}):
                    if name in self._documents and self._documents[name].revision < revision:
                        del self._documents[name]
            self._revision = now.revision
