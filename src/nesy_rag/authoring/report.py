"""What `add` did."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from nesy_rag.core.errors import NesyError


@dataclass(frozen=True, slots=True)
class Added:
    document: str
    status: Literal["added", "updated", "unchanged"]
    chunks: int
    compiled: int
    """How many of the chunks had to be compiled."""
    claims: int


@dataclass(slots=True)
class AddReport:
    documents: list[Added] = field(default_factory=list)
    edits: list[str] = field(default_factory=list)
    """The modules taken from people's own files."""
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    """The documents that wait for the replies of a batch."""
    requests: dict[Path, int] = field(default_factory=dict)
    """The batch files that were written, with how many requests each holds."""

    def extend(self, other: "AddReport") -> None:
        self.documents += other.documents
        self.warnings += other.warnings
        self.errors += other.errors
        self.waiting += other.waiting


class WaitingError(NesyError):
    """The document that it names cannot be compiled until a batch comes back."""


class AddError(NesyError):
    """Some files were refused. `report` says which, and what was added all the same."""

    def __init__(self, report: AddReport) -> None:
        super().__init__("\n".join(report.errors))
        self.report = report


Progress: TypeAlias = Callable[[str, float, int], None]
"""Called with the document in hand, how many files are done (in part), and how many there are."""


def unshown(_document: str, _done: float, _total: int) -> None:
    """The progress that nobody watches."""
