"""Copying a store whole, between databases of either kind."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Executable, func, select

from nesy_rag.core.errors import StoreError
from nesy_rag.store.database import Database
from nesy_rag.store.location import label_of
from nesy_rag.store.rows import Row, matrix_from
from nesy_rag.store.schema import chunks, documents, metadata, replies, state
from nesy_rag.store.store import open_store, store_exists

_ROWS_AT_ONCE = 500


def copy_store(
    source: str | Path, target: str | Path, progress: Callable[[str, float, int], None]
) -> int:
    """All or nothing, and from one state of the source. Returns the number of documents."""
    if not store_exists(source):
        raise StoreError(f"there is no store at {label_of(source)}")
    with (
        closing(open_store(source)) as old,
        closing(open_store(target)) as new,
        old.database.transaction() as reading,
        new.database.transaction("write") as writing,
    ):
        _take_over(old.database.state(reading)._asdict(), new.database, writing)
        tables = [table for table in metadata.sorted_tables if table is not state]
        for done, table in enumerate(tables):
            progress(table.name, done, len(tables) + 1)
            for some in _batches(reading, table.select()):
                writing.execute(table.insert(), some)
        progress("vectors", len(tables), len(tables) + 1)
        searchable = ~documents.c.is_passage
        vectors = select(chunks.c.id, chunks.c.vector).join(documents).where(searchable)
        with new.database.in_bulk(writing):
            for some in _batches(reading, vectors):
                matrix = matrix_from([row["vector"] for row in some])
                new.database.index_vectors(writing, [row["id"] for row in some], matrix)
        return writing.execute(select(func.count()).where(searchable)).scalar_one()


def _take_over(theirs: Row, target: Database, writing: Connection) -> None:
    own = target.state(writing)
    has_replies = writing.execute(replies.select().limit(1)).first()
    if own.revision or has_replies or own.embedders not in (None, theirs["embedders"]):
        raise StoreError(
            f"there is a store at {target.label} already, and a copy overwrites nothing. "
            "Give a new folder or an empty database."
        )
    writing.execute(state.update(), theirs)


def _batches(reading: Connection, query: Executable) -> Iterator[Sequence[Row]]:
    with reading.execute(query, execution_options={"yield_per": _ROWS_AT_ONCE}) as result:
        yield from result.mappings().partitions(_ROWS_AT_ONCE)
