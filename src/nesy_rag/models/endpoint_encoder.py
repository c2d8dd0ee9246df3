"""Text to vectors with a service that speaks OpenAI's embeddings API."""

from collections.abc import Sequence

import httpx
import numpy as np
from pydantic import BaseModel, FiniteFloat, ValidationError

from nesy_rag.models.chat.openai_compatible import openai_endpoint, sdk_client, sdk_errors
from nesy_rag.models.chat.settings import ChatSettings
from nesy_rag.models.interfaces import Matrix
from nesy_rag.models.settings import EmbedderSettings

# The most that Hugging Face's embeddings server takes by default.
_TEXTS_A_REQUEST = 32


class _Item(BaseModel):
    index: int
    embedding: list[FiniteFloat]


class _Response(BaseModel):
    data: list[_Item]


class EndpointEncoder:
    def __init__(
        self, settings: EmbedderSettings, transport: httpx.BaseTransport | None = None
    ) -> None:
        self._model = settings.model
        connection = settings.model_dump(include={"base_url", "key_variable", "timeout", "retries"})
        self._endpoint = openai_endpoint(ChatSettings(model=f"openai:{self._model}", **connection))
        self._client = sdk_client(self._endpoint, transport)
        self._width = 0

    def __call__(self, texts: Sequence[str]) -> Matrix:
        starts = range(0, len(texts), _TEXTS_A_REQUEST)
        return np.concatenate([self._vectors(texts[n : n + _TEXTS_A_REQUEST]) for n in starts])

    def _vectors(self, texts: Sequence[str]) -> Matrix:
        items = sorted(self._request(texts), key=lambda item: item.index)
        if [item.index for item in items] != list(range(len(texts))):
            raise self._endpoint.failure("did not send one vector for each text")
        self._width = self._width or len(items[0].embedding)
        if not self._width or any(len(item.embedding) != self._width for item in items):
            raise self._endpoint.failure("sent vectors that are empty or differ in length")
        return np.array([item.embedding for item in items], np.float32)

    def _request(self, texts: Sequence[str]) -> list[_Item]:
        with sdk_errors(self._endpoint):
            response = self._client.embeddings.with_raw_response.create(
                model=self._model, input=list(texts), encoding_format="float"
            )
        try:
            return _Response.model_validate_json(response.content).data
        except ValidationError:
            raise self._endpoint.failure("sent no embeddings; check the base URL") from None
