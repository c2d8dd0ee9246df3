"""`rules`: the commands of a policy owner."""

from pathlib import Path
from typing import Annotated

import typer

from nesy_rag.cli.options import DEFAULT_KB, Kb, new_app, opened

app = new_app("See, export and approve the rules.")


@app.command()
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


@app.command()
def library() -> None:
    """Print the folder of nesy.pl, for the library path of stock SWI-Prolog."""
    from nesy_rag.prolog.terms import LIBRARY

    typer.echo(LIBRARY.parent)
