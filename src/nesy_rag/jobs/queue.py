"""The queue. Procrastinate hands out the jobs; a table beside it holds their texts and reports."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from datetime import timedelta

from pydantic import TypeAdapter
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    DateTime,
    Integer,
    MetaData,
    Table,
    func,
    inspect,
    select,
)

from nesy_rag.authoring.report import AddReport
from nesy_rag.core.digest import digest
from nesy_rag.core.errors import SettingsError, StoreError
from nesy_rag.documents.model import Document
from nesy_rag.resources import Resources
from nesy_rag.store.location import is_url, missing_extra
from nesy_rag.store.schema import AnyText

TASK = "add_document"
ANY_WORKER = "any"
_UNCOLLECTED_REPORTS_KEPT = timedelta(days=7)
_REPORT = TypeAdapter(AddReport)

queued = Table(
    "queued",
    MetaData(),
    Column("id", BigInteger, primary_key=True),
    Column("batch", AnyText, nullable=False, index=True),
    Column("name", AnyText, nullable=False),
    Column("location", AnyText, nullable=False),
    Column("page_starts", JSON, nullable=False),
    Column("text", AnyText, nullable=False),
    Column("recompile", Boolean, nullable=False),
    Column("attempts", Integer, nullable=False, default=0),
    Column("finished", DateTime(timezone=True), index=True),
    Column("report", AnyText),
)


@dataclass(frozen=True, slots=True)
class Job:
    document: Document
    location: str
    recompile: bool
    attempts: int = 0


class Queue:
    def __init__(self, resources: Resources) -> None:
        """Creates the queue's tables if there are none."""
        if not is_url(resources.location):
            raise SettingsError("workers share a store in PostgreSQL: pass --kb postgresql://…")
        self.database = resources.store.database
        try:
            from procrastinate import App, SyncPsycopgConnector
        except ImportError as error:
            raise missing_extra(error) from error
        self._app = App(connector=SyncPsycopgConnector())
        chat = resources.settings.chat
        # A job names no address and no key: it can only wait for a worker that has the model.
        self.name = digest(chat.model) if chat else ANY_WORKER
        with self.database.transaction("write") as connection:
            if not inspect(connection).has_table(queued.name, schema=self.database.schema):
                queued.create(connection)
                connection.exec_driver_sql(self._app.schema_manager.get_schema().replace("%", "%%"))
            long_ago = func.now() - _UNCOLLECTED_REPORTS_KEPT
            connection.execute(queued.delete().where(queued.c.finished < long_ago))

    def put(self, batch: str, job: Job) -> int:
        row = {
            "batch": batch,
            "name": job.document.name,
            "location": job.location,
            "page_starts": job.document.page_starts,
            "text": job.document.text,
            "recompile": job.recompile,
        }
        with self.database.transaction("aside") as connection:
            number: int = connection.execute(
                queued.insert().returning(queued.c.id), row
            ).scalar_one()
            self._defer(connection, number, job.document.name)
        return number

    def _defer(self, connection: Connection, number: int, document: str) -> None:
        """In the transaction of its text. The lock keeps versions of one document in order."""
        from procrastinate.exceptions import ConnectorException

        try:
            self._app.configure_task(
                TASK,
                queue=self.name,
                lock=digest(document),
                connection=connection.connection.driver_connection,
            ).defer(number=number)
        except ConnectorException as error:
            raise StoreError(f"cannot queue {document}: {error.__cause__}") from error

    def start(self, number: int) -> Job | None:
        """Counts an attempt. None if an earlier one got as far as its report."""
        unfinished = queued.update().where(queued.c.id == number, queued.c.finished.is_(None))
        attempt = unfinished.values(attempts=queued.c.attempts + 1).returning(queued)
        with self.database.transaction("aside") as connection:
            row = connection.execute(attempt).first()
        if row is None:
            return None
        document = Document(row.name, row.text, tuple(row.page_starts))
        return Job(document, row.location, row.recompile, row.attempts)

    def finish(self, number: int, report: AddReport) -> None:
        done = {"text": "", "finished": func.now(), "report": _REPORT.dump_json(report).decode()}
        with self.database.transaction("aside") as connection:
            connection.execute(queued.update().where(queued.c.id == number).values(done))

    def reports(self, batch: str, *, skipping: Set[int]) -> Mapping[int, AddReport]:
        finished = select(queued.c.id, queued.c.report).where(
            queued.c.batch == batch, queued.c.finished.is_not(None)
        )
        with self.database.transaction() as connection:
            rows = connection.execute(finished).all()
        return {n: _REPORT.validate_json(report) for n, report in rows if n not in skipping}

    def forget(self, batch: str) -> None:
        with self.database.transaction("aside") as connection:
            connection.execute(queued.delete().where(queued.c.batch == batch))
