"""Request and response bodies.

Requests are read here and not by FastAPI, which reads a body of any size before it checks the
token, and quotes the input in its errors.
"""

from codecs import BOM_UTF8
from collections.abc import Mapping
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request, Response
from pydantic import BaseModel
from pydantic_core import from_json, to_json
from starlette.requests import ClientDisconnect

from nesy_rag.core import limits

SCHEMA_PLACE = "#/components/schemas/{model}"


async def bytes_within(limit: int, request: Request) -> bytes:
    def refuse_above_limit(size: int) -> None:
        limits.refuse_above(limit, size, what="the request", unit="bytes or more")

    refuse_above_limit(int(request.headers.get("content-length", 0)))
    body = bytearray()
    try:
        async for part in request.stream():
            body += part
            refuse_above_limit(len(body))
    except ClientDisconnect:
        raise HTTPException(HTTPStatus.BAD_REQUEST, "the request broke off") from None
    return bytes(body)


async def _json_object(request: Request) -> dict[str, Any]:
    body = await bytes_within(limits.REQUEST_BYTES, request)
    try:
        given = from_json(body.removeprefix(BOM_UTF8), allow_inf_nan=False, cache_strings=False)
    except ValueError as error:
        raise HTTPException(HTTPStatus.BAD_REQUEST, f"not JSON in UTF-8: {error}") from None
    if not isinstance(given, dict):
        raise HTTPException(HTTPStatus.BAD_REQUEST, "the body must be a JSON object")
    return given


JsonObject = Annotated[dict[str, Any], Depends(_json_object)]


def takes(model: type[BaseModel], example: Mapping[str, object]) -> dict[str, Any]:
    """The OpenAPI description of a `JsonObject` that is read as this model."""
    schema = {"$ref": SCHEMA_PLACE.format(model=model.__name__)}
    content = {"application/json": {"schema": schema, "example": example}}
    return {"requestBody": {"required": True, "content": content}}


def json_bytes(value: object) -> bytes:
    return to_json(value, inf_nan_mode="null")


def json_response(
    value: object, status: int = HTTPStatus.OK, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(json_bytes(value), status, headers, "application/json")
