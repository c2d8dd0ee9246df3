"""One change to the store: documents replaced or removed, and the search indexes kept in step."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Executable, bindparam, select

from nesy_rag.store import rows
from nesy_rag.store.database import ConflictError, Database
from nesy_rag.store.postings import reindex
from nesy_rag.store.records import StoredDocument
from nesy_rag.store.schema import chunks, documents, facts, modules, state, superseded

_NAMED = select(documents.c.id, documents.c.revision, documents.c.is_passage).where(
    documents.c.name == bindparam("name")
)
_ONE_CHUNK = chunks.c.id == bindparam("chunk")
_SAME_CHUNK = ("key", "wording", "name", "length", "terms", "vector")


class Change:
    """Lives inside one writing transaction, and ends with `finish`."""

    def __init__(self, database: Database, connection: Connection) -> None:
        self._database = database
        self._connection = connection
        self._state: dict[str, Any] = database.state(connection)._asdict()
        self.revision: int = self._next("revision")
        self._added: list[rows.Row] = []
        self._removed: list[rows.Row] = []

    def replace(self, stored: StoredDocument) -> None:
        old = self._connection.execute(_NAMED, {"name": stored.name}).first()
        if (old.revision if old else 0) != stored.revision:
            raise ConflictError(f"{stored.name}: another writer changed it first")
        document_id = old.id if old else self._next("last_document")
        its_modules = rows.module_rows(stored, document_id)
        row = rows.document_row(stored, its_modules) | {"revision": self.revision}
        if old:
            self._connection.execute(documents.update().where(documents.c.id == old.id), row)
            for table in (modules, facts):
                self._connection.execute(table.delete().where(table.c.document_id == old.id))
        else:
            self._connection.execute(documents.insert(), row | {"id": document_id})
        self._for_each(modules.insert(), its_modules)
        self._for_each(facts.insert(), rows.fact_rows(stored, document_id))
        added, removed = self._replace_chunks(
            self._chunks_of(old.id) if old else (), rows.chunk_rows(stored, document_id)
        )
        if not stored.is_passage:
            self._note(added, removed)

    def remove(self, name: str) -> bool:
        old = self._connection.execute(_NAMED, {"name": name}).first()
        if old is None:
            return False
        if not old.is_passage:
            self._note((), self._chunks_of(old.id))
        self._state["last_removal"] = self.revision
        self._connection.execute(superseded.delete().where(superseded.c.name == name))
        self._connection.execute(documents.delete().where(documents.c.id == old.id))
        return True

    def supersede(self, earlier: StoredDocument) -> None:
        self._connection.execute(superseded.delete().where(superseded.c.name == earlier.name))
        version = {"name": earlier.name, "version": rows.version_text(earlier)}
        self._connection.execute(superseded.insert(), version)

    def finish(self) -> None:
        added, removed = (
            {row["id"]: row["terms"].split() for row in each}
            for each in (self._added, self._removed)
        )
        reindex(self._connection, added, removed)
        if added:
            vectors = rows.matrix_from([row["vector"] for row in self._added])
            self._database.index_vectors(self._connection, list(added), vectors)
        for sign, terms in ((1, added), (-1, removed)):
            self._state["indexed_chunks"] += sign * len(terms)
            self._state["indexed_terms"] += sign * sum(map(len, terms.values()))
        self._connection.execute(state.update(), self._state)

    def _replace_chunks(
        self, old: Sequence[rows.Row], new: Sequence[rows.Row]
    ) -> tuple[list[rows.Row], list[rows.Row]]:
        """The rows added and removed. A chunk that has only moved stays in the indexes."""
        unclaimed = {tuple(row[column] for column in _SAME_CHUNK): row for row in old}
        added: list[rows.Row] = []
        moved = []
        for row in new:
            same = unclaimed.pop(tuple(row[column] for column in _SAME_CHUNK), None)
            if same is None:
                added.append({**row, "id": self._next("last_chunk")})
            elif (same["start"], tuple(same["headings"])) != (row["start"], row["headings"]):
                moved.append(
                    {"chunk": same["id"], "start": row["start"], "headings": row["headings"]}
                )
        removed = list(unclaimed.values())
        if old:
            self._for_each(chunks.delete().where(_ONE_CHUNK), [{"chunk": r["id"]} for r in removed])
            self._for_each(chunks.update().where(_ONE_CHUNK), moved)
        self._for_each(chunks.insert(), added)
        return added, removed

    def _chunks_of(self, document_id: int) -> Sequence[rows.Row]:
        its = chunks.select().where(chunks.c.document_id == document_id)
        return self._connection.execute(its).mappings().all()

    def _note(self, added: Sequence[rows.Row], removed: Sequence[rows.Row]) -> None:
        self._state["last_searchable"] = self.revision
        self._added += added
        self._removed += removed

    def _next(self, counter: str) -> int:
        self._state[counter] += 1
        return int(self._state[counter])

    def _for_each(self, statement: Executable, parameters: Sequence[rows.Row]) -> None:
        if parameters:
            self._connection.execute(statement, parameters)
