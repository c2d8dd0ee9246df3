"""What every request passes first: the Host and Origin checks, and the headers of its response."""

from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nesy_rag.server.access import Access
from nesy_rag.server.failures import refusal, unexpected

# Trusted Types with no policy makes the browser refuse `innerHTML` and its kin outright.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        has_started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_started
            if message["type"] == "http.response.start":
                has_started = True
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            await self._app_for(Headers(scope=scope))(scope, receive, send_with_headers)
        except Exception as error:
            # Left to the web server, its message would be logged, and that may quote a story.
            response = refusal(HTTPStatus.INTERNAL_SERVER_ERROR, unexpected(error))
            if not has_started:
                await response(scope, receive, send_with_headers)

    def _app_for(self, headers: Headers) -> ASGIApp:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._access.admits_host(host):
            message = "this server does not answer to that Host; name it with --allow-host"
            return refusal(HTTPStatus.FORBIDDEN, message)
        if origin is not None and not self._access.admits_origin(origin, host):
            return refusal(HTTPStatus.FORBIDDEN, "requests from other sites are refused")
        return self._app
