"""Saving and loading documents, each whole and in one transaction."""

import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select, union

from nesy_rag.core.errors import StoreError
from nesy_rag.models.interfaces import Matrix
from nesy_rag.store import rows
from nesy_rag.store.database import Database
from nesy_rag.store.loaded import Loaded
from nesy_rag.store.location import database_at
from nesy_rag.store.records import Match, Scope, StoredDocument, Summary
from nesy_rag.store.schema import chunks, documents, facts, modules, replies, state, superseded
from nesy_rag.store.scopes import within
from nesy_rag.store.searching import Index
from nesy_rag.store.snapshot import Snapshot
from nesy_rag.store.writing import Change


def store_exists(location: str | Path) -> bool:
    database = database_at(location)
    try:
        return database.exists()
    finally:
        database.engine.dispose()


def open_store(location: str | Path) -> "Store":
    """The store at a folder or a PostgreSQL URL, which is created if there is none."""
    database = database_at(location)
    try:
        database.prepare()
    except StoreError:
        database.engine.dispose()
        raise
    return Store(database)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._lock = threading.Lock()
        self._loaded = Loaded()
        self._index: Index | None = None
        self.generation = 0
        """Grows whenever a document, passages aside, is found to have changed."""

    def close(self) -> None:
        self.database.engine.dispose()

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        """The store as it is now, whatever is written meanwhile."""
        with self.database.transaction() as connection:
            # A transaction's first query fixes what it sees, so under the lock time runs forward.
            with self._lock:
                now = self.database.state(connection)
                self._loaded.catch_up(connection, now)
                index = self._index
                if index is None or index.now.last_searchable != now.last_searchable:
                    is_later = index and index.now.last_searchable < now.last_searchable
                    index = self._index = Index(self.database, now, index if is_later else None)
                    self.generation += 1
            yield Snapshot(connection, now.revision, index, self._loaded)

    def refresh(self) -> None:
        """Notice what any writer has changed since the last call."""
        with self.snapshot():
            pass

    def load(self, name: str) -> StoredDocument | None:
        """The document, no older than it was at the last `refresh`."""
        if stored := self._loaded.get(name):
            return stored
        with self.snapshot() as now:
            return now.load(name)

    def save(
        self, *changed: StoredDocument, earlier: StoredDocument | None = None
    ) -> tuple[StoredDocument, ...]:
        """Save all or none. Raises ConflictError if one has changed since it was loaded.

        `earlier` is kept as the version that was superseded.
        """
        with self._changing() as change:
            for stored in changed:
                change.replace(stored)
            if earlier:
                change.supersede(earlier)
        saved = tuple(replace(stored, revision=change.revision) for stored in changed)
        for stored in saved:
            self._loaded.keep(stored, as_of=change.revision)
        return saved

    def remove(self, name: str) -> bool:
        with self._changing() as change:
            return change.remove(name)

    @contextmanager
    def _changing(self) -> Iterator[Change]:
        with self.database.transaction("write") as connection:
            change = Change(self.database, connection)
            yield change
            change.finish()

    def superseded(self, name: str) -> StoredDocument | None:
        """The document as it was before its rules last changed."""
        versions = self._scalars(select(superseded.c.version).where(superseded.c.name == name))
        return rows.version_from(versions[0]) if versions else None

    def by_terms(self, terms: Sequence[str], scope: Scope, limit: int) -> list[Match]:
        with self.snapshot() as now:
            return now.by_terms(terms, scope, limit)

    def by_vector(self, vector: Matrix, scope: Scope, limit: int) -> list[Match]:
        with self.snapshot() as now:
            return now.by_vector(vector, scope, limit)

    def names(self, scope: Scope | None = None) -> list[str]:
        """The documents in a scope or, with none, every document and passage."""
        return self._names_where(*([within(scope)] if scope else []))

    def read_from(self, location: str) -> list[str]:
        return self._names_where(documents.c.location == location)

    def with_module(self, module: str) -> StoredDocument | None:
        with self.snapshot() as now:
            return now.with_module(module)

    def with_wording(self, wordings: Collection[str]) -> list[str]:
        """The documents, passages aside, that have a chunk in one of these wordings."""
        return self._names_where(
            documents.c.id == chunks.c.document_id,
            chunks.c.wording.in_(wordings),
            ~documents.c.is_passage,
        )

    def declares_fact(self, name: str) -> bool:
        return bool(self._scalars(select(facts.c.name).where(facts.c.name == name).limit(1)))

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
        with self.database.transaction("write") as connection:
            connection.execute(
                state.update().where(state.c.embedders.is_(None)).values(embedders=embedders)
            )

    def get_reply(self, key: str) -> str | None:
        return next(iter(self._scalars(select(replies.c.text).where(replies.c.key == key))), None)

    def put_reply(self, key: str, text: str) -> None:
        with self.database.transaction("write") as connection:
            connection.execute(replies.delete().where(replies.c.key == key))
            connection.execute(replies.insert().values(key=key, text=text))

    def _names_where(self, *conditions: ColumnElement[bool]) -> list[str]:
        names = select(documents.c.name).where(*conditions).distinct()
        return self._scalars(names.order_by(documents.c.name))

    def _scalars(self, query: Select[Any]) -> list[Any]:
        with self.database.transaction() as connection:
            return list(connection.scalars(query))
