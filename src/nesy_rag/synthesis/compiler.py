"""What a compiler is given, and what it returns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from nesy_rag.core.modules import Module


@dataclass(frozen=True, slots=True)
class Reference:
    """A defined term or a numbered section, and the `defines` claim that stands for it."""

    words: str
    module: str
    claim: str


@dataclass(frozen=True, slots=True)
class Assignment:
    """All that one module depends on: a chunk is compiled again only when this changes."""

    module: str
    source: str
    text: str
    headings: tuple[str, ...]
    uses: tuple[Reference, ...] = ()
    """What the chunk mentions that another chunk of the document defines."""
    defines: tuple[Reference, ...] = ()
    """The `defines` claims that this module must have, since other chunks call them."""
    outcome: str = ""
    """The outcome whose conditions another chunk on the same topic gives, if one does."""
    is_retrieved: bool = False
    """An outside retriever gave it as an answer, so it counts even where it states no rule."""


@dataclass(frozen=True, slots=True)
class Compiled:
    assignment: Assignment
    module: Module
    """Already checked. It has no claims where the chunk holds no rule."""
    author: str
    """What wrote it: "built-in" or "ollama:NAME"."""
    problem: str | None = None
    """Why the chunk was not compiled, or was kept as quoted questions."""


class Compiler(Protocol):
    @property
    def name(self) -> str: ...

    def compile(self, assignments: Sequence[Assignment]) -> Iterator[Compiled]:
        """One result for each assignment of one document, in any order."""
        ...
