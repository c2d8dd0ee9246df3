"""`add`, `list`, `show` and `remove`."""

import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nesy_rag.cli.options import DEFAULT_KB, BaseUrl, Config, Json, Kb, Model, opened, start_prolog

if TYPE_CHECKING:
    from nesy_rag.authoring.report import AddReport
    from nesy_rag.store.records import Summary

DocumentName = Annotated[str, typer.Argument(metavar="DOCUMENT")]
_DOCUMENTS_NAMED = 20


def add(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False)],
    recompile: Annotated[
        bool, typer.Option("--recompile", help="Compile unchanged drafts again.")
    ] = False,
    batch_out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the model's requests as an OpenAI Batch file."),
    ] = None,
    batch_in: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Take in a batch's output file.")
    ] = None,
    queue: Annotated[
        bool, typer.Option("--queue", help="Have `nesy-rag worker` processes compile them.")
    ] = False,
    kb: Kb = DEFAULT_KB,
    model: Model = None,
    base_url: BaseUrl = None,
    config: Config = None,
) -> None:
    """Compile files and folders of documents, and take in .pl modules."""
    if queue and (batch_in or batch_out):
        raise typer.BadParameter("--queue cannot go with --batch-in or --batch-out")
    start_prolog()
    from nesy_rag.authoring.report import AddError
    from nesy_rag.cli.output import progress_bar

    with opened(kb, config, model, base_url) as base, progress_bar() as progress:
        try:
            if batch_in or batch_out:
                report = base.add_by_batch(
                    *paths, replies=batch_in or (), requests=batch_out, progress=progress
                )
            else:
                adding = base.add_by_queue if queue else base.add
                report = adding(*paths, recompile=recompile, progress=progress)
        except AddError as error:
            report = error.report
    tell(report)
    raise typer.Exit(1 if report.errors else 0)


def tell(report: "AddReport") -> None:
    from nesy_rag.cli.output import complain, counted, say, warn

    changed = [each for each in report.documents if each.status != "unchanged"]
    for each in changed if len(changed) <= _DOCUMENTS_NAMED else ():
        compiled = f"compiled {each.compiled} of {counted(each.chunks, 'chunk')}"
        say(f"{each.status} {each.document}: {compiled}, {counted(each.claims, 'claim')}")
    for module in report.edits:
        say(f"took in the module {module}")
    if len(report.documents) > 1 or (report.documents and not changed):
        statuses = Counter(each.status for each in report.documents)
        parts = ", ".join(f"{number:,} {status}" for status, number in statuses.items())
        compiled = counted(sum(each.compiled for each in changed), "chunk")
        say(f"{counted(len(report.documents), 'document')}: {parts}; {compiled} compiled")
    elif not (changed or report.edits or report.errors or report.waiting):
        say("nothing changed")
    if report.waiting:
        say(f"waiting for replies: {counted(len(report.waiting), 'document')}")
    for file, number in report.requests.items():
        say(f"wrote {counted(number, 'request')} to {file}")
    for warning in report.warnings:
        warn(warning)
    for error in report.errors:
        complain(error)


def list_documents(kb: Kb = DEFAULT_KB, as_json: Json = False) -> None:
    """List the documents in the store."""
    from pydantic_core import to_jsonable_python

    from nesy_rag.cli.output import note, say, write_json
    from nesy_rag.explain.terminal import safe

    with opened(kb) as base:
        summaries = base.documents()
    if as_json:
        write_json(to_jsonable_python([asdict(each) for each in summaries]), indent=2)
    elif not summaries:
        note("The store is empty. Fill it with: nesy-rag add PATH")
    else:
        width = max(len(safe(each.name)) for each in summaries)
        for each in summaries:
            say(f"{each.name:<{width}}  {_described(each)}")


def _described(summary: "Summary") -> str:
    from nesy_rag.cli.output import counted

    parts = [
        counted(summary.chunks, "chunk"),
        counted(summary.claims, "claim"),
        summary.approved and f"{summary.approved} of {summary.modules} approved",
        summary.to_review and f"{summary.to_review} to review",
        summary.in_force_from and f"from {summary.in_force_from}",
        summary.in_force_until and f"until {summary.in_force_until}",
    ]
    return ", ".join(str(part) for part in parts if part)


def show(document: DocumentName, kb: Kb = DEFAULT_KB) -> None:
    """Print the text that the offsets of citations count in."""
    from nesy_rag.cli.output import say, write_exactly

    with opened(kb) as base:
        (say if sys.stdout.isatty() else write_exactly)(base.text(document))


def remove(
    document: DocumentName,
    force: Annotated[
        bool, typer.Option("--force", help="Also drop its edited and approved rules.")
    ] = False,
    kb: Kb = DEFAULT_KB,
) -> None:
    """Remove a document and its rules."""
    from nesy_rag.cli.output import say

    with opened(kb) as base:
        base.remove(document, force=force)
    say(f"removed {document}")
