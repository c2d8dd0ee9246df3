"""Which chat model to call, and how."""

from typing import Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, field_validator


class ChatSettings(BaseModel):
    """Holds no key, so it is safe to store and to print."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, hide_input_in_errors=True
    )

    model: str
    """`ollama:NAME` or `openai:NAME`."""
    base_url: str | None = None
    """By default `OLLAMA_HOST` or `OPENAI_BASE_URL`, and then the service's usual address."""
    key_variable: str | None = Field(default=None, pattern=r"^[A-Z_][A-Z0-9_]*$")
    """The environment variable with the key: by default `OLLAMA_API_KEY` or `OPENAI_API_KEY`."""
    timeout: float = Field(default=600, gt=0, allow_inf_nan=False)
    """Seconds to wait for one reply."""
    retries: int = Field(default=2, ge=0, le=10)
    """How often a call is tried again when the service is down or busy."""
    concurrency: int = Field(default=4, ge=1, le=256)
    repairs: int = Field(default=2, ge=0, le=10)
    """How often a faulty reply goes back to the model with its errors."""
    context_window: int = Field(default=16_384, ge=512)
    """In tokens. Only Ollama's own API lets a client set it."""
    temperature: float | None = Field(default=None, ge=0, le=2)
    max_tokens: int | None = Field(default=None, ge=1)
    max_tokens_field: Literal["max_completion_tokens", "max_tokens"] = "max_completion_tokens"
    """Its name on the wire: OpenAI needs the first, Ollama's `/v1` the other."""
    think: bool | Literal["low", "medium", "high"] | None = None

    @field_validator("model")
    @classmethod
    def _names_a_service(cls, model: str) -> str:
        service, _, name = model.partition(":")
        if service not in ("ollama", "openai") or not name.strip():
            raise ValueError("write the model as ollama:NAME or openai:NAME")
        return model

    @field_validator("base_url")
    @classmethod
    def _is_an_address(cls, url: str | None) -> str | None:
        return url if url is None else checked_url(url)

    @property
    def service(self) -> str:
        return self.model.partition(":")[0]

    @property
    def model_name(self) -> str:
        """The model as its service names it."""
        return self.model.partition(":")[2]


def checked_url(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("the base URL must start with http:// or https:// and name a host")
    if parts.username or parts.password or parts.query:
        raise ValueError(
            "the base URL may hold no password or query; a key goes in the environment"
        )
    return url.rstrip("/")
