"""Ollama's own API, which unlike its `/v1` can set the window and refuse too long a prompt."""

import os
import time
from typing import Any
from urllib.parse import urlsplit

import httpx
from pydantic import BaseModel, ValidationError

from nesy_rag.models.chat.prompt import Prompt
from nesy_rag.models.chat.service import Completion, Endpoint
from nesy_rag.models.chat.settings import ChatSettings

# Without a limit, a model that repeats itself writes until the window is full.
_MAX_TOKENS = 4096
_BUSY = frozenset({408, 429, 500, 502, 503, 504})
_LONGEST_PAUSE = 60


class _Message(BaseModel):
    content: str = ""


class _Response(BaseModel):
    message: _Message
    done_reason: str | None = None
    prompt_eval_count: int = 0
    eval_count: int = 0


def ollama_endpoint(settings: ChatSettings) -> Endpoint:
    host = os.environ.get("OLLAMA_HOST") or "127.0.0.1"
    if "://" not in host:
        has_port = ":" in urlsplit(f"//{host}").netloc.rpartition("]")[2]
        host = f"http://{host}" if has_port else f"http://{host}:11434"
    return Endpoint.of(settings, host, "OLLAMA_API_KEY")


def request_body(settings: ChatSettings, prompt: Prompt[Any]) -> dict[str, Any]:
    body = {
        "model": settings.model_name,
        "messages": prompt.wire_messages(),
        "format": prompt.schema(),
        "stream": False,
        # By default Ollama drops, without a sign, whatever does not fit the window.
        "truncate": False,
        "shift": False,
        "options": {
            "num_ctx": settings.context_window,
            "num_predict": settings.max_tokens or _MAX_TOKENS,
            "temperature": settings.temperature or 0,
        },
    }
    return body if settings.think is None else body | {"think": settings.think}


class Ollama:
    def __init__(self, endpoint: Endpoint, transport: httpx.BaseTransport | None) -> None:
        self._endpoint = endpoint
        self._http = endpoint.http_client(transport)
        if endpoint.key:
            self._http.headers["Authorization"] = f"Bearer {endpoint.key}"

    def complete(self, prompt: Prompt[Any]) -> Completion:
        try:
            response = self._post(request_body(self._endpoint.settings, prompt))
        except httpx.ReadTimeout:
            raise self._endpoint.too_slow() from None
        except httpx.HTTPError as error:
            raise self._endpoint.unreachable(error) from None
        if not response.is_success:
            raise self._endpoint.rejected(response.status_code, _body(response))
        try:
            reply = _Response.model_validate_json(response.content)
        except ValidationError:
            raise self._endpoint.not_a_chat_reply() from None
        return Completion(
            reply.message.content,
            reply.done_reason,
            input_tokens=reply.prompt_eval_count,
            output_tokens=reply.eval_count,
        )

    def close(self) -> None:
        self._http.close()

    def _post(self, body: dict[str, Any]) -> httpx.Response:
        url = f"{self._endpoint.url}/api/chat"
        for attempt in range(self._endpoint.settings.retries):
            try:
                response = self._http.post(url, json=body)
                if response.status_code not in _BUSY:
                    return response
                asked = response.headers.get("Retry-After", "")
            except (httpx.NetworkError, httpx.RemoteProtocolError):
                asked = ""
            time.sleep(min(int(asked) if asked.isdecimal() else 2**attempt / 2, _LONGEST_PAUSE))
        return self._http.post(url, json=body)


def _body(response: httpx.Response) -> object:
    try:
        return response.json()
    except ValueError:
        return response.text
