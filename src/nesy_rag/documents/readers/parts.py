"""What a reader finds in a file, before it is written as Markdown."""

from dataclasses import dataclass
from typing import TypeAlias

PAGE_BREAK = "\f"
"""Stands in a part's text wherever a page begins, the first page included."""

INDENT = 36.0
"""One level of nesting, in points."""


@dataclass(frozen=True, slots=True)
class Title:
    level: int
    text: str


@dataclass(frozen=True, slots=True)
class Text:
    """A paragraph, or an item if it has a label or begins with a typed one."""

    text: str
    indent: float = 0
    label: str = ""


@dataclass(frozen=True, slots=True)
class Grid:
    rows: list[list[str]]
    """The header first."""


@dataclass(frozen=True, slots=True)
class Omission:
    """Something in the file that could not be read, of which the user is warned."""

    warning: str


Part: TypeAlias = Title | Text | Grid
