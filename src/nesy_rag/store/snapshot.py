"""One state of the store, so that what a search finds is still there to be loaded."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select

from nesy_rag.models.interfaces import Matrix
from nesy_rag.store.loaded import Loaded
from nesy_rag.store.records import Match, Scope, StoredDocument
from nesy_rag.store.rows import document_from
from nesy_rag.store.schema import chunks, documents, modules
from nesy_rag.store.searching import Index

_DOCUMENT = documents.select().where(documents.c.name == bindparam("name"))
_CHUNKS = chunks.select().where(chunks.c.document_id == bindparam("id")).order_by(chunks.c.start)
_MODULES = modules.select().where(modules.c.document_id == bindparam("id")).order_by("position")
_WITH_MODULE = (
    select(documents.c.name, documents.c.revision)
    .join(modules)
    .where(modules.c.name == bindparam("name"))
)


class Snapshot:
    def __init__(self, connection: Connection, revision: int, index: Index, loaded: Loaded) -> None:
        self._connection = connection
        self._revision = revision
        self._index = index
        self._loaded = loaded
        self._revisions: dict[str, int] = {}

    def by_terms(self, terms: Sequence[str], scope: Scope, limit: int) -> list[Match]:
        return self._matches(self._index.by_terms(self._connection, terms, scope, limit))

    def by_vector(self, vector: Matrix, scope: Scope, limit: int) -> list[Match]:
        return self._matches(self._index.by_vector(self._connection, vector, scope, limit))

    def with_module(self, module: str) -> StoredDocument | None:
        row = self._connection.execute(_WITH_MODULE, {"name": module}).first()
        if row is None:
            return None
        self._revisions[row.name] = row.revision
        return self.load(row.name)

    def load(self, name: str) -> StoredDocument | None:
        stored = self._loaded.get(name)
        if stored and stored.revision == self._revisions.get(name):
            return stored
        row = self._connection.execute(_DOCUMENT, {"name": name}).mappings().first()
        if row is None:
            return None
        its_chunks, its_modules = (
            self._connection.execute(query, {"id": row["id"]}).mappings().all()
            for query in (_CHUNKS, _MODULES)
        )
        stored = document_from(row, its_chunks, its_modules)
        self._revisions[name] = stored.revision
        self._loaded.keep(stored, as_of=self._revision)
        return stored

    def _matches(self, rows: Sequence[Row[Any]]) -> list[Match]:
        self._revisions.update((row.name, row.revision) for row in rows)
        return [Match(row.name, row.key) for row in rows]
