"""One round of compiling through OpenAI Batch files."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from nesy_rag.authoring.adding import add_paths
from nesy_rag.authoring.compilers import compiling_with, modules_of
from nesy_rag.authoring.report import AddReport, Progress, WaitingError
from nesy_rag.core.errors import SettingsError
from nesy_rag.resources import Resources
from nesy_rag.synthesis.compiler import Assignment, Compiled
from nesy_rag.synthesis.llm.batch_files import import_replies, write_requests
from nesy_rag.synthesis.llm.offline import OfflineCompiler, PendingError
from nesy_rag.synthesis.llm.requests import Request


def batch_round(
    paths: Sequence[str | Path],
    replies: Sequence[Path],
    requests: Path | None,
    resources: Resources,
    progress: Progress,
) -> AddReport:
    """Take replies in, add each document that has all of its own, and write out what is left."""
    chat, store = resources.settings.chat, resources.store
    if chat is None:
        raise SettingsError("batch files need a model: pass --model openai:NAME")
    report = AddReport()
    for file in replies:
        report.warnings += import_replies(file, store).problems

    compiler = OfflineCompiler(resources.prolog, chat, store, partial(modules_of, store))
    pending: list[Request] = []

    def compile(assignments: Sequence[Assignment]) -> Iterator[Compiled]:
        try:
            yield from compiler.compile(assignments)
        except PendingError as error:
            pending.extend(error.requests)
            raise WaitingError(assignments[0].source) from error

    compiling = replace(compiling_with(resources), compile=compile, documents_at_once=1)
    add_paths(paths, compiling, resources, report, progress)
    if requests:
        report.requests = write_requests(pending, requests, chat, store)
    elif pending:
        report.errors.append(
            f"{len(pending):,} requests still have no good reply: write them out with --batch-out"
        )
    return report
