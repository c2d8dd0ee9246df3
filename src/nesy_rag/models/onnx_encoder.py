"""Text to vectors with an ONNX model."""

from collections.abc import Sequence

import numpy as np
from tokenizers import Tokenizer, Truncation

from nesy_rag.models.hub import ModelFiles
from nesy_rag.models.interfaces import Matrix
from nesy_rag.models.runtime import open_session, run_each
from nesy_rag.models.settings import EmbedderSettings


class OnnxEncoder:
    def __init__(self, settings: EmbedderSettings) -> None:
        files = ModelFiles(settings.model, settings.hub_revision)
        tokenizer = Tokenizer.from_file(files.path("tokenizer.json"))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(settings.max_tokens)
        self._tokenizer = tokenizer.compile()
        self._session = open_session(files.path(settings.file))

    def __call__(self, texts: Sequence[str]) -> Matrix:
        return run_each(self._vector, texts)

    def _vector(self, text: str) -> Matrix:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return self._session.run(None, feed)[0][0].mean(axis=0)
