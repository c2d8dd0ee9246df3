"""One chat model: replies of a given shape, a bound on calls at once, and a count of their cost."""

import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from nesy_rag.models.chat.prompt import InvalidReplyError, Prompt, R
from nesy_rag.models.chat.service import CutOffError, Endpoint, Service
from nesy_rag.models.chat.settings import ChatSettings

if TYPE_CHECKING:
    import httpx


@dataclass(frozen=True, slots=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
        )

    def __str__(self) -> str:
        calls = "1 call" if self.calls == 1 else f"{self.calls:,} calls"
        return f"{calls}, {self.input_tokens:,} tokens in, {self.output_tokens:,} out"


class Chat:
    """Thread-safe. It keeps no prompt and no reply."""

    def __init__(self, endpoint: Endpoint, service: Service) -> None:
        self.settings = endpoint.settings
        self.usage = Usage()
        """Every reply so far, the faulty ones too."""
        self._endpoint = endpoint
        self._service = service
        self._slots = threading.BoundedSemaphore(self.settings.concurrency)
        self._counting = threading.Lock()

    def ask(self, prompt: Prompt[R]) -> R:
        """A validated reply, or ModelError. An invalid one goes back with its faults."""
        attempt = prompt
        for _ in range(self.settings.repairs + 1):
            text = self._complete(attempt)
            try:
                return prompt.read(text)
            except InvalidReplyError as error:
                faults = str(error)
                attempt = prompt.followed_by(text, f"That reply is invalid: {faults}. Reply again.")
        raise self._endpoint.failure(f"sent an invalid reply: {faults}")

    def close(self) -> None:
        self._service.close()

    def _complete(self, prompt: Prompt[Any]) -> str:
        with self._slots:
            completion = self._service.complete(prompt)
        with self._counting:
            self.usage += Usage(1, completion.input_tokens, completion.output_tokens)
        if completion.fault is None:
            return completion.text
        if completion.finish == "length":
            raise CutOffError(self._endpoint.describe(completion.fault), completion.text)
        raise self._endpoint.failure(completion.fault)


def open_chat(settings: ChatSettings, transport: "httpx.BaseTransport | None" = None) -> Chat:
    """Makes no call. `transport` takes the place of the network."""
    if settings.service == "ollama":
        from nesy_rag.models.chat.ollama import Ollama, ollama_endpoint

        endpoint = ollama_endpoint(settings)
        return Chat(endpoint, Ollama(endpoint, transport))

    from nesy_rag.models.chat.openai_compatible import OpenAiCompatible, openai_endpoint

    endpoint = openai_endpoint(settings)
    return Chat(endpoint, OpenAiCompatible(endpoint, transport))
