"""`worker` and `copy`."""

import logging
from typing import TYPE_CHECKING, Annotated

import typer

from nesy_rag.cli.options import DEFAULT_KB, BaseUrl, Config, Kb, Model, opened, start_prolog

if TYPE_CHECKING:
    from nesy_rag.authoring.report import AddReport


def worker(
    until_idle: Annotated[
        bool, typer.Option("--until-idle", help="Stop when no document is waiting.")
    ] = False,
    lost_after: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=1, help="Take over from a worker silent for so long."),
    ] = 30,
    kb: Kb = DEFAULT_KB,
    model: Model = None,
    base_url: BaseUrl = None,
    config: Config = None,
) -> None:
    """Compile the documents that `add --queue` puts in a PostgreSQL store."""
    start_prolog()
    from nesy_rag.cli.documents import tell

    def tell_at_once(report: "AddReport") -> None:
        tell(report)
        print(end="", flush=True)

    # They log a traceback for each lost connection; the worker says it in one line.
    for library in ("procrastinate", "psycopg", "asyncio"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    with opened(kb, config, model, base_url) as base:
        base.work(until_idle=until_idle, lost_after=lost_after, tell=tell_at_once)


def copy(
    source: Annotated[str, typer.Argument(metavar="FROM", help="A folder or a PostgreSQL URL.")],
    target: Annotated[str, typer.Argument(metavar="TO", help="A new folder or an empty database.")],
) -> None:
    """Copy a store whole, with its edits and approvals."""
    from nesy_rag.cli.output import counted, progress_bar, say

    with opened(source) as base, progress_bar() as progress:
        say(f"copied {counted(base.copy_to(target, progress=progress), 'document')}")
