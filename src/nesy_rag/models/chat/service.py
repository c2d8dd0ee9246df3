"""What the two wire formats share: where a service is, what it returns, and how it fails."""

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol
from urllib.parse import urlsplit

from nesy_rag.core.errors import ModelError, SettingsError
from nesy_rag.models.chat.prompt import Prompt
from nesy_rag.models.chat.settings import ChatSettings, checked_url

if TYPE_CHECKING:
    import httpx

_THIS_MACHINE = frozenset({"localhost", "127.0.0.1", "::1", "0.0.0.0"})
_DETAIL_CHARACTERS = 300


class CutOffError(ModelError):
    """The reply reached a token limit before it ended."""

    def __init__(self, message: str, partial: str) -> None:
        super().__init__(message)
        self.partial = partial


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    finish: str | None
    """Why the model stopped. Only "stop" is a whole reply."""
    refusal: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def fault(self) -> str | None:
        if self.refusal:
            return f"refused to answer: {self.refusal}"
        if self.finish == "content_filter":
            return "refused to answer: its content filter stopped the reply"
        if self.finish == "length":
            return "cut its reply off at the token limit; raise max_tokens or the context window"
        if self.finish != "stop":
            return f"cut its reply off (reason: {self.finish or 'none given'})"
        return None if self.text.strip() else "sent an empty reply"


class Service(Protocol):
    def complete(self, prompt: Prompt[Any]) -> Completion: ...

    def close(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Endpoint:
    """A service's address and key. Every message about a failure is written here."""

    settings: ChatSettings
    url: str
    key_variable: str
    key: str = field(repr=False)

    @classmethod
    def of(cls, settings: ChatSettings, url: str, key_variable: str) -> "Endpoint":
        variable = settings.key_variable or key_variable
        key = os.environ.get(variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise SettingsError(f"{variable} holds characters that no key has")
        try:
            return cls(settings, settings.base_url or checked_url(url), variable, key)
        except ValueError as error:
            raise SettingsError(f"the address of {settings.model} is wrong: {error}") from None

    def http_client(self, transport: "httpx.BaseTransport | None") -> "httpx.Client":
        import httpx

        return httpx.Client(
            transport=transport,
            timeout=httpx.Timeout(self.settings.timeout, connect=min(self.settings.timeout, 10)),
            # Text meant for this machine must not travel through a proxy.
            trust_env=urlsplit(self.url).hostname not in _THIS_MACHINE,
        )

    def describe(self, fault: str) -> str:
        # Servers repeat a rejected key in their error, so it is removed before the text is cut.
        fault = fault.replace(self.key, "[key]") if self.key else fault
        return f"{self.settings.model} at {self.url} {one_line(fault)}"

    def failure(self, fault: str) -> ModelError:
        return ModelError(self.describe(fault))

    def unreachable(self, cause: BaseException) -> ModelError:
        return self.failure(f"cannot be reached, or dropped the connection: {cause}")

    def too_slow(self) -> ModelError:
        return self.failure(f"timed out: no reply within {self.settings.timeout:g} s")

    def not_a_chat_reply(self) -> ModelError:
        return self.failure("sent something that is not a chat reply; check the base URL")

    def rejected(self, status: int, body: object) -> ModelError:
        if status in (401, 403):
            # The body is left out: it may hold a part of the key, which `describe` cannot find.
            advice = "check" if self.key else "set"
            return self.failure(f"refused access (HTTP {status}); {advice} {self.key_variable}")
        what = "is limiting the rate of calls" if status == 429 else "failed"
        return self.failure(f"{what} (HTTP {status}): {error_text(body)}")


def error_text(body: object) -> str:
    """The message in an error body, as either service nests it."""
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        body = inner
    return str(body)


def one_line(text: str) -> str:
    """A service's words, made short and safe for a terminal."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return line if len(line) <= _DETAIL_CHARACTERS else f"{line[:_DETAIL_CHARACTERS]}…"
