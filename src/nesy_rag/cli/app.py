"""The `nesy-rag` command. Each subcommand imports what it needs when it runs, to start quickly."""

import gc
import io
import sys

import typer

from nesy_rag.cli import asking, batch, documents, evaluating, mcp, records, rules, scaling, serve
from nesy_rag.cli.options import new_app
from nesy_rag.core.errors import NesyError

_OBJECTS_BETWEEN_COLLECTIONS = 100_000

app = new_app("Answer “Can I…?” from policy documents, with a proof that quotes them.")
app.command()(documents.add)
app.command()(asking.ask)
app.command()(asking.screen)
app.command()(batch.batch)
app.command("list")(documents.list_documents)
app.command()(documents.show)
app.command()(documents.remove)
app.command()(serve.serve)
app.command()(scaling.worker)
app.command()(scaling.copy)
app.command()(mcp.mcp)
app.command()(records.verify)
app.add_typer(rules.app, name="rules")
app.add_typer(evaluating.app, name="eval")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"nesy-rag {version('nesy-rag')}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version."
    ),
) -> None:
    pass


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Not every locale can show quotation marks and ticks.
        sys.stdout.reconfigure(errors="replace")
    try:
        app(arguments, prog_name="nesy-rag")
    except NesyError as error:
        from nesy_rag.cli.output import complain

        complain(str(error))
        sys.exit(1)


def run() -> None:
    """The command as a process of its own, a tenth of whose short life would go on collecting."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        main()
    finally:
        gc.freeze()
