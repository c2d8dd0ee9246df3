"""The HTTP API and the web page. They need the `server` extra."""

from nesy_rag.server.access import Access
from nesy_rag.server.app import create_app

__all__ = ["Access", "create_app"]
