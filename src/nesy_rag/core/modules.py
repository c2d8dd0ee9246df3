"""A module as the checker accepted it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from nesy_rag.core.diagnostics import Diagnostic
from nesy_rag.core.values import FactType

Role: TypeAlias = Literal["grants", "requires", "excludes", "defines"]


@dataclass(frozen=True, slots=True)
class Quote:
    """Cited words. Offsets count within a chunk, so a chunk can move in its document."""

    chunk: int
    """An index into the chunk texts that the module was checked against."""
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class DynamicFact:
    module: str
    name: str
    type: FactType
    question: str
    quotes: tuple[Quote, ...]
    verbatim: bool = False
    """Declared with `:- verbatim(Name).`: not understood, so asked in the source's words."""

    @property
    def id(self) -> str:
        return f"{self.module}:{self.name}"


@dataclass(frozen=True, slots=True)
class Claim:
    module: str
    name: str
    role: Role
    outcome: str
    """The outcome, stated positively: "You can take paid parental leave"."""
    quotes: tuple[Quote, ...]
    prolog: str
    """The text of its clauses."""

    @property
    def id(self) -> str:
        return f"{self.module}:{self.name}"


@dataclass(frozen=True, slots=True)
class Module:
    name: str
    source: str
    """The argument of `source/1`."""
    text: str
    facts: tuple[DynamicFact, ...]
    claims: tuple[Claim, ...]
    quotes: tuple[Quote, ...]
    """Every citation, in the order of the text."""
    uses: tuple[str, ...]
    """The claims of other modules that it calls, as `module:claim`."""
    warnings: tuple[Diagnostic, ...]
