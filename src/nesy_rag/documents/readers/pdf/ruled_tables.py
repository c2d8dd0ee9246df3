"""Tables whose cells are boxed in by rules, which say exactly what belongs together."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from nesy_rag.documents.labels import label_of
from nesy_rag.documents.readers.grids import Cell
from nesy_rag.documents.readers.pdf.hyphens import Joiner
from nesy_rag.documents.readers.pdf.runs import Box, Run, joined, rows_of

_THICKEST_RULE = 3.5
_TOUCHING = 6.0
_LONGEST_LONE_CELL = 400

_Cells = dict[Box, list[Run]]


def with_tables_gathered(runs: list[Run], rules: list[Box], join: Joiner) -> list[Run]:
    """`runs`, where one run that holds the cells stands for all those of a table."""
    upright = [rule for rule in rules if rule.width < _THICKEST_RULE < rule.height]
    level = [rule for rule in rules if rule.height < _THICKEST_RULE < rule.width]
    cells: _Cells = defaultdict(list)
    for run in runs if upright and level else []:
        if box := _box_around(run, upright, level):
            cells[box].append(run)
    tables = [table for table in _touching(cells) if _is_table(table)]
    taken = {id(run) for table in tables for inside in table.values() for run in inside}
    return [run for run in runs if id(run) not in taken] + [_as_run(t, join) for t in tables]


def _box_around(run: Run, upright: list[Box], level: list[Box]) -> Box | None:
    x, y = (run.left + run.right) / 2, run.baseline - run.size / 3
    beside = [rule for rule in upright if rule.top - 1 < y < rule.bottom + 1]
    left = max((rule for rule in beside if rule.left < x), default=None)
    right = min((rule for rule in beside if rule.left > x), default=None)
    if not left or not right:
        return None
    # A page break leaves a cell without a rule above or below it.
    across = [rule.top for rule in level if rule.left - 1 < x < rule.right + 1]
    top = max([left.top, *(edge for edge in across if edge < y)])
    bottom = min([left.bottom, *(edge for edge in across if edge > y)])
    return Box(left.left, right.left, top, bottom)


def _touching(cells: _Cells) -> Iterator[_Cells]:
    table: _Cells = {}
    bottom = 0.0
    for box in sorted(cells, key=lambda box: box.top):
        if table and box.top > bottom + _TOUCHING:
            yield table
            table = {}
        bottom = max(bottom, box.bottom) if table else box.bottom
        table[box] = cells[box]
    if table:
        yield table


def _is_table(table: _Cells) -> bool:
    """Not a frame around text, nor columns with rules between them but none between rows."""
    if len(_edges([box.left for box in table])) < 2:
        return False
    if len(_edges([box.top for box in table])) > 2:
        return True
    return all(
        sum(len(run.text) for run in runs) <= _LONGEST_LONE_CELL
        and sum(not row[0].text[0].islower() for row in rows_of(runs)) < 3
        for runs in table.values()
    )


def _edges(positions: list[float]) -> list[float]:
    edges: list[float] = []
    for position in sorted(positions):
        if not edges or position > edges[-1] + _TOUCHING:
            edges.append(position)
    return edges


def _covered(edges: list[float], start: float, end: float) -> list[int]:
    found = [i for i, edge in enumerate(edges) if start - _TOUCHING <= edge < end - _TOUCHING]
    return found or [max(i for i, edge in enumerate(edges) if edge <= start)]


def _as_run(table: _Cells, join: Joiner) -> Run:
    lefts, tops = _edges([box.left for box in table]), _edges([box.top for box in table])
    grid: list[dict[int, Cell]] = [{} for _ in tops]
    for box, runs in table.items():
        columns = _covered(lefts, box.left, box.right)
        for row in _covered(tops, box.top, box.bottom):
            shared = grid[row].get(columns[0], Cell("")).text
            grid[row][columns[0]] = Cell(join(shared, _text(runs, join)), len(columns))
    first = next(iter(table.values()))[0]
    return replace(
        first,
        left=lefts[0],
        right=max(box.right for box in table),
        baseline=tops[0] + first.size,
        cells=tuple(tuple(_with_blanks(row, len(lefts))) for row in grid),
    )


def _with_blanks(row: dict[int, Cell], width: int) -> Iterator[Cell]:
    column = 0
    while column < width:
        cell = row.get(column, Cell(""))
        room = min((other for other in row if other > column), default=width) - column
        cell = replace(cell, columns=min(cell.columns, room))
        yield cell
        column += cell.columns


def _text(runs: list[Run], join: Joiner) -> str:
    text = ""
    for line in (joined(row).text for row in rows_of(runs)):
        label = label_of(line)
        if label and not label.text and (item := line[label.width :].strip()):
            text += ";" * text[-1:].isalnum()
            line = item
        text = join(text, line)
    return text
