"""A document, its chunks, and the structure inside a chunk."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    text: str
    """What offsets count in: a Markdown or plain file's own text, or Markdown made of any other."""
    page_starts: tuple[int, ...] = ()
    """The offset at which each page begins, for a format that has pages."""

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.page_starts, offset) or None


@dataclass(frozen=True, slots=True)
class Chunk:
    """A slice of a document within one section. A section's first chunk holds its heading line."""

    text: str
    start: int
    headings: tuple[str, ...]
    """In plain text, outermost first, from the document's title down to the chunk's own heading."""


@dataclass(frozen=True, slots=True)
class Prose:
    """Words without markup, on one line and with straight quotes, that remember their source."""

    text: str
    offsets: tuple[int, ...]
    """For each character of `text`, its index in the source."""

    def source_span(self, start: int = 0, end: int | None = None) -> tuple[int, int]:
        """Where the non-empty `text[start:end]` stands in the source."""
        offsets = self.offsets[start:end]
        return offsets[0], offsets[-1] + 1


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    prose: Prose


@dataclass(frozen=True, slots=True)
class Paragraph:
    prose: Prose


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    """"1.", "(a)", or empty for a bullet."""
    prose: Prose
    blocks: tuple["Block", ...]
    """What is nested under it."""


@dataclass(frozen=True, slots=True)
class ItemList:
    items: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class Table:
    header: tuple[Prose, ...]
    rows: tuple[tuple[Prose, ...], ...]


Block: TypeAlias = Heading | Paragraph | ItemList | Table
