"""`rules`: the commands of a policy owner."""

from pathlib import Path
from typing import Annotated

import typer

from nesy_rag.cli import approving, inspecting
from nesy_rag.cli.options import DEFAULT_KB, Kb, new_app, opened

app = new_app("Read, correct, approve, test and compare the rules.")


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Also overwrite edits that were never added.")
    ] = False,
    kb: Kb = DEFAULT_KB,
) -> None:
    """Write one .pl file a module. `add DIR` takes the edited ones back."""
    from nesy_rag.cli.output import counted, say

    with opened(kb) as base:
        written = base.export_rules(folder, overwrite=overwrite)
    say(f"wrote {counted(len(written), 'module')} to {folder}")


def library() -> None:
    """Print the folder of nesy.pl, for the library path of stock SWI-Prolog."""
    from nesy_rag.prolog.terms import LIBRARY

    typer.echo(LIBRARY.parent)


for command in (
    inspecting.show,
    inspecting.coverage,
    approving.edit,
    export,
    approving.reset,
    approving.approve,
    approving.withdraw,
    inspecting.review,
    approving.dismiss,
    inspecting.cases,
    inspecting.diff,
    approving.in_force,
    library,
):
    app.command()(command)
