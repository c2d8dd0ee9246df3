"""Loading a model when it is first needed, or ahead of that in the background."""

from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Thread
from typing import Generic, TypeVar

from nesy_rag.core.errors import NesyError

Model = TypeVar("Model")


class Lazy(Generic[Model]):
    def __init__(self, load: Callable[[], Model]) -> None:
        self._load = load
        self._model: Model | None = None
        self._lock = Lock()

    def get(self) -> Model:
        with self._lock:
            if self._model is None:
                self._model = self._load()
            return self._model

    def warm(self) -> None:
        # Not a daemon: Python's exit aborts a thread that is inside onnxruntime.
        if self._model is None:
            Thread(target=self._try, name="model-loader").start()

    def _try(self) -> None:
        # The caller that needs the model tries again, and gets the error.
        with suppress(NesyError):
            self.get()
