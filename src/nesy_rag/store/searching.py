"""Searching one state of the store, by terms and by vector."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray
from sqlalchemy import Connection, Row, bindparam, select

from nesy_rag.models.interfaces import Matrix
from nesy_rag.store.database import Database, Neighbours
from nesy_rag.store.postings import Scores, scores_of
from nesy_rag.store.ranking import smallest
from nesy_rag.store.records import Scope
from nesy_rag.store.rows import matrix_from
from nesy_rag.store.schema import chunks, documents
from nesy_rag.store.scopes import Allowed, allowed_in, within

EXACT_UP_TO = 4_000
"""A scope of at most this many chunks is searched exactly, in memory."""
_SCOPES_REMEMBERED = 16
_POSTINGS_REMEMBERED = 4_000_000
_ROOM_FOR_TIES = 3

_FOUND = select(
    chunks.c.id, documents.c.name, documents.c.revision, chunks.c.key, chunks.c.start
).join(documents)
_WITH_VECTORS = _FOUND.add_columns(chunks.c.vector)
_LISTED = chunks.c.id.in_(bindparam("ids", expanding=True))
_FOUND_BY_ID, _VECTORS_BY_ID = _FOUND.where(_LISTED), _WITH_VECTORS.where(_LISTED)


@dataclass(frozen=True, slots=True, eq=False)
class _Candidates:
    rows: Sequence[Row[Any]]
    vectors: Matrix

    @classmethod
    def of(cls, rows: Sequence[Row[Any]]) -> "_Candidates":
        return cls(rows, matrix_from([row[-1] for row in rows]))


class Index:
    """Remembers what it has read, so each call must bring a transaction that sees `now`."""

    def __init__(self, database: Database, now: Row[Any], earlier: "Index | None") -> None:
        self.now = now
        self._database = database
        self._lock = threading.RLock()
        self._allowed: LRUCache[Scope, Allowed] = LRUCache(_SCOPES_REMEMBERED)
        self._exact: LRUCache[Scope, _Candidates] = LRUCache(_SCOPES_REMEMBERED)
        self._scores: LRUCache[str, Scores] = LRUCache(_POSTINGS_REMEMBERED, getsizeof=_size)
        self._neighbours: Neighbours | None = earlier._neighbours if earlier else None
        self._has_own_neighbours = False

    def by_terms(
        self, connection: Connection, terms: Sequence[str], scope: Scope, limit: int
    ) -> list[Row[Any]]:
        allowed = self._allowed_in(connection, scope)
        if not (terms and allowed.count):
            return []
        totals = np.zeros(self.now.last_chunk + 1)
        for each in self._scores_of(connection, terms):
            np.add.at(totals, each.ids, each.scores)
        ids = np.flatnonzero(totals > 0)
        ids = ids[allowed.among(ids)]
        ids = ids[smallest(-totals[ids], limit * _ROOM_FOR_TIES)]
        rows: Sequence[Any] = connection.execute(_FOUND_BY_ID, {"ids": ids.tolist()}).all()
        return _best(rows, totals[[row[0] for row in rows]], limit)

    def by_vector(
        self, connection: Connection, vector: Matrix, scope: Scope, limit: int
    ) -> list[Row[Any]]:
        allowed = self._allowed_in(connection, scope)
        if not allowed.count:
            return []
        if allowed.count <= EXACT_UP_TO:
            found = self._all_in(connection, scope)
        else:
            ids = self._neighbours_now(connection).near(connection, vector, allowed)
            found = _Candidates.of(connection.execute(_VECTORS_BY_ID, {"ids": ids}).all())
        # Unlike BLAS, this gives equal vectors equal scores wherever they stand in the matrix.
        return _best(found.rows, np.einsum("ij,j", found.vectors, vector), limit)

    def _allowed_in(self, connection: Connection, scope: Scope) -> Allowed:
        with self._lock:
            if scope not in self._allowed:
                self._allowed[scope] = allowed_in(connection, scope, self.now.indexed_chunks)
            return self._allowed[scope]

    def _all_in(self, connection: Connection, scope: Scope) -> _Candidates:
        with self._lock:
            if scope not in self._exact:
                rows = sorted(
                    connection.execute(_WITH_VECTORS.where(within(scope))), key=itemgetter(0)
                )
                self._exact[scope] = _Candidates.of(rows)
            return self._exact[scope]

    def _neighbours_now(self, connection: Connection) -> Neighbours:
        with self._lock:
            if not (self._neighbours and self._has_own_neighbours):
                self._neighbours = self._database.neighbours(connection, self.now, self._neighbours)
                self._has_own_neighbours = True
            return self._neighbours

    def _scores_of(self, connection: Connection, terms: Sequence[str]) -> list[Scores]:
        with self._lock:
            known = {term: self._scores[term] for term in terms if term in self._scores}
        if missing := set(terms) - set(known):
            count, length = self.now.indexed_chunks, self.now.indexed_terms
            read = scores_of(connection, missing, count, max(length, 1) / count)
            known |= read
            with self._lock:
                self._scores.update(read)
        return [known[term] for term in terms]


def _size(scores: Scores) -> int:
    return min(len(scores.ids) + 500, _POSTINGS_REMEMBERED // 2)


def _best(rows: Sequence[Row[Any]], scores: NDArray[Any], limit: int) -> list[Row[Any]]:
    """Ties go by name and place, not by the order in which the documents were added."""
    leading = smallest(-scores, limit * _ROOM_FOR_TIES).tolist()
    leading.sort(key=lambda i: (-scores[i], rows[i].name, rows[i].start))
    return [rows[i] for i in leading[:limit]]
