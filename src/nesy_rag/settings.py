"""What a user can choose, in code or in a TOML file."""

import tomllib
from pathlib import Path
from typing import Self

from pydantic import Field, ValidationError

from nesy_rag.core.errors import SettingsError
from nesy_rag.core.results import Frozen
from nesy_rag.core.validation import problems_in
from nesy_rag.models.chat import ChatSettings
from nesy_rag.models.settings import EmbedderSettings
from nesy_rag.retrieval.indexing import ClaimForm


class Settings(Frozen):
    k: int = Field(default=10, ge=1)
    """How many claims a query is composed from."""
    approved_only: bool = False
    """Leave an outcome undecided while any of its rules is a draft."""
    chat: ChatSettings | None = None
    """The language model. With none, no text leaves the machine."""
    chunk_embedder: EmbedderSettings | None = None
    claim_embedder: EmbedderSettings | None = None
    claim_form: ClaimForm | None = None
    """What is embedded of a claim. Where these three are not set, the store's own apply."""

    @classmethod
    def from_file(cls, file: str | Path) -> Self:
        try:
            return cls().but(**tomllib.loads(Path(file).read_text(encoding="utf-8-sig")))
        except (OSError, UnicodeDecodeError, tomllib.TOMLDecodeError, SettingsError) as error:
            raise SettingsError(f"{file}: {getattr(error, 'strerror', error)}") from error

    def but(self, /, **overrides: object) -> Self:
        """These settings under the overrides. A table is merged, and None is no override."""
        try:
            return self.model_validate(_merged(self.model_dump(exclude_unset=True), overrides))
        except ValidationError as error:
            raise SettingsError(problems_in(error)) from None


def _merged(chosen: dict[str, object], overrides: dict[str, object]) -> dict[str, object]:
    merged = dict(chosen)
    for key, value in overrides.items():
        if isinstance(value, dict):
            table = chosen.get(key)
            value = _merged(table if isinstance(table, dict) else {}, value) or None
        if value is not None:
            merged[key] = value
    return merged
