"""Which model turns text into vectors, and how."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from nesy_rag.models.chat.settings import checked_url

DEFAULT_EMBEDDER = "Xenova/all-MiniLM-L6-v2"
_DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"

Pooling = Literal["mean", "cls", "last-token"]


class EmbedderSettings(BaseModel):
    """An ONNX model on the hub or in a folder or, with `base_url`, a model of that service."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    model: str = Field(default=DEFAULT_EMBEDDER, min_length=1)
    query_prefix: str = ""
    passage_prefix: str = ""

    revision: str | None = None
    file: str | None = None
    """The graph's path within the repository or folder."""
    pooling: Pooling = "mean"
    max_tokens: int = Field(default=256, ge=8)

    base_url: str | None = None
    key_variable: str | None = Field(default=None, pattern=r"^[A-Z_][A-Z0-9_]*$")
    """The environment variable with the service's key: by default `OPENAI_API_KEY`."""
    timeout: float = Field(default=60, gt=0, allow_inf_nan=False)
    retries: int = Field(default=2, ge=0, le=10)

    @field_validator("base_url")
    @classmethod
    def _is_an_address(cls, url: str | None) -> str | None:
        return url if url is None else checked_url(url)

    @model_validator(mode="after")
    def _names_the_services_model(self) -> Self:
        if self.base_url and self.model == DEFAULT_EMBEDDER:
            raise ValueError("with base_url, model must name one of the service's models")
        return self

    @property
    def hub_revision(self) -> str:
        return self.revision or (_DEFAULT_REVISION if self.model == DEFAULT_EMBEDDER else "main")

    @property
    def graph_file(self) -> str:
        is_default = self.model == DEFAULT_EMBEDDER
        return self.file or ("onnx/model_quantized.onnx" if is_default else "onnx/model.onnx")
