"""`serve`: the web page and the HTTP API."""

from contextlib import suppress
from typing import Annotated

import typer

from nesy_rag.cli import options
from nesy_rag.cli.options import DEFAULT_KB, opened
from nesy_rag.core.errors import SettingsError


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a token.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name that clients reach it by. May repeat."),
    ] = None,
    kb: options.Kb = DEFAULT_KB,
    k: options.TopK = None,
    approved_only: options.ApprovedOnly = False,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
) -> None:
    """Serve the web page and the HTTP API.

    Tokens are read from NESY_RAG_ASK_TOKEN and NESY_RAG_EDIT_TOKEN.
    """
    from nesy_rag.cli.output import note

    try:
        from nesy_rag.server import Access, create_app
        from nesy_rag.server.running import address_of, listen, web_server
    except ModuleNotFoundError as error:
        raise SettingsError(
            f"serving needs the server extra ({error.name} is missing): "
            "in the project's folder, run pip install '.[server]'"
        ) from error

    access = Access.from_environment([host, *(allow_host or ())])
    with (
        listen(host, port) as listener,
        opened(kb, config, model, base_url, k=k, approved_only=approved_only) as base,
    ):
        base.warm()
        server = web_server(create_app(base, access))
        note(f"Serving on {address_of(listener)} (Ctrl+C stops it)")
        with suppress(KeyboardInterrupt):
            server.run([listener])
