"""The entailment model's files: the package's graph, the hub's weights, and the two joined."""

import hashlib
import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from nesy_rag.models.hub import ModelFiles
from nesy_rag.models.interfaces import Matrix
from nesy_rag.models.runtime import onnxruntime, open_session

SOURCE = ModelFiles(
    "cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24"
)
GRAPH = Path(__file__).with_name("entailment.onnx")
LABELS = ("entailment", "contradiction", "neutral")
MAX_TOKENS = 512

_HEADER_LENGTH_BYTES = 8


def mapped_tensors(safetensors: Path) -> dict[str, Matrix]:
    """The file's float tensors, memory-mapped: only the rows that are used are ever read."""
    content = np.asarray(np.memmap(safetensors, np.uint8, "r"))
    end = _HEADER_LENGTH_BYTES + int(content[:_HEADER_LENGTH_BYTES].view("<u8")[0])
    header, data = json.loads(content[_HEADER_LENGTH_BYTES:end].tobytes()), content[end:]
    return {
        name: data[slice(*tensor["data_offsets"])].view("<f4").reshape(tensor["shape"])
        for name, tensor in header.items()
        if tensor.get("dtype") == "F32"
    }


def prepared_graph(weights: dict[str, Matrix]) -> Path:
    """The graph with its weights bound and its constants folded, made once for each user."""
    version = hashlib.sha256(GRAPH.read_bytes() + SOURCE.revision.encode()).hexdigest()[:16]
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "nesy-rag")
    path = folder / f"entailment-{version}.onnx"
    if not path.is_file():
        folder.mkdir(parents=True, exist_ok=True)
        # Renamed when whole, so processes that race here never read half a file.
        with TemporaryDirectory(dir=folder) as scratch:
            draft = Path(scratch, path.name)
            _bind(weights, draft)
            draft.replace(path)
    return path


def _bind(weights: dict[str, Matrix], target: Path) -> None:
    runtime = onnxruntime()
    options = runtime.SessionOptions()
    values = [runtime.OrtValue.ortvalue_from_numpy(each) for each in weights.values()]
    options.add_external_initializers(list(weights), values)
    # Higher levels would write a graph that suits only this processor.
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(target)
    open_session(GRAPH, options)
