"""`mcp`: the knowledge base as tools for an agent."""

from contextlib import suppress

from nesy_rag.cli import options
from nesy_rag.cli.options import DEFAULT_KB, opened
from nesy_rag.core.errors import SettingsError, StoreError


def mcp(
    kb: options.Kb = DEFAULT_KB,
    k: options.TopK = None,
    approved_only: options.ApprovedOnly = False,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
) -> None:
    """Serve read-only tools to an MCP client, on standard input and output."""
    try:
        from nesy_rag.integrations.mcp import mcp_server
    except ModuleNotFoundError as error:
        raise SettingsError(
            f"this command needs the mcp extra ({error.name} is missing): "
            "in the project's folder, run pip install '.[mcp]'"
        ) from error

    with opened(kb, config, model, base_url, k=k, approved_only=approved_only) as base:
        # A client starts this in a folder of its own choosing, where a relative store is not.
        if not base.documents():
            raise StoreError("the store has no documents: add some, or give --kb as a full path")
        base.warm()
        with suppress(KeyboardInterrupt):
            mcp_server(base).run()
