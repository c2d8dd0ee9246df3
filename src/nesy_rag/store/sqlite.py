"""A store in one folder."""

import os
import sqlite3
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, NullPool, QueuePool, Row, create_engine

from nesy_rag.core.errors import StoreError
from nesy_rag.models.interfaces import Matrix
from nesy_rag.store.database import SECONDS_TO_WAIT_FOR_A_WRITER, Access, Database, Neighbours
from nesy_rag.store.sketches import Sketches, add_sketches, sketches, sketches_now

FILE_NAME = "store.sqlite"
_BEGIN: dict[Access, str] = {
    "read": "BEGIN",
    "write": "BEGIN IMMEDIATE",
    "aside": "BEGIN IMMEDIATE",
}


class SqliteDatabase(Database):
    begin = _BEGIN

    def __init__(self, folder: Path) -> None:
        self._file = folder.absolute() / FILE_NAME
        if os.access(self._file, os.R_OK) and not os.access(folder, os.W_OK):
            # Such a connection cannot notice a change, so none is kept.
            creator = partial(_read_only, self._file)
            engine = create_engine("sqlite://", creator=creator, poolclass=NullPool)
        else:
            creator = partial(_writable, self._file)
            engine = create_engine(
                "sqlite://", creator=creator, poolclass=QueuePool, max_overflow=-1
            )
        super().__init__(engine, str(folder))

    def exists(self) -> bool:
        if os.path.isfile(self._file.parent):  # noqa: PTH113
            raise StoreError(f"{self.label} is a file, and a store is a folder")
        return os.access(self._file, os.F_OK) and super().exists()

    def prepare(self) -> None:
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"cannot keep a store at {self.label}: {error.strerror}") from error
        super().prepare()

    def create(self, connection: Connection) -> None:
        super().create(connection)
        sketches.create(connection)

    def index_vectors(self, connection: Connection, ids: Sequence[int], vectors: Matrix) -> None:
        add_sketches(connection, ids, vectors)

    def neighbours(
        self, connection: Connection, now: Row[Any], earlier: Neighbours | None
    ) -> Neighbours:
        held = earlier if isinstance(earlier, Sketches) else None
        return sketches_now(connection, now.indexed_chunks, held)


def _connect(file: Path, parameters: str = "") -> sqlite3.Connection:
    return sqlite3.connect(
        file.as_uri() + parameters,
        uri=True,
        timeout=SECONDS_TO_WAIT_FOR_A_WRITER,
        isolation_level=None,
        check_same_thread=False,
    )


def _read_only(file: Path) -> sqlite3.Connection:
    """Where SQLite cannot create its log, it reads only a file that it takes to be immutable."""
    is_in_use = file.with_name(f"{FILE_NAME}-wal").exists()
    return _connect(file, "?mode=ro" if is_in_use else "?immutable=1")


def _writable(file: Path) -> sqlite3.Connection:
    connection = _connect(file)
    connection.execute("PRAGMA foreign_keys = ON")
    give_up = time.monotonic() + SECONDS_TO_WAIT_FOR_A_WRITER
    while True:
        try:
            # With a write-ahead log, questions are answered while a document is being replaced.
            connection.execute("PRAGMA journal_mode = WAL")
            return connection
        except sqlite3.OperationalError as error:
            # Of two processes that create a store at once, SQLite refuses one and does not wait.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.01)
