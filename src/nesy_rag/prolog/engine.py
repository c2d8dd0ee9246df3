"""SWI-Prolog's WebAssembly build, run in an embedded V8 with no access to the host."""

import atexit
import itertools
import json
import re
import threading
from collections import OrderedDict
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nesy_rag.core.errors import EngineError
from nesy_rag.prolog import terms
from nesy_rag.prolog.cites import read_cites

if TYPE_CHECKING:
    from py_mini_racer import MiniRacer

_HERE = Path(__file__).parent
_SWIPL = _HERE / "swipl" / "swipl-web.js"
_V8_FLAGS = (
    "--single-threaded",
    # With protection keys, V8 crashes when any thread but its first makes or frees a runtime.
    "--no-memory-protection-keys",
    # Each request is a new script, and the cache would keep them all.
    "--no-compilation-cache",
)
# `cache` alone lets two threads each make the one object.
_FIRST_USE = threading.Lock()
_ESCAPE = re.compile(r"\\(?:x([0-9A-Fa-f]+)\\|([0-7]+)\\|(.))")
_ESCAPES_THAT_JSON_LACKS = {"a": "\a", "v": "\v", "e": "\x1b"}


@dataclass(frozen=True, slots=True)
class Limits:
    """What one request may use, and how many modules stay loaded."""

    inferences: int = 20_000_000
    stack_bytes: int = 128_000_000
    seconds: float = 20.0
    loaded_modules: int = 512


@dataclass(frozen=True, slots=True)
class Loaded:
    key: int
    cited: tuple[int, ...]
    """For each citation in turn, the offset of the clause that it supports."""


class Prolog:
    """One engine. It starts in the background, serves any thread, and restarts after a fault."""

    def __init__(self, limits: Limits | None = None) -> None:
        self._limits = limits or Limits()
        self._lock = threading.RLock()
        self._keys = itertools.count()
        self._loaded: OrderedDict[str, Loaded] = OrderedDict()
        self._starting: Future[MiniRacer] | None = None
        self._runtime_soon()

    def call(self, file: str, goal: str) -> Any:
        """Call a goal of one of the `pl/` files with one more argument, and return that."""
        request = f"request({file}, {goal}, {self._limits.inferences})"
        with self._lock:
            reply = self._serve(request)
        status, answer = json.loads(_ESCAPE.sub(_json_escape, reply), strict=False)
        if status == "fault":
            raise EngineError(answer)
        return answer

    @contextmanager
    def holding(self, texts: list[str]) -> Iterator[list[Loaded]]:
        """Keep these modules loaded, and the engine to this thread, for the block."""
        with self._lock:
            try:
                yield [self._load(text) for text in texts]
            finally:
                while len(self._loaded) > self._limits.loaded_modules:
                    _, oldest = self._loaded.popitem(last=False)
                    self.call("program", f"unload({oldest.key})")

    def close(self) -> None:
        """Free the engine's memory. A later call starts it again."""
        with self._lock:
            starting, self._starting = self._starting, None
            self._loaded.clear()
            atexit.unregister(self.close)
            if starting is not None and starting.exception() is None:
                starting.result().close()

    def _load(self, text: str) -> Loaded:
        if text not in self._loaded:
            key = next(self._keys)
            outline = self.call("program", f"load({key}, {terms.string(text)})")
            cites, _ = read_cites(text, outline)
            self._loaded[text] = Loaded(key, tuple(cite.supports for cite in cites))
        self._loaded.move_to_end(text)
        return self._loaded[text]

    def _runtime_soon(self) -> "Future[MiniRacer]":
        if self._starting is None:
            starter = ThreadPoolExecutor(max_workers=1)
            self._starting = starter.submit(_start, self._limits)
            starter.shutdown(wait=False)
            # V8 cannot be freed once Python has stopped the thread that it answers on.
            atexit.register(self.close)
        return self._starting

    def _serve(self, request: str) -> str:
        seconds = self._limits.seconds
        try:
            runtime = self._runtime_soon().result()
            try:
                return str(runtime.eval(f"serve({json.dumps(request)})", timeout_sec=seconds))
            except TimeoutError:
                # Wait for V8 to report the run that it stopped, while somebody still listens.
                runtime.eval("null", timeout_sec=seconds)
                raise
        except Exception as error:
            # Prolog was stopped in mid-step, so nothing in its memory can be trusted.
            self.close()
            if isinstance(error, TimeoutError):
                raise EngineError(f"the rules ran for over {seconds:g} s") from None
            cause = str(error).partition("\n")[0]
            raise EngineError(f"SWI-Prolog failed: {cause[:300]}") from error


def shared_prolog() -> Prolog:
    """The engine of this process."""
    with _FIRST_USE:
        return _shared()


@cache
def _shared() -> Prolog:
    return Prolog()


def _start(limits: Limits) -> "MiniRacer":
    from py_mini_racer import JSPromise, MiniRacer, init_mini_racer

    init_mini_racer(flags=_V8_FLAGS, ignore_duplicate_init=True)
    runtime = MiniRacer()
    runtime.eval((_HERE / "engine.js").read_text("utf-8"))
    runtime.eval(_SWIPL.read_text("utf-8"))
    for suffix in ("wasm", "data"):
        binary = _SWIPL.with_suffix(f".{suffix}").read_bytes()
        buffer = runtime.eval(f"binaries.{suffix} = new ArrayBuffer({len(binary)})")
        assert isinstance(buffer, memoryview)
        buffer[:] = binary
    files = {path.name: path.read_text("utf-8") for path in terms.LIBRARY.parent.glob("*.pl")}
    ready = runtime.eval(f"start({json.dumps(files)}, {limits.stack_bytes})")
    assert isinstance(ready, JSPromise)
    ready.get()
    return runtime


def _json_escape(escape: re.Match[str]) -> str:
    """Prolog writes lists of strings and integers as JSON does, but for a few escapes."""
    hexadecimal, octal, letter = escape.groups()
    if letter:
        return _ESCAPES_THAT_JSON_LACKS.get(letter, escape[0])
    return chr(int(hexadecimal, 16) if hexadecimal else int(octal, 8))
