"""OpenAI, and servers that speak its API: vLLM, llama.cpp and others."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx
import openai
from pydantic import ValidationError

from nesy_rag.models.chat.openai_format import ResponseBody, request_body
from nesy_rag.models.chat.prompt import Prompt
from nesy_rag.models.chat.service import Completion, Endpoint
from nesy_rag.models.chat.settings import ChatSettings

_OPENAI = "https://api.openai.com/v1"


def openai_endpoint(settings: ChatSettings) -> Endpoint:
    endpoint = Endpoint.of(settings, os.environ.get("OPENAI_BASE_URL") or _OPENAI, "OPENAI_API_KEY")
    if endpoint.url == _OPENAI and not endpoint.key:
        raise endpoint.failure(
            f"needs a key: set {endpoint.key_variable}, or give the base URL of your own server"
        )
    return endpoint


def sdk_client(endpoint: Endpoint, transport: httpx.BaseTransport | None) -> openai.OpenAI:
    # The SDK takes an httpx client, though its annotation names only httpx's successor.
    http: Any = endpoint.http_client(transport)
    return openai.OpenAI(
        # The SDK insists on a key, which a local server ignores.
        api_key=endpoint.key or "none",
        base_url=endpoint.url,
        timeout=endpoint.settings.timeout,
        max_retries=endpoint.settings.retries,
        http_client=http,
    )


@contextmanager
def sdk_errors(endpoint: Endpoint) -> Iterator[None]:
    """The SDK's errors as ModelError. They are not chained, as their body may hold the key."""
    try:
        yield
    except openai.APITimeoutError:
        raise endpoint.too_slow() from None
    except openai.APIStatusError as error:
        raise endpoint.rejected(error.status_code, error.body) from None
    except openai.OpenAIError as error:
        raise endpoint.unreachable(error.__cause__ or error) from None


class OpenAiCompatible:
    def __init__(self, endpoint: Endpoint, transport: httpx.BaseTransport | None) -> None:
        self._endpoint = endpoint
        self._client = sdk_client(endpoint, transport)

    def complete(self, prompt: Prompt[Any]) -> Completion:
        body = request_body(self._endpoint.settings, prompt)
        with sdk_errors(self._endpoint):
            response = self._client.chat.completions.with_raw_response.create(**body)
        try:
            return ResponseBody.model_validate_json(response.content).completion()
        except ValidationError:
            raise self._endpoint.not_a_chat_reply() from None

    def close(self) -> None:
        self._client.close()
