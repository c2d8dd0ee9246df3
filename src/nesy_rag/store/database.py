"""What differs between databases, and the transactions that every query runs in."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import ColumnElement, Connection, Engine, and_, inspect, or_, select
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from nesy_rag.core.errors import StoreError
from nesy_rag.models.interfaces import Matrix
from nesy_rag.store.records import Match, Scope
from nesy_rag.store.schema import FORMAT_VERSION, documents, metadata, state


class ConflictError(StoreError):
    """Another writer changed the same document, or took a module name, first."""


class Database(ABC):
    def __init__(self, engine: Engine, label: str) -> None:
        self.engine = engine
        self.label = label

    @abstractmethod
    def begin(self, connection: Connection, *, writing: bool) -> None:
        """Start a transaction that sees one state of the store throughout."""

    @abstractmethod
    def create_indexes(self, connection: Connection) -> None: ...

    @abstractmethod
    def by_terms(self, terms: Sequence[str], scope: Scope, limit: int) -> list[Match]: ...

    @abstractmethod
    def by_vector(self, vector: Matrix, scope: Scope, limit: int) -> list[Match]: ...

    @abstractmethod
    def documents_changed(self) -> None:
        """Forget whatever is held in memory for searching."""

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                self.begin(connection, writing=writing)
                yield connection
                connection.commit()
        except IntegrityError as error:
            raise ConflictError(f"{self.label}: another writer got there first") from error
        except SQLAlchemyError as error:
            # The driver's own message: SQLAlchemy's adds the statement and its parameters.
            cause = getattr(error, "orig", None) or error
            raise StoreError(f"cannot use the store at {self.label}: {cause}") from error

    def prepare(self) -> None:
        """Create the tables if there are none, and refuse a format that this version lacks."""
        with self.transaction() as connection:
            version = _format_version(connection)
        if version is None:
            with self.transaction(writing=True) as connection:
                version = _format_version(connection) or self._create(connection)
        if version > FORMAT_VERSION:
            raise StoreError(
                f"the store at {self.label} was written by a newer nesy-rag (format {version}; "
                f"this one reads up to {FORMAT_VERSION}). Upgrade nesy-rag to open it."
            )

    def _create(self, connection: Connection) -> int:
        metadata.create_all(connection)
        self.create_indexes(connection)
        connection.execute(
            state.insert().values(format_version=FORMAT_VERSION, revision=0, last_removal=0)
        )
        return FORMAT_VERSION


def _format_version(connection: Connection) -> int | None:
    if not inspect(connection).has_table(state.name):
        return None
    return int(connection.execute(select(state.c.format_version)).scalar_one())


def within(scope: Scope) -> ColumnElement[bool]:
    """The documents that a search may return."""
    searchable = and_(
        ~documents.c.is_passage,
        or_(documents.c.in_force_from.is_(None), documents.c.in_force_from <= scope.today),
        or_(documents.c.in_force_until.is_(None), documents.c.in_force_until >= scope.today),
    )
    if scope.documents is None:
        return searchable
    return and_(searchable, documents.c.name.in_(scope.documents))
