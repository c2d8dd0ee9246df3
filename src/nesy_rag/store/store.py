"""Saving and loading documents, each whole and in one transaction."""

import threading
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cachetools import LRUCache
from sqlalchemy import ColumnElement, Connection, Select, func, select, union

from nesy_rag.models.interfaces import Matrix
from nesy_rag.store import rows
from nesy_rag.store.database import ConflictError, Database, within
from nesy_rag.store.records import Match, Scope, StoredDocument, Summary
from nesy_rag.store.schema import chunks, documents, modules, replies, state, superseded
from nesy_rag.store.sqlite import FILE_NAME, SqliteDatabase

_CHUNKS_KEPT_IN_MEMORY = 20_000


def store_exists(location: str | Path) -> bool:
    return (Path(location) / FILE_NAME).exists()


def open_store(location: str | Path) -> "Store":
    database = SqliteDatabase(Path(location))
    database.prepare()
    return Store(database)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._lock = threading.RLock()
        self._loaded: LRUCache[str, StoredDocument] = LRUCache(
            _CHUNKS_KEPT_IN_MEMORY,
            getsizeof=lambda stored: min(len(stored.chunks) + 1, _CHUNKS_KEPT_IN_MEMORY // 2),
        )
        self._revision: int | None = None
        self.generation = 0
        """Grows whenever `refresh` finds that a document, passages aside, has changed."""

    def close(self) -> None:
        self.database.engine.dispose()

    def refresh(self) -> None:
        """Notice what any writer has changed since the last call."""
        with self._lock, self.database.transaction() as connection:
            now = connection.execute(select(state.c.revision, state.c.last_removal)).one()
            if self._revision is None or now.last_removal > self._revision:
                self._loaded.clear()
                self._documents_changed()
            elif now.revision != self._revision:
                self._forget_changed(connection, self._revision)
            self._revision = int(now.revision)

    def _forget_changed(self, connection: Connection, since: int) -> None:
        changed = select(documents.c.name, documents.c.revision, documents.c.is_passage)
        for row in connection.execute(changed.where(documents.c.revision > since)).all():
            if row.name in self._loaded and self._loaded[row.name].revision != row.revision:
                del self._loaded[row.name]
            if not row.is_passage:
                self._documents_changed()

    def _documents_changed(self) -> None:
        self.generation += 1
        self.database.documents_changed()

    def load(self, name: str) -> StoredDocument | None:
        with self._lock:
            if name not in self._loaded and (stored := self._read(name)):
                self._loaded[name] = stored
            return self._loaded.get(name)

    def _read(self, name: str) -> StoredDocument | None:
        with self.database.transaction() as connection:
            named = documents.select().where(documents.c.name == name)
            row = connection.execute(named).mappings().first()
            if row is None:
                return None
            its_chunks = chunks.select().where(chunks.c.document_id == row["id"])
            its_modules = modules.select().where(modules.c.document_id == row["id"])
            return rows.document_from(
                row,
                connection.execute(its_chunks.order_by(chunks.c.start)).mappings().all(),
                connection.execute(its_modules.order_by(modules.c.position)).mappings().all(),
            )

    def save(
        self, *changed: StoredDocument, earlier: StoredDocument | None = None
    ) -> tuple[StoredDocument, ...]:
        """Save all or none. Raises ConflictError if one has changed since it was loaded.

        `earlier` is kept as the version that was superseded.
        """
        with self.database.transaction(writing=True) as connection:
            revision = _next_revision(connection)
            for stored in changed:
                _replace(connection, stored, revision)
            if earlier:
                connection.execute(superseded.delete().where(superseded.c.name == earlier.name))
                version = rows.version_text(earlier)
                connection.execute(superseded.insert().values(name=earlier.name, version=version))
        saved = tuple(replace(stored, revision=revision) for stored in changed)
        with self._lock:
            self._loaded.update((stored.name, stored) for stored in saved)
        return saved

    def remove(self, name: str) -> bool:
        with self.database.transaction(writing=True) as connection:
            connection.execute(state.update().values(last_removal=_next_revision(connection)))
            connection.execute(superseded.delete().where(superseded.c.name == name))
            return (
                connection.execute(documents.delete().where(documents.c.name == name)).rowcount > 0
            )

    def superseded(self, name: str) -> StoredDocument | None:
        """The document as it was before its rules last changed."""
        versions = self._scalars(select(superseded.c.version).where(superseded.c.name == name))
        return rows.version_from(versions[0]) if versions else None

    def by_terms(self, terms: Sequence[str], scope: Scope, limit: int) -> list[Match]:
        return self.database.by_terms(terms, scope, limit) if terms else []

    def by_vector(self, vector: Matrix, scope: Scope, limit: int) -> list[Match]:
        return self.database.by_vector(vector, scope, limit)

    def names(self, scope: Scope | None = None) -> list[str]:
        """The documents in a scope or, with none, every document and passage."""
        return self._names_where(*([within(scope)] if scope else []))

    def is_empty(self) -> bool:
        return not self._scalars(select(documents.c.id).where(~documents.c.is_passage).limit(1))

    def read_from(self, location: str) -> list[str]:
        return self._names_where(documents.c.location == location)

    def with_module(self, module: str) -> StoredDocument | None:
        names = self._names_where(documents.c.id == modules.c.document_id, modules.c.name == module)
        return self.load(names[0]) if names else None

    def with_wording(self, wordings: Collection[str]) -> list[str]:
        """The documents, passages aside, that have a chunk in one of these wordings."""
        return self._names_where(
            documents.c.id == chunks.c.document_id,
            chunks.c.wording.in_(wordings),
            ~documents.c.is_passage,
        )

    def declares_fact(self, name: str) -> bool:
        declares = modules.c.checked.contains(f'"name":"{name}","type"', autoescape=True)
        return bool(self._scalars(select(modules.c.name).where(declares).limit(1)))

    def module_names(self, prefix: str, *, outside: str) -> set[str]:
        """The names with this prefix that any other document uses or has reserved."""
        each = (
            select(table.c.name)
            .join(documents)
            .where(table.c.name >= prefix, table.c.name < prefix + "~", documents.c.name != outside)
            for table in (chunks, modules)
        )
        with self.database.transaction() as connection:
            return set(connection.scalars(union(*each)))

    def summaries(self) -> list[Summary]:
        def total(of: ColumnElement[int], *where: ColumnElement[bool]) -> ColumnElement[int]:
            return select(func.coalesce(of, 0)).where(*where).scalar_subquery()

        with_rules = (modules.c.document_id == documents.c.id, modules.c.claims > 0)
        query = select(
            documents.c.name,
            total(func.count(), chunks.c.document_id == documents.c.id),
            total(func.sum(modules.c.claims), *with_rules),
            total(func.count(modules.c.approved_by), *with_rules),
            total(func.count(), *with_rules),
            documents.c.to_review,
            documents.c.in_force_from,
            documents.c.in_force_until,
        ).where(~documents.c.is_passage)
        with self.database.transaction() as connection:
            return [Summary(*row) for row in connection.execute(query.order_by(documents.c.name))]

    def embedders(self) -> dict[str, Any] | None:
        remembered: dict[str, Any] | None = self._scalars(select(state.c.embedders))[0]
        return remembered

    def remember_embedders(self, embedders: dict[str, Any]) -> None:
        """The first writer's choice stands."""
        with self.database.transaction(writing=True) as connection:
            connection.execute(
                state.update().where(state.c.embedders.is_(None)).values(embedders=embedders)
            )

    def get_reply(self, key: str) -> str | None:
        return next(iter(self._scalars(select(replies.c.text).where(replies.c.key == key))), None)

    def put_reply(self, key: str, text: str) -> None:
        with self.database.transaction(writing=True) as connection:
            connection.execute(replies.delete().where(replies.c.key == key))
            connection.execute(replies.insert().values(key=key, text=text))

    def _names_where(self, *conditions: ColumnElement[bool]) -> list[str]:
        names = select(documents.c.name).where(*conditions).distinct()
        return self._scalars(names.order_by(documents.c.name))

    def _scalars(self, query: Select[Any]) -> list[Any]:
        with self.database.transaction() as connection:
            return list(connection.scalars(query))


def _next_revision(connection: Connection) -> int:
    advance = state.update().values(revision=state.c.revision + 1).returning(state.c.revision)
    return int(connection.execute(advance).scalar_one())


def _replace(connection: Connection, stored: StoredDocument, revision: int) -> None:
    remove = documents.delete().where(documents.c.name == stored.name)
    if (connection.scalar(remove.returning(documents.c.revision)) or 0) != stored.revision:
        raise ConflictError(f"{stored.name}: another writer changed it first")
    row = rows.document_row(stored) | {"revision": revision}
    document_id = connection.execute(documents.insert().returning(documents.c.id), row).scalar_one()
    for table, its_rows in (
        (chunks, rows.chunk_rows(stored, document_id)),
        (modules, rows.module_rows(stored, document_id)),
    ):
        if its_rows:
            connection.execute(table.insert(), its_rows)
