"""Routes for documents. A name can hold slashes and dots, so it travels in the query string."""

from functools import partial
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import StringConstraints

from nesy_rag.authoring.report import AddReport
from nesy_rag.core import limits
from nesy_rag.core.results import Frozen
from nesy_rag.server.bodies import bytes_within, json_response
from nesy_rag.server.context import ToAsk, ToEdit
from nesy_rag.server.progress import JSON_LINES, with_progress
from nesy_rag.store.records import Summary

router = APIRouter(tags=["documents"])

Name = Annotated[str, StringConstraints(pattern=r"^[^\x00]+$", max_length=1000)]
DocumentName = Annotated[Name, Query(examples=["handbook.md"])]

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


class Text(Frozen):
    text: str


@router.get("/documents")
def documents(base: ToAsk) -> list[Summary]:
    """The documents in the store."""
    return base.documents()


@router.get("/document")
def text(base: ToAsk, document: DocumentName) -> Text:
    """The text that the offsets of citations count in, by code points."""
    return Text(text=base.text(document))


@router.put(
    "/document",
    response_model=AddReport,
    responses={200: {"content": {JSON_LINES: {}}}},
    openapi_extra={"requestBody": {"required": True, "content": _FILE}},
)
async def add(base: ToEdit, document: DocumentName, request: Request) -> Response:
    """Add or update a document. The body is the file, and the name's extension tells its format.

    With `Accept: application/x-ndjson`, lines such as `{"progress": 0.4}` come first, and the last
    line is the report or a failure.
    """
    adding = partial(base.add_bytes, document, await bytes_within(limits.FILE_BYTES, request))
    if JSON_LINES in request.headers.get("accept", ""):
        return with_progress(lambda progress: adding(progress=progress))
    return json_response(await run_in_threadpool(adding))


@router.delete("/document", status_code=HTTPStatus.NO_CONTENT)
def remove(base: ToEdit, document: DocumentName, force: bool = False) -> None:
    """Remove a document. One with edited or approved rules is removed only by force."""
    base.remove(document, force=force)
