"""A store in one folder: SQLite with FTS5, and exact vector search in memory."""

import sqlite3
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import URL, Connection, column, create_engine, event, select, table, text

from nesy_rag.core.errors import StoreError
from nesy_rag.models.interfaces import Matrix
from nesy_rag.store.database import Database, within
from nesy_rag.store.records import Match, Scope
from nesy_rag.store.rows import vector_from
from nesy_rag.store.schema import chunks, documents

FILE_NAME = "store.sqlite"
_SECONDS_TO_WAIT_FOR_A_WRITER = 60
_SCOPES_REMEMBERED = 16

_FULL_TEXT_INDEX = (
    """CREATE VIRTUAL TABLE chunk_terms USING fts5(
           terms, content=chunks, content_rowid=id, tokenize=ascii)""",
    """CREATE TRIGGER chunk_added AFTER INSERT ON chunks BEGIN
           INSERT INTO chunk_terms(rowid, terms) VALUES (new.id, new.terms);
       END""",
    """CREATE TRIGGER chunk_removed AFTER DELETE ON chunks BEGIN
           INSERT INTO chunk_terms(chunk_terms, rowid, terms) VALUES ('delete', old.id, old.terms);
       END""",
)
_chunk_terms = table("chunk_terms", column("rowid"), column("terms"))


@dataclass(frozen=True)
class _Vectors:
    matrix: Matrix
    document_ids: NDArray[np.int64]
    matches: Sequence[Match]
    rows_in_scope: dict[Scope, NDArray[np.intp]] = field(default_factory=dict)


class SqliteDatabase(Database):
    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"cannot keep a store at {folder}: {error.strerror}") from error
        engine = create_engine(
            URL.create("sqlite", database=str(folder.absolute() / FILE_NAME)),
            connect_args={"timeout": _SECONDS_TO_WAIT_FOR_A_WRITER, "isolation_level": None},
            max_overflow=-1,
        )
        event.listen(engine, "connect", _configure)
        super().__init__(engine, str(folder))
        self._vectors: _Vectors | None = None
        self._vectors_lock = threading.Lock()

    def begin(self, connection: Connection, *, writing: bool) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    def create_indexes(self, connection: Connection) -> None:
        for statement in _FULL_TEXT_INDEX:
            connection.exec_driver_sql(statement)

    def documents_changed(self) -> None:
        with self._vectors_lock:
            self._vectors = None

    def by_terms(self, terms: Sequence[str], scope: Scope, limit: int) -> list[Match]:
        any_term = " OR ".join('"' + term.replace('"', '""') + '"' for term in terms)
        query = (
            select(documents.c.name, chunks.c.key)
            .select_from(_chunk_terms)
            .join(chunks, chunks.c.id == _chunk_terms.c.rowid)
            .join(documents)
            .where(_chunk_terms.c.terms.match(any_term), within(scope))
            .order_by(text("bm25(chunk_terms)"), documents.c.name, chunks.c.start)
            .limit(limit)
        )
        with self.transaction() as connection:
            return [Match(*row) for row in connection.execute(query)]

    def by_vector(self, vector: Matrix, scope: Scope, limit: int) -> list[Match]:
        vectors, rows = self._in_scope(scope)
        if not len(rows):
            return []
        distance = -(vectors.matrix @ vector)[rows]
        nearest = np.argpartition(distance, min(limit, len(rows)) - 1)[:limit]
        return [vectors.matches[rows[i]] for i in sorted(nearest, key=lambda i: (distance[i], i))]

    def _in_scope(self, scope: Scope) -> tuple[_Vectors, NDArray[np.intp]]:
        with self._vectors_lock:
            vectors = self._vectors = self._vectors or self._load_vectors()
            if scope not in vectors.rows_in_scope:
                if len(vectors.rows_in_scope) == _SCOPES_REMEMBERED:
                    vectors.rows_in_scope.clear()
                with self.transaction() as connection:
                    ids = connection.scalars(select(documents.c.id).where(within(scope))).all()
                vectors.rows_in_scope[scope] = np.flatnonzero(np.isin(vectors.document_ids, ids))
            return vectors, vectors.rows_in_scope[scope]

    def _load_vectors(self) -> _Vectors:
        query = (
            select(documents.c.id, documents.c.name, chunks.c.key, chunks.c.vector)
            .join(chunks)
            .where(~documents.c.is_passage)
            .order_by(documents.c.name, chunks.c.id)
        )
        with self.transaction() as connection:
            rows = connection.execute(query).all()
        return _Vectors(
            matrix=np.array([vector_from(row.vector) for row in rows], dtype=np.float32),
            document_ids=np.array([row.id for row in rows], dtype=np.int64),
            matches=[Match(row.name, row.key) for row in rows],
        )


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # With a write-ahead log, questions are answered while a document is being replaced.
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")
