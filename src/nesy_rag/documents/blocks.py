"""Markdown or plain text → blocks with exact offsets.

Policies break CommonMark's rules wherever a person typed them: "(a)" and "•" begin items, and an
indented line is never code. So the lines are read here, as a person would read them.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from nesy_rag.documents import headings
from nesy_rag.documents.cues import cue_words
from nesy_rag.documents.inline import prose_of
from nesy_rag.documents.labels import NARROWEST_WRAP, Label, begins_item, label_of
from nesy_rag.documents.lines import Line, line_at, lines_of, next_with_text
from nesy_rag.documents.masking import masked
from nesy_rag.documents.model import Block, Heading, ItemList, Paragraph, Table
from nesy_rag.documents.nesting import Nesting
from nesy_rag.documents.tables import FoundTable, is_border, table_at

_FENCE = re.compile(r"(```|~~~)[`~]*+ ?[\w+-]*")


@dataclass(frozen=True, slots=True)
class Placed:
    """A top-level block and the source that it takes up, markup included."""

    block: Block
    starts: list[int]
    """Where it begins; for a list, where each item does."""
    end: int


# Naming, indexing and compiling a chunk each read its blocks.
@lru_cache(maxsize=256)
def blocks_of(text: str) -> tuple[Block, ...]:
    return tuple(placed.block for placed in placed_blocks(text))


def placed_blocks(text: str) -> list[Placed]:
    return _Parser(masked(text)).parse()


def plain_text(text: str) -> str:
    """The words without markup, a line for each heading, paragraph, item and row."""
    return "\n".join(_plain_lines(blocks_of(text)))


def _plain_lines(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, ItemList):
            for item in block.items:
                yield f"{item.label} {item.prose.text}".strip()
                yield from _plain_lines(item.blocks)
        elif isinstance(block, Table):
            for row in (block.header, *block.rows):
                yield " | ".join(cell.text for cell in row)
        else:
            yield block.prose.text


class _Parser:
    """Each `_read_…` takes the index of a block's first line and returns the one after its last."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._lines = lines_of(text)
        self._guesses_headings = not headings.has_marked_sections(self._lines)
        self._nesting = Nesting()
        self._starts: list[list[int]] = []
        self._ends: list[int] = []

    def parse(self) -> list[Placed]:
        index = 0
        while index < len(self._lines):
            line = self._lines[index]
            is_gap = not line.text or (line.is_rule and not _FENCE.match(line.text))
            index = index + 1 if is_gap or is_border(line) else self._read_block(index)
        return list(map(Placed, self._nesting.finish(), self._starts, self._ends))

    def _read_block(self, index: int) -> int:
        line, below = self._lines[index], line_at(self._lines, index + 1)
        if _FENCE.fullmatch(line.text):
            return self._read_fenced(index)
        if heading := headings.marked_heading(self._text, line):
            self._add(heading, line, line.end)
            return index + 1
        found = table_at(self._text, self._lines, index)
        if found and found.start == line.start:
            return self._add_table(found, line)
        if heading := headings.underlined_heading(self._text, line, below):
            self._add(heading, line, below.end)
            return index + 2
        if not found and (heading := self._suggested_heading(index)):
            self._add(heading, line, line.end)
            return index + 1
        return self._read_prose(index, found)

    def _suggested_heading(self, index: int) -> Heading | None:
        line = self._lines[index]
        if not self._guesses_headings or (self._nesting.depth and line.indent):
            return None
        if line.label and self._nesting.follows_title_item(line.label):
            return None
        return headings.suggested_heading(self._text, self._lines, index)

    def _read_fenced(self, index: int) -> int:
        opening = self._lines[index]
        last = index + 1
        while last < len(self._lines) and not self._lines[last].text.startswith(opening.text[:3]):
            last += 1
        if last == len(self._lines):
            return index + 1
        closing = self._lines[last]
        prose = prose_of(self._text, opening.end, closing.start)
        self._add(Paragraph(prose), opening, closing.start + len(closing.text.split()[0]))
        return last + 1

    def _read_prose(self, index: int, table: FoundTable | None) -> int:
        """A paragraph or an item, and any table whose header is glued to its last line."""
        first, last = self._lines[index], index
        while not table and self._wraps(first, last):
            table = table_at(self._text, self._lines, last + 1)
            if table and table.start == self._lines[last + 1].start:
                table = None
                break
            last += 1
        if first.label and not table:
            last = self._with_connective(last)
        end = table.start if table else self._lines[last].end
        if first.label:
            self._add_item(index, first.label, end)
        else:
            self._add(Paragraph(prose_of(self._text, first.start, end)), first, end)
        return self._add_table(table, first) if table else last + 1

    def _wraps(self, first: Line, index: int) -> bool:
        """Whether the line after `index` carries on the block that began at `first`."""
        line, below = self._lines[index], line_at(self._lines, index + 1)
        if not below.text or below.is_rule or is_border(below) or _FENCE.fullmatch(below.text):
            return False
        if headings.marked_heading(self._text, below):
            return False
        if below.label:
            follows = first.label is not None and below.label.could_follow(first.label)
            expected = follows or self._nesting.expects(below.label)
            return not begins_item(below.label, line.text, expected=expected)
        if not first.label or below.indent > first.indent or not below.text[0].isupper():
            return True
        # Back at the margin with a capital: a new paragraph, unless the item had filled its line.
        bare_label = len(line.text) == first.label.width
        return bare_label or (len(line.text) >= NARROWEST_WRAP and not below.ends_with(":"))

    def _with_connective(self, index: int) -> int:
        """Take in an "or" that stands alone between this item and the next."""
        after = next_with_text(self._lines, index)
        word = line_at(self._lines, after).text.strip("*_, ").lower()
        if word not in cue_words("connectives"):
            return index
        return after if line_at(self._lines, next_with_text(self._lines, after)).label else index

    def _add_item(self, index: int, label: Label, end: int) -> None:
        line = self._lines[index]
        rest = line.text[label.width :].lstrip()
        # "- (a) …" is one item, and its label is the letter.
        if not label.text and (inner := label_of(rest)) and inner.text:
            label, rest = inner, rest[inner.width :]
        prose = prose_of(self._text, min(end, line.end - len(rest)), end)
        after_blank = not line_at(self._lines, index - 1).text
        self._nesting.add_item(label, prose, line.indent, after_blank=after_blank)
        self._place(line.margin, end, begins_part=self._nesting.depth == 1)

    def _add_table(self, found: FoundTable, first: Line) -> int:
        self._nesting.add_block(found.table, first.indent)
        start = first.margin if found.start == first.start else found.start
        self._place(start, self._lines[found.next_line - 1].end)
        return found.next_line

    def _add(self, block: Heading | Paragraph, first: Line, end: int) -> None:
        if block.prose.text:
            self._nesting.add_block(block, first.indent if isinstance(block, Paragraph) else 0)
            self._place(first.margin, end)

    def _place(self, start: int, end: int, *, begins_part: bool = False) -> None:
        if self._nesting.top_level_count > len(self._starts):
            self._starts.append([start])
            self._ends.append(end)
        elif begins_part:
            self._starts[-1].append(start)
        self._ends[-1] = end
