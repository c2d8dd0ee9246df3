"""A store that many machines share: PostgreSQL, with pgvector's HNSW index."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from pgvector.sqlalchemy import HALFVEC
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Row, column, create_engine, inspect, select, table
from sqlalchemy.exc import DBAPIError

from nesy_rag.core.errors import StoreError
from nesy_rag.models.interfaces import Matrix
from nesy_rag.store.database import SECONDS_TO_WAIT_FOR_A_WRITER, Access, Database, Neighbours
from nesy_rag.store.schema import chunks, documents
from nesy_rag.store.scopes import Allowed, within

SCHEMA = "nesy_rag"
_SHORTLIST = 48
_MOST_DIMENSIONS = 4_000  # that HNSW takes; the final ranking uses them all
_OLDEST_PGVECTOR = (0, 8)
_WRITERS_TURN = int.from_bytes(b"nesy-rag")
_BEGIN: dict[Access, str] = {
    "read": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    # A writer whose machine has vanished loses its turn before the next one gives up.
    "write": f"""BEGIN ISOLATION LEVEL READ COMMITTED;
        SET LOCAL idle_in_transaction_session_timeout = '{SECONDS_TO_WAIT_FOR_A_WRITER - 10}s';
        SELECT pg_advisory_xact_lock({_WRITERS_TURN})""",
    "aside": "BEGIN ISOLATION LEVEL READ COMMITTED",
}

# The store has a schema of its own, so it can share a database with other tables.
SESSION_SETUP = f"""
    SELECT set_config('search_path', '{SCHEMA}, ' || current_setting('search_path'), false);
    SET lock_timeout = '{SECONDS_TO_WAIT_FOR_A_WRITER}s';
    SET jit = off;
    SET hnsw.ef_search = 200;
    SET hnsw.iterative_scan = relaxed_order
"""
_CREATE_HNSW = "CREATE INDEX neighbours_hnsw ON neighbours USING hnsw (vector halfvec_ip_ops)"

_neighbours = table("neighbours", column("id"), column("vector", HALFVEC()))


class PostgresDatabase(Database):
    schema = SCHEMA
    begin = _BEGIN

    def __init__(self, url: str, label: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except psycopg.Error:
            # Its message quotes the URL.
            raise StoreError(f"the URL of the store at {label} is malformed") from None
        self.parameters: dict[str, Any] = {
            "application_name": "nesy-rag",
            "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", 10),
            **given,
            "client_encoding": "UTF8",
        }
        # The ping finds the connections that a restart of the server has broken.
        engine = create_engine(
            "postgresql+psycopg://", creator=self._connect, pool_pre_ping=True, max_overflow=15
        )
        super().__init__(engine, label)
        self._is_in_bulk = False

    def _connect(self) -> psycopg.Connection[Any]:
        # No prepared statements: a plan made for a small store would outlast its growth.
        connection = psycopg.connect(autocommit=True, prepare_threshold=None, **self.parameters)
        connection.execute(SESSION_SETUP)
        return connection

    def create(self, connection: Connection) -> None:
        if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
            raise StoreError(f"the database at {self.label} must have the encoding UTF8")
        self._require_pgvector(connection)
        if not inspect(connection).has_schema(SCHEMA):
            connection.exec_driver_sql(f"CREATE SCHEMA {SCHEMA}")
        super().create(connection)

    def _require_pgvector(self, connection: Connection) -> None:
        needs = (
            f"the database at {self.label} needs pgvector 0.8 or later. Install it on the "
            "server, and have an administrator run CREATE EXTENSION vector"
        )
        try:
            connection.exec_driver_sql("CREATE EXTENSION IF NOT EXISTS vector")
        except DBAPIError as error:
            raise StoreError(f"{needs} ({str(error.orig).splitlines()[0]})") from error
        installed = "SELECT extversion FROM pg_extension WHERE extname = 'vector'"
        version = connection.exec_driver_sql(installed).scalar_one()
        if tuple(map(int, version.split(".")[:2])) < _OLDEST_PGVECTOR:
            raise StoreError(f"{needs} (it has {version})")

    def index_vectors(self, connection: Connection, ids: Sequence[int], vectors: Matrix) -> None:
        vectors = vectors[:, :_MOST_DIMENSIONS]
        # Only the first vectors tell how many dimensions the column has.
        if not _has_neighbours(connection):
            connection.exec_driver_sql(
                "CREATE TABLE neighbours (id integer PRIMARY KEY REFERENCES chunks "
                f"ON DELETE CASCADE, vector halfvec({vectors.shape[1]}) NOT NULL)"
            )
            if not self._is_in_bulk:
                connection.exec_driver_sql(_CREATE_HNSW)
        rows = [{"id": i, "vector": vector} for i, vector in zip(ids, vectors, strict=True)]
        connection.execute(_neighbours.insert(), rows)

    @contextmanager
    def in_bulk(self, connection: Connection) -> Iterator[None]:
        """Building the graph at the end is several times faster than growing it."""
        connection.exec_driver_sql(f"DROP TABLE IF EXISTS {SCHEMA}.neighbours")
        self._is_in_bulk = True
        try:
            yield
        finally:
            self._is_in_bulk = False
        if _has_neighbours(connection):
            connection.exec_driver_sql(_CREATE_HNSW)
            connection.exec_driver_sql("ANALYZE documents, chunks, modules, postings, neighbours")

    def neighbours(
        self, connection: Connection, now: Row[Any], earlier: Neighbours | None
    ) -> Neighbours:
        return _Hnsw()


def _has_neighbours(connection: Connection) -> bool:
    return (
        connection.exec_driver_sql(f"SELECT to_regclass('{SCHEMA}.neighbours')").scalar()
        is not None
    )


class _Hnsw(Neighbours):
    def near(self, connection: Connection, vector: Matrix, allowed: Allowed) -> list[int]:
        distance = _neighbours.c.vector.max_inner_product(vector[:_MOST_DIMENSIONS])
        query = select(_neighbours.c.id).limit(_SHORTLIST)
        if allowed.listed.size:
            query = query.join(chunks, chunks.c.id == _neighbours.c.id).join(documents)
            query = query.where(within(allowed.scope))
        found = list(connection.scalars(query.order_by(distance)))
        if len(found) < _SHORTLIST:
            # The walk gave up among chunks outside the scope. No index serves this ordering.
            found = list(connection.scalars(query.order_by(distance + 0)))
        return found
