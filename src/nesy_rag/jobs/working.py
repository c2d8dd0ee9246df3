"""A worker: takes documents from the queue, and adds them with its own model and keys."""

import asyncio
import logging
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg
from procrastinate import App, JobContext, PsycopgConnector, RetryStrategy
from procrastinate.exceptions import ConnectorException

from nesy_rag.authoring.adding import add_document
from nesy_rag.authoring.compilers import compiling_with
from nesy_rag.authoring.report import AddReport
from nesy_rag.core.errors import NesyError, StoreError
from nesy_rag.jobs.queue import ANY_WORKER, TASK, Job, Queue
from nesy_rag.resources import Resources
from nesy_rag.store.postgres import SESSION_SETUP, PostgresDatabase

_ATTEMPTS = 3
_SECONDS_BEFORE_A_RETRY = 1
_HEARTBEATS_MISSED = 4

_log = logging.getLogger(__name__)


class Worker:
    def __init__(
        self, queue: Queue, resources: Resources, tell: Callable[[AddReport], None]
    ) -> None:
        assert isinstance(queue.database, PostgresDatabase)
        self._queue, self._resources, self._tell = queue, resources, tell
        connector = PsycopgConnector(
            kwargs=queue.database.parameters, configure=_set_up, min_size=1, max_size=4
        )
        self._app = App(connector=connector)
        # Only a fault of the store gets as far as this retry: any other ends in a report.
        retry = RetryStrategy(wait=_SECONDS_BEFORE_A_RETRY)
        self._app.task(name=TASK, retry=retry, pass_context=True)(self._take)
        self._id: int | None = None
        self._in_hand: set[int | None] = set()
        self._dropped: set[int | None] = set()

    def run(self, *, until_idle: bool, lost_after: float) -> None:
        """SIGINT or SIGTERM stops it once the documents in hand are saved."""
        # A missing key or embedder must stop this worker, not fail everybody's documents.
        _ = self._resources.chat
        for embedder in (self._resources.chunk_embedder, self._resources.claim_embedder):
            embedder.embed_queries(["ready"])
        with suppress(asyncio.CancelledError):
            asyncio.run(self._keep_working(until_idle, lost_after))

    async def _keep_working(self, until_idle: bool, lost_after: float) -> None:
        if threading.current_thread() is threading.main_thread() and (me := asyncio.current_task()):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, me.cancel)
        lost = f"lost the store at {self._queue.database.label}"
        while True:
            try:
                await self._work(until_idle, lost_after)
                if until_idle:
                    return
                _log.warning("%s; trying again", lost)
            except (ConnectorException, psycopg.Error) as error:
                cause = str(error.__cause__ or error).partition("\n")[0]
                if until_idle:
                    raise StoreError(f"{lost}: {cause}") from error
                _log.warning("%s: %s; trying again", lost, cause)
            await asyncio.sleep(_SECONDS_BEFORE_A_RETRY)

    async def _work(self, until_idle: bool, lost_after: float) -> None:
        heartbeat = lost_after / _HEARTBEATS_MISSED

        async def keep_rescuing() -> None:
            while True:
                await asyncio.sleep(heartbeat)
                await self._rescue(lost_after)

        async with self._app.open_async():
            await self._rescue(lost_after)
            rescuing = asyncio.create_task(keep_rescuing())
            try:
                await self._app.run_worker_async(
                    queues=[ANY_WORKER, self._queue.name],
                    concurrency=compiling_with(self._resources).documents_at_once,
                    wait=not until_idle,
                    delete_jobs="always",
                    fetch_job_polling_interval=_SECONDS_BEFORE_A_RETRY,
                    update_heartbeat_interval=heartbeat,
                    stalled_worker_timeout=lost_after,
                    install_signal_handlers=False,
                )
            finally:
                rescuing.cancel()

    async def _rescue(self, lost_after: float) -> None:
        """Put back the jobs of workers that have gone silent. Another may do so first."""
        manager = self._app.job_manager
        with suppress(ConnectorException):
            for job in await manager.get_stalled_jobs(seconds_since_heartbeat=lost_after):
                await manager.retry_job(job)
            # A connection lost just as a job ends leaves it with a worker that is not silent.
            own = await manager.list_jobs_async(worker_id=self._id) if self._id else []
            dropped = [job for job in own if job.status == "doing" and job.id not in self._in_hand]
            seen_before, self._dropped = self._dropped, {job.id for job in dropped}
            for job in dropped:
                if job.id in seen_before:
                    await manager.retry_job(job)

    def _take(self, context: JobContext, number: int) -> None:
        self._id = context.job.worker_id
        self._in_hand.add(context.job.id)
        try:
            if job := self._queue.start(number):
                report = self._added(job)
                self._queue.finish(number, report)
                self._tell(report)
        finally:
            self._in_hand.discard(context.job.id)

    def _added(self, job: Job) -> AddReport:
        name, report = job.document.name, AddReport()
        if job.attempts > _ATTEMPTS:
            return AddReport(errors=[f"{name}: {_ATTEMPTS} workers stopped while compiling it"])
        compiling = compiling_with(self._resources, recompile=job.recompile)
        try:
            add_document(job.document, job.location, compiling, self._resources, report)
        except NesyError as error:
            if isinstance(error, StoreError) and job.attempts < _ATTEMPTS:
                raise
            report.errors.append(str(error) if name in str(error) else f"{name}: {error}")
        except Exception as error:
            _log.exception("Failed on %r.", name)
            report.errors.append(f"{name}: {type(error).__name__} in a worker; see its log")
        return report


async def _set_up(connection: psycopg.AsyncConnection[Any]) -> None:
    await connection.execute(SESSION_SETUP)
    await connection.commit()
