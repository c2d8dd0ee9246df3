"""Text to vectors with an ONNX model."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from nesy_rag.core.errors import ModelError
from nesy_rag.models.hub import TOKENIZER, ModelFiles
from nesy_rag.models.interfaces import Matrix
from nesy_rag.models.runtime import failing_as, open_session, run_each
from nesy_rag.models.settings import EmbedderSettings, Pooling
from nesy_rag.models.tokens import Tokens

if TYPE_CHECKING:
    from onnxruntime import NodeArg

_POOLS: dict[Pooling, Callable[[Matrix], Matrix]] = {
    "mean": lambda tokens: tokens.mean(axis=0),
    "cls": lambda tokens: tokens[0],
    "last-token": lambda tokens: tokens[-1],
}
_TOKEN_INPUTS: dict[str, Callable[[list[int]], Sequence[int]]] = {
    "input_ids": lambda ids: ids,
    "attention_mask": lambda ids: [1] * len(ids),
    "token_type_ids": lambda ids: [0] * len(ids),
    "position_ids": lambda ids: range(len(ids)),
}
_OUTPUTS = ("sentence_embedding", "last_hidden_state", "token_embeddings")


class OnnxEncoder:
    def __init__(self, settings: EmbedderSettings) -> None:
        self._settings = settings
        files = ModelFiles(settings.model, settings.hub_revision)
        with failing_as(f"cannot load {settings.model}"):
            self._tokens = Tokens(files.path(TOKENIZER), settings.max_tokens)
            self._session = open_session(files.graph(settings.graph_file)[0])
        self._inputs = self._session.get_inputs()
        outputs = [output.name for output in self._session.get_outputs()]
        self._output = next((name for name in _OUTPUTS if name in outputs), outputs[0])

    def __call__(self, texts: Sequence[str]) -> Matrix:
        with failing_as(f"{self._settings.model} failed to embed a text"):
            return run_each(self._vector, texts)

    def _vector(self, text: str) -> Matrix:
        ids = self._tokens.ids(text)
        feed = {needed.name: self._input(needed, ids) for needed in self._inputs}
        output: Matrix = self._session.run([self._output], feed)[0][0].astype(np.float32)
        is_pooled = output.ndim == 1
        # A copy, so that the vectors of all the other tokens can be freed.
        return output if is_pooled else _POOLS[self._settings.pooling](output).copy()

    def _input(self, needed: "NodeArg", ids: list[int]) -> NDArray[Any]:
        element = needed.type.removeprefix("tensor(").removesuffix(")")
        dtype = "float32" if element == "float" else element
        if needed.name in _TOKEN_INPUTS:
            return np.array([_TOKEN_INPUTS[needed.name](ids)], dtype)
        if needed.name.startswith("past_key_values"):
            # A decoder's memory of earlier tokens, of which there are none.
            return np.zeros([1, *(n if isinstance(n, int) else 0 for n in needed.shape[1:])], dtype)
        raise ModelError(f"{self._settings.model} needs an input that is not text: {needed.name}")
