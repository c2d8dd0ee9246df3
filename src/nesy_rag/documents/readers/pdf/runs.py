"""Text as it lies on a page. Lengths are in points, and `baseline` grows down the page."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from nesy_rag.documents.labels import label_of
from nesy_rag.documents.readers.grids import Cell


class Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


@dataclass(frozen=True, slots=True)
class Run:
    """Words on one line with no wide gap between them."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    order: int
    """Its place in the order of drawing, which most programs make the order of reading."""
    cells: tuple[tuple[Cell, ...], ...] = ()
    """The rows of a ruled table, if the run stands for one."""

    @property
    def width(self) -> float:
        return self.right - self.left


Row: TypeAlias = list[Run]
"""The runs that share a line, from left to right."""


@dataclass(frozen=True, slots=True)
class Page:
    runs: list[Run]
    height: float
    rules: list[Box]


def is_unspaced(character: str) -> bool:
    """Whether it is of a script, such as Japanese, that puts no spaces between words."""
    return "\u3001" <= character <= "\u9fff" or "\uff00" <= character <= "\uffef"


def rows_of(runs: Iterable[Run]) -> list[Row]:
    rows: list[Row] = []
    for run in sorted(runs, key=lambda run: run.baseline):
        if rows and run.baseline - rows[-1][0].baseline < 0.7 * min(run.size, rows[-1][0].size):
            rows[-1].append(run)
        else:
            rows.append([run])
    return [sorted(row, key=lambda run: run.left) for row in rows]


def joined(runs: Sequence[Run]) -> Run:
    main = max(runs, key=lambda run: (run.size * (len(run.text) > 1), len(run.text)))
    return replace(
        main,
        text=" ".join(run.text for run in runs),
        left=runs[0].left,
        right=runs[-1].right,
        bold=all(run.bold for run in runs if any(map(str.isalpha, run.text))) and main.bold,
    )


def with_label_attached(row: Row) -> Row:
    """The tab after "(a)" does not make two columns."""
    if len(row) < 2:
        return row
    for index in range(len(row) - 2, 0, -1):
        if len(row[index].text) == 1 and label_of(row[index].text + "x"):  # a bullet in a cell
            row = [*row[:index], joined(row[index : index + 2]), *row[index + 2 :]]
    label = label_of(f"{row[0].text}\t")
    if not label or label.width < len(row[0].text):
        return row
    could_be_amount = row[0].text[-1].isdigit()
    if could_be_amount and (len(row) > 2 or not any(map(str.isalpha, row[1].text[:2]))):
        return row
    item = joined(row[:2])
    return [replace(item, text=f"{row[0].text}\t{row[1].text}"), *row[2:]]


def body_size(pages: Sequence[Page]) -> float:
    sizes: Counter[float] = Counter()
    for run in (run for page in pages for run in page.runs):
        sizes[run.size] += len(run.text)
    return sizes.most_common(1)[0][0]
