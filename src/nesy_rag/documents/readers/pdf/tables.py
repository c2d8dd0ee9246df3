"""Find the tables among a column's rows, by the gaps that run down through them."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from nesy_rag.documents.labels import label_of
from nesy_rag.documents.readers.parts import Grid
from nesy_rag.documents.readers.pdf.hyphens import Joiner
from nesy_rag.documents.readers.pdf.runs import Row, Run, joined

_WRAP = 1.45
"""Lines of one cell are at most this many times their type size apart."""
_FARTHEST_ROW = 4.0

_Span = tuple[float, float]


def tables_and_lines(rows: list[Row], join: Joiner, *, open_width: int) -> Iterator[Grid | Run]:
    """`open_width` is that of a table which the page before left off, or 0."""
    done = index = 0
    while index < len(rows):
        end = _table_end(rows, index) if len(rows[index]) > 1 else index + 1
        carries_on = index == 0 and len(rows[0]) == open_width
        if sum(len(row) > 1 for row in rows[index:end]) < 2 and not carries_on:
            index += 1
            continue
        columns = _columns(rows[index:end])
        while index > done and _wraps_in_cell(rows[index - 1], rows[index], columns):
            index -= 1
        yield from map(joined, rows[done:index])
        yield Grid(_cells([run for row in rows[index:end] for run in row], columns, join))
        done = index = end
    yield from map(joined, rows[done:])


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
        elif end == index and _wraps_in_cell(row, above, list(map(_span, last_full))):
            end = index + 1
        elif row[0].size > above[0].size + 0.5 or row[0].text.endswith((":", ".")):
            break
    return end


def _wraps_in_cell(row: Row, neighbour: Row, columns: list[_Span]) -> bool:
    run = row[0]
    within_one = sum(_overlap(_span(run), column) > 0 for column in columns) == 1
    near = min(abs(run.baseline - other.baseline) for other in neighbour) <= _WRAP * run.size
    same_type = any(other.size == run.size and other.bold == run.bold for other in neighbour)
    leads_in = run.baseline < neighbour[0].baseline and run.text.endswith((":", "."))
    return len(row) == 1 and within_one and near and same_type and not leads_in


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
    if any(a[0] > b[0] for a, b in pairwise(drawn)):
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
