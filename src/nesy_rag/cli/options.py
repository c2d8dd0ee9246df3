"""The options that subcommands share, and the knowledge base that they choose."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from nesy_rag.knowledge_base import KnowledgeBase

DEFAULT_KB = ".nesy-rag"

Kb = Annotated[
    str, typer.Option("--kb", metavar="DIR_OR_URL", envvar="NESY_RAG_KB", help="The store.")
]
Model = Annotated[
    str | None,
    typer.Option("--model", metavar="SERVICE:NAME", help="Use ollama:NAME or openai:NAME."),
]
BaseUrl = Annotated[
    str | None, typer.Option("--base-url", metavar="URL", help="Where the model is served.")
]
Config = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", envvar="NESY_RAG_CONFIG", help="Settings in TOML."),
]
TopK = Annotated[
    int | None, typer.Option("--k", "-k", min=1, help="Claims to compose the query from (10).")
]
ApprovedOnly = Annotated[
    bool, typer.Option("--approved-only", help="Let only approved rules decide.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AsOf = Annotated[
    datetime | None,
    typer.Option("--as-of", formats=["%Y-%m-%d"], metavar="DATE", help="What “today” means."),
]


def new_app(help: str) -> typer.Typer:
    # Plain help starts faster, and a plain traceback shows no local variable such as a key.
    return typer.Typer(
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


@contextmanager
def opened(
    kb: str,
    config: Path | None = None,
    model: str | None = None,
    base_url: str | None = None,
    **overrides: object,
) -> Iterator["KnowledgeBase"]:
    """On leaving, says what the language model was used for."""
    from nesy_rag.cli.output import note
    from nesy_rag.core.errors import SettingsError
    from nesy_rag.knowledge_base import KnowledgeBase
    from nesy_rag.settings import Settings

    settings = Settings.from_file(config) if config else Settings()
    try:
        chosen = {name: value for name, value in overrides.items() if value}
        settings = settings.but(chat={"model": model, "base_url": base_url}, **chosen)
    except SettingsError as error:
        raise typer.BadParameter(str(error)) from None
    with KnowledgeBase(kb, settings=settings) as base:
        try:
            yield base
        finally:
            if base.usage:
                note(str(base.usage))


def start_prolog() -> None:
    """SWI-Prolog starts on a thread of its own while the rest of the package is imported."""
    from nesy_rag.prolog.engine import shared_prolog

    shared_prolog()


def start_story_reader() -> None:
    """So does the entailment model, which is the slowest to load."""
    from nesy_rag.models.entailment import load_entailment

    load_entailment().warm()
