"""`add`, with the documents read here and compiled by workers."""

import logging
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from uuid import uuid4

from nesy_rag.authoring.adding import add_module_files, document_in, reported, sorted_files
from nesy_rag.authoring.compilers import compiling_with
from nesy_rag.authoring.report import AddReport, Progress
from nesy_rag.core.errors import StoreError
from nesy_rag.jobs.queue import Job, Queue
from nesy_rag.resources import Resources

_SECONDS_BETWEEN_LOOKS = 0.2
_SECONDS_OF_SILENCE = 15
_SECONDS_TO_WAIT_FOR_THE_DATABASE = 120

_log = logging.getLogger(__name__)


def add_by_queue(
    paths: Iterable[str | Path], resources: Resources, progress: Progress, *, recompile: bool
) -> AddReport:
    queue, batch, report = Queue(resources), uuid4().hex, AddReport()
    # The embedders chosen here bind a new store, or are refused, as in any other `add`.
    _ = resources.chunk_embedder
    documents, module_files = sorted_files(paths, report)
    numbers = []
    for file in documents:
        progress(f"queueing {file.name}", 0, len(documents))
        with reported(report):
            numbers.append(queue.put(batch, Job(*document_in(file, resources), recompile)))
    for its_report in _awaited(queue, batch, numbers, progress):
        report.extend(its_report)
    add_module_files(module_files, compiling_with(resources), resources, report)
    return report


def _awaited(
    queue: Queue, batch: str, numbers: Sequence[int], progress: Progress
) -> list[AddReport]:
    reports: dict[int, AddReport] = {}
    began = reached = time.monotonic()
    has_hinted = False
    while len(reports) < len(numbers):
        progress("waiting for workers", len(reports), len(numbers))
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        try:
            reports |= queue.reports(batch, skipping=reports.keys())
            reached = time.monotonic()
        except StoreError as error:
            if time.monotonic() > reached + _SECONDS_TO_WAIT_FOR_THE_DATABASE:
                raise StoreError(f"{error}. The documents are still queued.") from error
        if not (reports or has_hinted) and reached > began + _SECONDS_OF_SILENCE:
            has_hinted = True
            _log.warning(
                "No document is done yet. Is a `nesy-rag worker` running, with the same --model? "
                "The documents stay queued if you stop waiting."
            )
    queue.forget(batch)
    return [reports[number] for number in numbers]
