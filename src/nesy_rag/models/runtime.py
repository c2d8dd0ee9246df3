"""Running ONNX graphs so that an input's result never depends on the other inputs.

Each input has a run of its own on one thread, and the cores share out the inputs. In a padded
batch, rounding and the range of int8 activations would both depend on the neighbours.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from nesy_rag.core.errors import ModelError
from nesy_rag.models.interfaces import Matrix

if TYPE_CHECKING:
    from onnxruntime import InferenceSession, SessionOptions

Input = TypeVar("Input")

_MOST_THREADS = 8
_FATAL_ONLY = 4


def onnxruntime() -> ModuleType:
    """The library with its telemetry off, which has to be asked for before it is imported."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    module: ModuleType = onnxruntime
    return module


def open_session(graph: Path, options: "SessionOptions | None" = None) -> "InferenceSession":
    options = options or onnxruntime().SessionOptions()
    options.intra_op_num_threads = 1
    # A memory plan is kept for every input length, and saves no time on these graphs.
    options.enable_mem_pattern = False
    # Failures are raised as well as logged, and the user should read them once.
    options.log_severity_level = _FATAL_ONLY
    return onnxruntime().InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def run_each(run: Callable[[Input], Matrix], inputs: Sequence[Input]) -> Matrix:
    threads = min(len(inputs), _cores(), _MOST_THREADS)
    if threads == 1:
        return np.stack([run(each) for each in inputs])
    # Threads of its own, so that a question does not queue behind a long `add`.
    with ThreadPoolExecutor(threads, "model") as pool:
        return np.stack(list(pool.map(run, inputs)))


@contextmanager
def failing_as(what: str) -> Iterator[None]:
    """The errors of onnxruntime and of the hub's client share no base class but `Exception`."""
    try:
        yield
    except ModelError:
        raise
    except Exception as error:
        raise ModelError(f"{what}: {error.__cause__ or error}") from error


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
