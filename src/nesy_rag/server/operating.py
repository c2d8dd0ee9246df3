"""Routes about the server itself."""

from importlib.metadata import version
from typing import Literal

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from nesy_rag.core import limits
from nesy_rag.core.results import Frozen
from nesy_rag.documents.reading import SUFFIXES
from nesy_rag.server.access import Right
from nesy_rag.server.context import Rights, ToAsk

router = APIRouter(tags=["operating"])


class Health(Frozen):
    status: Literal["ok"] = "ok"


class About(Frozen):
    version: str
    rights: tuple[Right, ...]
    """What the caller may do."""
    approved_only: bool
    model: str | None
    """The language model that reads stories and documents, if any does."""
    suffixes: tuple[str, ...]
    """The kinds of file that can be added."""
    file_bytes: int
    """The size of the largest."""


@router.get("/health")
def health(request: Request) -> Health:
    """Whether the server is up and can read its store. Needs no token."""
    request.app.state.base.documents()
    return Health()


@router.get("/about")
def about(base: ToAsk, rights: Rights) -> About:
    """The server's settings, and the caller's rights."""
    return About(
        version=version("nesy-rag"),
        rights=rights,
        approved_only=base.settings.approved_only,
        model=base.settings.chat.model if base.settings.chat else None,
        suffixes=tuple(sorted(SUFFIXES)),
        file_bytes=limits.FILE_BYTES,
    )


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
def metrics(request: Request, _rights: Rights) -> Response:
    """Requests, times and verdicts, in Prometheus's text format."""
    text = generate_latest(request.app.state.metrics.registry)
    return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)
