"""Find the tables among a column's rows, by the gaps that run down through them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from nesy_rag.documents.labels import label_of
from nesy_rag.documents.readers.grids import table_parts
from nesy_rag.documents.readers.parts import Grid
from nesy_rag.documents.readers.pdf.hyphens import Joiner
from nesy_rag.documents.readers.pdf.runs import Row, Run, joined, rows_of, with_label_attached

_WRAP = 1.45
"""Lines of one cell are at most this many times their type size apart."""
_FARTHEST_ROW = 4.0
_TALLEST_CELL = 12

_Span = tuple[float, float]


def tables_and_lines(runs: list[Run], join: Joiner, *, open_width: int) -> Iterator[Grid | Run]:
    """`open_width` is that of a table which the page before left off, or 0."""
    in_order = sorted(runs, key=lambda run: run.baseline)
    for are_ruled, group in groupby(in_order, key=lambda run: bool(run.cells)):
        if not are_ruled:
            yield from _unruled(list(map(with_label_attached, rows_of(group))), join, open_width)
            continue
        for run in group:
            for part in table_parts(run.cells, header_rows=0):
                yield part if isinstance(part, Grid) else replace(run, text=part.text, cells=())
        open_width = 0


def _unruled(rows: list[Row], join: Joiner, open_width: int) -> Iterator[Grid | Run]:
    done = index = 0
    while index < len(rows):
        end = _table_end(rows, index) if len(rows[index]) > 1 else index + 1
        if sum(len(row) > 1 for row in rows[index:end]) > 1:
            columns = _columns(rows[index:end])
        elif last_row := _last_row_of_table(rows, index, open_width):
            end, columns = last_row
        else:
            index += 1
            continue
        while index > done and _heads(rows[index - 1], rows[index], columns):
            index -= 1
        yield from map(joined, rows[done:index])
        yield Grid(_cells([run for row in rows[index:end] for run in row], columns, join))
        done = index = end
    yield from map(joined, rows[done:])


def _last_row_of_table(rows: list[Row], index: int, width: int) -> tuple[int, list[_Span]] | None:
    """The end and the columns of a single row that a page break has cut off from its table."""
    if len(rows[index]) < 2 or index >= _TALLEST_CELL:
        return None
    first_cell = rows[index][0]
    if any(row[0].left < first_cell.right for row in rows[:index]):
        return None
    end = _table_end(rows, index)
    columns = _merged([_span(run) for row in rows[:end] for run in row])
    return (end, columns) if len(columns) == width else None


def _table_end(rows: list[Row], start: int) -> int:
    end, last_full = start + 1, rows[start]
    for index in range(start + 1, len(rows)):
        row, above = rows[index], rows[index - 1]
        if row[0].baseline - above[0].baseline > _FARTHEST_ROW * row[0].size:
            break
        if len(row) > 1:
            if len(_merged([_span(run) for run in row + last_full])) < 2:
                break
            end, last_full = index + 1, row
        elif sum(_overlap(_span(row[0]), _span(run)) > 0 for run in last_full) > 1:
            break
        elif end == index and _finishes_cell(row[0], above, last_full):
            end = index + 1
        elif row[0].size > above[0].size + 0.5 or row[0].text.endswith((":", ".")):
            break
    return end


def _finishes_cell(run: Run, above: Row, last_full: Row) -> bool:
    drawn_with_row = run.order < last_full[-1].order
    in_later_column = run.left > last_full[0].right
    wraps = _is_near(run, above) and (in_later_column or run.text[0].islower())
    return drawn_with_row or wraps


def _heads(row: Row, below: Row, columns: list[_Span]) -> bool:
    """Whether `row` is an upper line of header cells that are of unequal height."""
    if any(sum(_overlap(_span(run), column) > 0 for column in columns) > 1 for run in row):
        return False
    last = row[-1]
    if last.text.endswith((":", ".")) or last.size > below[0].size + 0.5:
        return False
    in_later_column = (
        last.left > columns[0][1] and below[0].baseline - last.baseline < 3 * last.size
    )
    return in_later_column or (_is_near(last, below) and last.bold == below[0].bold)


def _is_near(run: Run, row: Row) -> bool:
    return min(abs(run.baseline - other.baseline) for other in row) <= _WRAP * run.size


def _span(run: Run) -> _Span:
    return run.left, run.right


def _overlap(one: _Span, other: _Span) -> float:
    """Negative for spans that lie apart."""
    return min(one[1], other[1]) - max(one[0], other[0])


def _merged(spans: list[_Span]) -> list[_Span]:
    merged: list[_Span] = []
    for left, right in sorted(spans):
        if merged and left <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(right, merged[-1][1])
        else:
            merged.append((left, right))
    return merged


def _columns(rows: list[Row]) -> list[_Span]:
    """The fullest rows show the columns: in the others, cells are merged or missing."""
    counts = Counter(len(row) for row in rows if len(row) > 1)
    fullest = max((width for width, count in counts.items() if count > 1), default=min(counts))
    spans = [_span(run) for row in rows if len(row) >= fullest for run in row]
    columns = _merged(spans)
    if len(columns) > fullest:
        # A header at the left of its column may stand clear of the numbers at the right.
        full = [row for row in rows if len(row) == fullest]
        by_place = [
            (min(run.left for run in runs), max(run.right for run in runs))
            for runs in zip(*full, strict=True)
        ]
        if len(_merged(by_place)) == fullest and max(counts) == fullest:
            return by_place
    return columns


def _cells(runs: list[Run], columns: list[_Span], join: Joiner) -> list[list[str]]:
    def column_of(run: Run) -> int:
        overlaps = [_overlap(_span(run), column) for column in columns]
        return next((i for i, x in enumerate(overlaps) if x > 0), overlaps.index(max(overlaps)))

    placed = [(column_of(run), run) for run in runs]
    drawn = sorted(placed, key=lambda pair: pair[1].order)
    # A table drawn a cell at a time shows by that order which lines are one cell.
    is_one_row = sum(column == 0 for column, _ in placed) == 1
    if is_one_row or any(a[0] > b[0] for a, b in pairwise(drawn)):
        placed = drawn
    rows: list[list[str]] = []
    for index, (column, run) in enumerate(placed):
        if index == 0 or _starts_row(placed[index - 1], column, run, rows[-1]):
            rows.append([""] * len(columns))
        rows[-1][column] = join(rows[-1][column], run.text)
    return rows


def _starts_row(before: tuple[int, Run], column: int, run: Run, row: list[str]) -> bool:
    drop = run.baseline - before[1].baseline
    wraps = drop <= _WRAP * run.size
    if column > before[0]:
        return False
    if column == before[0]:
        return not wraps and not run.text[0].islower() and not label_of(run.text)
    # Drawn a line at a time, a cell's second line follows the last cell of the first.
    return not (wraps and run.text[0].islower() and not row[column][:1].islower())
