"""Which model turns text into vectors, and how."""

import json
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, HttpUrl, model_validator

DEFAULT_EMBEDDER = "Xenova/all-MiniLM-L6-v2"
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"

Pooling = Literal["mean", "cls", "last-token"]


class EmbedderSettings(BaseModel):
    """An ONNX model on the hub or in a folder or, with `base_url`, a model of that service."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    model: str = Field(default=DEFAULT_EMBEDDER, min_length=1)
    query_prefix: str = ""
    passage_prefix: str = ""

    revision: str | None = None
    file: str = "onnx/model.onnx"
    pooling: Pooling = "mean"
    max_tokens: int = Field(default=256, ge=8)

    base_url: str | None = None
    api_key_env: str = "OPENAI_API_KEY"
    timeout: float = Field(default=60, gt=0)

    @model_validator(mode="after")
    def _check_endpoint(self) -> Self:
        if self.base_url is None:
            return self
        if self.model == DEFAULT_EMBEDDER:
            raise ValueError("with base_url, model must name one of the service's models")
        url = HttpUrl(self.base_url)
        if url.username or url.password or url.query:
            raise ValueError("base_url is stored with the vectors: pass a key through api_key_env")
        return self

    @property
    def hub_revision(self) -> str:
        return self.revision or (DEFAULT_REVISION if self.model == DEFAULT_EMBEDDER else "main")

    @property
    def identity(self) -> str:
        """The model's name, followed by each setting that changes its vectors."""
        prefixes = {"query_prefix", "passage_prefix"}
        if self.base_url:
            chosen = self.model_dump(include=prefixes) | {"base_url": self.base_url.rstrip("/")}
        else:
            chosen = self.model_dump(include=prefixes | {"file", "pooling", "max_tokens"})
            chosen["revision"] = self.hub_revision
        return f"{self.model} {json.dumps(chosen, sort_keys=True)}"
