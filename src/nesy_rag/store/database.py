"""What differs between databases, and the transactions that every query runs in."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from json import JSONDecodeError
from typing import Any, Literal, TypeAlias

from sqlalchemy import Connection, Engine, Row, inspect, select
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from nesy_rag.core.errors import StoreError
from nesy_rag.models.interfaces import Matrix
from nesy_rag.store.rows import DamageError
from nesy_rag.store.schema import FORMAT_VERSION, metadata, state
from nesy_rag.store.scopes import Allowed

SECONDS_TO_WAIT_FOR_A_WRITER = 60

Access: TypeAlias = Literal["read", "write", "aside"]
"""A reader sees one state throughout, and writers take turns. A write `aside` touches none of the
store's tables, and need not wait for a turn."""

_FORMAT = select(state.c.format_version)
_STATE = state.select()


class ConflictError(StoreError):
    """Another writer changed the same document, or took a module name, first."""


class Neighbours(ABC):
    """An approximate index of the chunks' vectors, in one state of the store."""

    @abstractmethod
    def near(self, connection: Connection, vector: Matrix, allowed: Allowed) -> list[int]:
        """A shortlist of chunk ids, which the caller ranks by their exact vectors."""


class Database(ABC):
    schema: str | None = None
    begin: Mapping[Access, str]
    """The SQL that starts each kind of transaction."""

    def __init__(self, engine: Engine, label: str) -> None:
        self.engine = engine
        self.label = label

    @abstractmethod
    def index_vectors(self, connection: Connection, ids: Sequence[int], vectors: Matrix) -> None:
        """Add chunks to the approximate index. Deleting a chunk takes it out."""

    @abstractmethod
    def neighbours(
        self, connection: Connection, now: Row[Any], earlier: Neighbours | None
    ) -> Neighbours:
        """The index as this transaction sees it, given that of an earlier state."""

    @contextmanager
    def in_bulk(self, connection: Connection) -> Iterator[None]:
        """Around the calls of `index_vectors` that fill an empty store."""
        yield

    @contextmanager
    def transaction(self, access: Access = "read") -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                connection.exec_driver_sql(self.begin[access])
                yield connection
                connection.commit()
        except IntegrityError as error:
            raise ConflictError(f"{self.label}: another writer got there first") from error
        except (DamageError, JSONDecodeError) as error:
            raise StoreError(f"the store at {self.label} is damaged: {error}") from error
        except (SQLAlchemyError, UnicodeError) as error:
            # The driver's own message: SQLAlchemy's adds the statement and its parameters.
            cause = str(getattr(error, "orig", None) or error).partition("\n")[0]
            raise StoreError(f"cannot use the store at {self.label}: {cause}") from error

    def exists(self) -> bool:
        with self.transaction() as connection:
            return self._has_tables(connection)

    def prepare(self) -> None:
        """Create the tables if there are none, and refuse a format that this version lacks."""
        if not self.exists():
            with self.transaction("write") as connection:
                if not self._has_tables(connection):
                    self.create(connection)
        with self.transaction() as connection:
            self._refuse_newer(connection.execute(_FORMAT).scalar_one())

    def create(self, connection: Connection) -> None:
        metadata.create_all(connection, checkfirst=False)
        connection.execute(state.insert().values(format_version=FORMAT_VERSION))

    def state(self, connection: Connection) -> Row[Any]:
        now = connection.execute(_STATE).one()
        # A newer version may have taken the store over while this process had it open.
        self._refuse_newer(now.format_version)
        return now

    def _has_tables(self, connection: Connection) -> bool:
        return inspect(connection).has_table(state.name, schema=self.schema)

    def _refuse_newer(self, version: int) -> None:
        if version > FORMAT_VERSION:
            raise StoreError(
                f"the store at {self.label} was written by a newer nesy-rag (format {version}; "
                f"this one reads up to {FORMAT_VERSION}). Upgrade nesy-rag to open it."
            )
