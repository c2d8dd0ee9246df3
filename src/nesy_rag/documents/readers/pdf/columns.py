"""Put a page's text in reading order, column by column."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from nesy_rag.documents.readers.pdf.runs import Run, rows_of

_MOST_GUTTERS_TRIED = 6
_MOST_COLUMNS = 4


def columns_of(runs: list[Run], depth: int = 0) -> Iterator[tuple[float, list[Run]]]:
    """Each column, with how far right it stands of the first column beside it."""
    if not runs:
        return
    for gutter in _gutters(runs) if depth < _MOST_COLUMNS else []:
        pieces = list(_split_at(runs, gutter))
        if len(pieces) > 1:
            for shift, piece in pieces:
                for inner_shift, column in columns_of(piece, depth + 1):
                    yield shift + inner_shift, column
            return
    yield 0, runs


def _gutters(runs: list[Run]) -> list[float]:
    """Just left of where many lines start, away from the margins; the clearest first."""
    left, right = min(run.left for run in runs), max(run.right for run in runs)
    inner = (run for run in runs if 0.2 < (run.left - left) / (right - left + 1) < 0.8)
    starts = Counter(round(run.left) for run in inner)
    gutters = [start - 2.0 for start, _ in starts.most_common(_MOST_GUTTERS_TRIED)]
    return sorted(gutters, key=lambda x: (sum(run.left < x < run.right for run in runs), x))


def _split_at(runs: list[Run], gutter: float) -> Iterator[tuple[float, list[Run]]]:
    whole: list[Run] = []
    for crosses, rows in groupby(
        rows_of(runs), key=lambda row: any(run.left < gutter < run.right for run in row)
    ):
        band = [run for row in rows for run in row]
        right = [run for run in band if run.left >= gutter]
        if crosses or not right:
            whole += band
            continue
        last, lowest = max(run.order for run in right), max(run.baseline for run in right)
        left = [run for run in band if run.left < gutter]
        after = [run for run in left if run.order > last and run.baseline > lowest + 2 * run.size]
        if len(after) > 3:
            after = []
        left = [run for run in left if run not in after]
        if not _are_columns(left, right):
            whole += band
            continue
        if whole:
            yield 0, whole
        yield 0, left
        yield min(run.left for run in right) - min(run.left for run in left), right
        whole = after
    if whole:
        yield 0, whole


def _are_columns(left: list[Run], right: list[Run]) -> bool:
    """As opposed to a table, which is drawn a row at a time and does not wrap as prose does."""
    if len(left) < 2:
        return False
    drawn = sorted([(run.order, 0) for run in left] + [(run.order, 1) for run in right])
    crossings = sum(a[1] != b[1] for a, b in pairwise(drawn))
    if crossings <= 2:
        starts_level = right[0].baseline < left[0].baseline + 2 * left[0].size
        is_prose = sum(len(run.text.split()) >= 4 for run in left) >= 2
        return is_prose and (len(right) > 3 or (starts_level and len(left) > 3))
    shorter = min(len(left), len(right))
    widths = sorted(map(_width, (left, right)))
    by_line_or_frame = crossings >= 1.5 * shorter or crossings <= shorter / 5
    alike = shorter >= 4 and widths[0] > 0.7 * widths[1]
    return alike and by_line_or_frame and _wraps(left) and _wraps(right)


def _width(runs: list[Run]) -> float:
    return max(run.right for run in runs) - min(run.left for run in runs)


def _wraps(runs: list[Run]) -> bool:
    carried_on = sum(run.text[0].islower() and len(run.text.split()) >= 3 for run in runs)
    return carried_on >= len(runs) / 4
