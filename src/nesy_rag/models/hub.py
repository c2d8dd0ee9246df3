"""A model's files: from a folder, from the hub's cache, or downloaded into that cache once."""

import sys
from dataclasses import dataclass
from pathlib import Path

from nesy_rag.core.errors import ModelError


@dataclass(frozen=True)
class ModelFiles:
    model: str
    revision: str

    def path(self, name: str) -> Path:
        folder = Path(self.model).expanduser()
        if not folder.is_dir():
            return self._cached(name) or self._downloaded(name)
        if not (folder / name).is_file():
            raise ModelError(f"the model folder {self.model} has no file {name}")
        return folder / name

    def _cached(self, name: str) -> Path | None:
        # The client's own look-up imports its whole HTTP stack, so its documented layout is read.
        from huggingface_hub.constants import HF_HUB_CACHE

        repository = Path(HF_HUB_CACHE, "models--" + self.model.replace("/", "--"))
        branch = repository / "refs" / self.revision
        commit = branch.read_text().strip() if branch.is_file() else self.revision
        path = repository / "snapshots" / commit / name
        return path if path.is_file() else None

    def _downloaded(self, name: str) -> Path:
        from huggingface_hub import hf_hub_download

        print(f"Downloading {name} of {self.model} (only once)", file=sys.stderr)
        try:
            return Path(hf_hub_download(self.model, name, revision=self.revision))
        except Exception as error:
            raise ModelError(f"cannot download {name} of {self.model}: {error}") from error
