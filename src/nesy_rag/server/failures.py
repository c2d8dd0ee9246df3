"""Every failure as `{"error": …}`, with the status that says whose fault it is."""

import logging
import traceback
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import JsonValue
from starlette.exceptions import HTTPException

from nesy_rag.core import errors
from nesy_rag.core.diagnostics import Diagnostic
from nesy_rag.core.results import Frozen
from nesy_rag.server.bodies import json_response
from nesy_rag.store.database import ConflictError

_log = logging.getLogger("nesy_rag.server")

_STATUSES: Mapping[type, int] = {
    errors.NesyError: 422,
    errors.NotFoundError: 404,
    errors.LimitError: 413,
    ConflictError: 409,
    errors.EngineError: 500,
    errors.SettingsError: 500,
    errors.ModelError: 502,
    errors.StoreError: 503,
}
_MEANINGS = {
    400: "The body is not a JSON object.",
    401: "The token is missing or wrong.",
    403: "The token lacks this right, or the Host or Origin is refused.",
    404: "There is no such document or module.",
    409: "Someone else changed it first.",
    413: "The input is past a limit.",
    422: "The input is refused; the message names the cause.",
    500: "Prolog hit a limit, or the server failed. This is never a verdict.",
    502: "A model failed.",
    503: "The store cannot be used.",
}


class Failure(Frozen):
    id: JsonValue = None
    """The case's own, where the request was a case."""
    error: str
    diagnostics: tuple[Diagnostic, ...] = ()
    """Where the checker refused a module: each finding, with its line."""


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    status: {"model": Failure, "description": meaning} for status, meaning in _MEANINGS.items()
}


def refusal(
    status: int, message: str, headers: Mapping[str, str] | None = None, **more: object
) -> Response:
    return json_response({**more, "error": message}, status, headers)


def unexpected(error: Exception) -> str:
    """Logs where a fault arose but not its message, which may quote what a person said."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    _log.error("unexpected %s\n%s", type(error).__name__, frames)
    return f"the server failed with {type(error).__name__}; its log says where"


def handle_failures(app: FastAPI) -> None:
    @app.exception_handler(errors.NesyError)
    async def _ours(request: Request, error: errors.NesyError) -> Response:
        status = next(_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES)
        more = dict(getattr(request.state, "echoed", {}))
        if isinstance(error, errors.ModuleError):
            more["diagnostics"] = error.diagnostics
        return refusal(status, str(error), **more)

    @app.exception_handler(HTTPException)
    async def _http(request: Request, error: HTTPException) -> Response:
        headers = dict(error.headers or {})
        if "Allow" in headers and (methods := app.openapi()["paths"].get(request.url.path)):
            # The router names the methods of only the first route on a path.
            headers["Allow"] = ", ".join(methods).upper()
        return refusal(error.status_code, error.detail, headers)

    @app.exception_handler(RequestValidationError)
    async def _parameters(_request: Request, error: RequestValidationError) -> Response:
        problems = (f"{each['loc'][-1]}: {each['msg']}" for each in error.errors())
        return refusal(HTTPStatus.UNPROCESSABLE_ENTITY, "; ".join(problems))
