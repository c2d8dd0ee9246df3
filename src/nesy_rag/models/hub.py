"""A model's files: from a folder, from the hub's cache, or downloaded into that cache once."""

import hashlib
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from nesy_rag.core.errors import ModelError
from nesy_rag.models.runtime import failing_as

TOKENIZER = "tokenizer.json"

_COMMIT = re.compile("[0-9a-f]{40}")
# How ONNX's protobuf spells the entry location=NAME of a tensor that is kept in another file.
_DATA_LOCATION = re.compile(rb"\x0a\x08location\x12([\x01-\x7f])(?=(.{1,127}))", re.DOTALL)


@dataclass(frozen=True)
class ModelFiles:
    model: str
    revision: str

    def path(self, name: str) -> Path:
        if not self._folder.is_dir():
            return self._cached(name) or self._downloaded(name)
        if not (self._folder / name).is_file():
            raise ModelError(f"the model folder {self.model} has no file {name}")
        return self._folder / name

    def graph(self, name: str) -> list[Path]:
        """An ONNX file, followed by the files beside it that hold its weights."""
        path = self.path(name)
        entries = _DATA_LOCATION.findall(path.read_bytes())
        locations = sorted({rest[: ord(length)].decode() for length, rest in entries})
        return [path, *(self.path(Path(name).parent.joinpath(n).as_posix()) for n in locations)]

    def version(self, graph: str) -> str:
        """The hub's commit, or a digest of the folder's files: a name can outlive its weights."""
        if not self._folder.is_dir():
            is_pinned = _COMMIT.fullmatch(self.revision)
            return self.revision if is_pinned else self.path(TOKENIZER).parent.name
        digest = hashlib.sha256()
        for path in (self.path(TOKENIZER), *self.graph(graph)):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:40]

    @property
    def _folder(self) -> Path:
        return Path(self.model).expanduser()

    def _cached(self, name: str) -> Path | None:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        # The client's own look-up imports its whole HTTP stack, so its documented layout is read.
        from huggingface_hub.constants import HF_HUB_CACHE

        repository = Path(HF_HUB_CACHE, "models--" + self.model.replace("/", "--"))
        branch = repository / "refs" / self.revision
        commit = branch.read_text().strip() if branch.is_file() else self.revision
        path = repository / "snapshots" / commit / name
        return path if path.is_file() else None

    def _downloaded(self, name: str) -> Path:
        from huggingface_hub import hf_hub_download
        from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

        with failing_as(f"{self.model} is neither a folder nor the name of a model on the hub"):
            validate_repo_id(self.model)
        print(f"Downloading {name} of {self.model} (only once)", file=sys.stderr)
        with failing_as(f"cannot download {name} of {self.model}"):
            return Path(hf_hub_download(self.model, name, revision=self.revision))
