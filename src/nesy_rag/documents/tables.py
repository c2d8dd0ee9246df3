"""Tables in text: columns parted by pipes, by tabs or by runs of spaces."""

import re
from dataclasses import dataclass

from nesy_rag.documents.inline import prose_of
from nesy_rag.documents.lines import Line, line_at
from nesy_rag.documents.model import Prose, Table

_PIPE = re.compile(r"(?<!\\)\|")
_GAP = re.compile(r"(?<=\S)(?: *+\t\s*+| {3,}+)")
_BORDER = re.compile(r"[|+: \t]*+[-=][-=|+: \t]*+")
_LONGEST_ALIGNED_CELL = 60

_Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class FoundTable:
    table: Table
    start: int
    """Past the start of its first line if the header is glued to the end of a paragraph."""
    next_line: int


def table_at(text: str, lines: list[Line], index: int) -> FoundTable | None:
    first, second = lines[index], line_at(lines, index + 1)
    if "|" in first.text:
        separator = _PIPE
    elif ("\t" in first.text or "   " in first.text) and not first.label:
        separator = _GAP
    else:
        return None
    header, start = _cells(first, separator), first.start
    ruled = is_border(second)
    if ruled and separator is _PIPE and first.text[0] != "|":
        glued = len(header) - len(_cells(second, _PIPE))
        if glued > 0 and "|" in second.text:
            header, start = header[glued:], header[glued][0] - 1
    elif not ruled and not _is_like(header, second, separator):
        return None
    rows = []
    index += 1
    while separator.search((line := line_at(lines, index)).text) or is_border(line):
        if not is_border(line):
            rows.append(_row(text, _cells(line, separator), len(header)))
        index += 1
    return FoundTable(Table(_row(text, header, 0), tuple(rows)), start, index)


def is_border(line: Line) -> bool:
    return len(line.text) > 2 and _BORDER.fullmatch(line.text) is not None


def _is_like(header: list[_Span], line: Line, separator: re.Pattern[str]) -> bool:
    """Whether `line` is a row under `header`, though no rule says so."""
    cells = _cells(line, separator)
    if len(cells) != len(header) or len(cells) < 2 or line.label:
        return False
    return separator is _PIPE or all(b - a <= _LONGEST_ALIGNED_CELL for a, b in header + cells)


def _cells(line: Line, separator: re.Pattern[str]) -> list[_Span]:
    edges = [0, *(edge for gap in separator.finditer(line.text) for edge in gap.span())]
    spans = zip(edges[::2], [*edges[1::2], len(line.text)], strict=True)
    outside = ((0, 0), (len(line.text), len(line.text)))
    return [(line.start + a, line.start + b) for a, b in spans if (a, b) not in outside]


def _row(text: str, cells: list[_Span], width: int) -> tuple[Prose, ...]:
    padding = [Prose("", ())] * (min(width, 2 * len(cells) + 8) - len(cells))
    return (*(prose_of(text, *cell) for cell in cells), *padding)
