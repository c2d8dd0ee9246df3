"""A table with merged cells → one header and rows that can each be read alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nesy_rag.documents.readers.parts import PAGE_BREAK, Grid, Part, Text

_WIDEST_SPAN = 64


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    columns: int = 1
    rows: int = 1


def table_parts(cells: Sequence[Sequence[Cell]], header_rows: int) -> Iterator[Part]:
    rows = [row for row in cells if row]
    while len(rows) > 1 and len(rows[0]) == 1 and rows[0][0].columns > 1:
        yield Text(rows.pop(0)[0].text)
        header_rows -= 1
    if not rows:
        return
    header_rows = _header_height(rows, header_rows)
    spread = list(_spread(rows, header_rows))
    header = [
        " ".join(dict.fromkeys(row[column] for row in spread[:header_rows] if column < len(row)))
        for column in range(max(map(len, spread[:header_rows])))
    ]
    yield Grid([header, *spread[header_rows:]])


def cell_text(parts: Sequence[Part]) -> str:
    """A cell is one line, so the items of a list in it are parted by semicolons."""
    pieces: list[str] = []
    for part in parts:
        if isinstance(part, Grid):
            words = "; ".join(", ".join(row) for row in part.rows)
        else:
            words = part.text.strip(" ")
        if not words:
            continue
        label = part.label if isinstance(part, Text) else ""
        unmarked = bool(pieces) and (pieces[-1][-1].isalnum() or pieces[-1][-1] == ")")
        if unmarked and (label or len(parts) > 2):
            pieces[-1] += ";"
        pieces.append(words if label in ("", "-") else f"{label} {words}")
    return " ".join(pieces)


def _header_height(rows: list[Sequence[Cell]], marked: int) -> int:
    """A header has further rows only where one of its cells heads several columns."""
    if len(rows) < 3 or all(cell.columns == 1 for cell in rows[0]):
        return 1
    corner_is_merged = rows[0][0].columns == 1 and rows[1][0].text in ("", rows[0][0].text)
    return min(len(rows) - 1, max(marked, 1 + corner_is_merged, *(cell.rows for cell in rows[0])))


def _spread(rows: list[Sequence[Cell]], header_rows: int) -> Iterator[list[str]]:
    """Repeat a merged cell wherever it applies; a row that is one remark is said once."""
    hanging: dict[int, tuple[str, int]] = {}
    for number, cells in enumerate(rows):
        texts: list[str] = []
        for cell in (*cells, None):
            while (above := hanging.get(len(texts))) and number < above[1]:
                texts.append(above[0])
            if cell is None:
                break
            again = cell.text.replace(PAGE_BREAK, "")
            repeats = number < header_rows or bool(texts)
            for column in range(min(cell.columns, _WIDEST_SPAN)):
                beside = again if repeats else ""
                hanging[len(texts)] = (beside if column else again), number + cell.rows
                texts.append(beside if column else cell.text)
        yield texts
