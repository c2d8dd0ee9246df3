"""Lines → paragraphs, items and headings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

from nesy_rag.documents.headings import is_title
from nesy_rag.documents.labels import NARROWEST_WRAP, Label, begins_item, label_of
from nesy_rag.documents.readers.parts import PAGE_BREAK, Grid, Part, Text, Title
from nesy_rag.documents.readers.pdf.hyphens import Joiner
from nesy_rag.documents.readers.pdf.runs import Run, is_unspaced

_LONGEST_HEADING = 160
_SENTENCE_ENDS = (".", ":", ";", "?", "!", "。", ".”", '."', ".)")


@dataclass(frozen=True, slots=True)
class Line:
    run: Run
    indent: float
    room: float
    """The space left between its end and that of the longest line of its column."""
    column: int
    new_pages: int

    @property
    def label(self) -> Label | None:
        return label_of(self.run.text)


def parts_from(flow: Sequence[Line | Grid], body_size: float, join: Joiner) -> Iterator[Part]:
    groups = _grouped(flow, _leading(flow))
    heads = [g for g in groups if isinstance(g, list) and _is_heading(g, body_size)]
    ranks = sorted({_rank(head[0]) for head in heads})
    for group in groups:
        if isinstance(group, Grid):
            yield group
            continue
        text = reduce(join, (PAGE_BREAK * line.new_pages + line.run.text for line in group))
        label = group[0].label
        if _is_heading(group, body_size):
            yield Title(ranks.index(_rank(group[0])) + 1, text)
        elif label:
            words = text.replace(group[0].run.text[: label.width], "", 1)
            yield Text(words, group[0].indent, label.text or "-")
        else:
            yield Text(text, min(line.indent for line in group))


def _leading(flow: Sequence[Line | Grid]) -> float:
    """The usual distance between a paragraph's lines, as a multiple of their type size."""
    distances = Counter(
        round((below.run.baseline - above.run.baseline) / below.run.size, 1)
        for above, below in pairwise(flow)
        if isinstance(above, Line) and isinstance(below, Line) and above.column == below.column
        if below.run.text[0].islower() and not below.label and _is_full(above, below)
    )
    return max(1.1, distances.most_common(1)[0][0]) if distances else 1.25


def _grouped(flow: Sequence[Line | Grid], leading: float) -> list[list[Line] | Grid]:
    groups: list[list[Line] | Grid] = []
    latest: dict[str, Label] = {}
    for line in flow:
        if isinstance(line, Grid):
            groups.append(line)
            continue
        group, label = groups[-1] if groups else None, line.label
        expected = label is not None and any(map(label.could_follow, latest.values()))
        if isinstance(group, list) and _carries_on(group, line, leading, expected=expected):
            group.append(line)
            continue
        groups.append([line])
        if label:
            latest[label.places[0].style] = label
    return groups


def _carries_on(group: list[Line], line: Line, leading: float, *, expected: bool) -> bool:
    above, run = group[-1], line.run
    same_column = above.column == line.column
    far = same_column and run.baseline - above.run.baseline > (leading + 0.2) * run.size
    if far or abs(run.size - above.run.size) > 0.6:
        return False
    full, ended = _is_full(above, line), above.run.text.endswith(_SENTENCE_ENDS)
    if label := line.label:
        hangs = "\t" in run.text
        return full and not hangs and not begins_item(label, above.run.text, expected=expected)
    if run.text[0].islower() and not ended:
        return full or not above.run.text[0].islower() or len(group) > 1 or bool(group[0].label)
    if run.bold != above.run.bold and (ended or (len(group) == 1 and above.run.bold)):
        return False
    if run.bold and above.run.bold and not ended:
        is_long = len(above.run.text) > NARROWEST_WRAP / 2 or above.room < above.run.width
        return same_column and is_long
    if group[0].label and abs(line.indent - group[0].indent) > run.size / 2:
        return line.indent > group[0].indent and (full or not ended)
    if ended and (not same_column or group[0].label or line.indent > above.indent + run.size):
        return False
    return full


def _is_full(above: Line, below: Line) -> bool:
    """Whether the margin ended `above`: the first word of `below` would not have fitted."""
    text = below.run.text
    if is_unspaced(above.run.text[-1]):
        return above.room < 2 * above.run.size and not above.run.text.endswith("。")
    word = (min(len(text.split()[0]), 25) + 3) * below.run.width / len(text)
    if above.run.text.endswith(_SENTENCE_ENDS):
        return above.room < word and len(above.run.text) > NARROWEST_WRAP / 2
    ragged = len(above.run.text) >= NARROWEST_WRAP and above.room < above.run.width / 3
    return ragged or (above.room < word and len(above.run.text) > NARROWEST_WRAP / 3)


def _is_heading(group: list[Line], body_size: float) -> bool:
    first = group[0]
    text = " ".join(line.run.text for line in group)
    if len(text) > _LONGEST_HEADING or (first.label and not first.label.text):
        return False
    title = text[first.label.width :].strip() if first.label else text
    title = title.lstrip("0123456789 ")
    if first.run.size > 1.12 * body_size:
        is_sentence = text.endswith((".", ",", ";", ":", "。")) and not is_title(title[:-1])
        return any(map(str.isalpha, text)) and not is_sentence
    stands_out = all(line.run.bold for line in group) and first.run.size >= body_size - 0.5
    is_section = not first.label or first.label.text[0].isdigit() or first.label.text[0].isupper()
    return stands_out and is_section and (is_title(title) or title.endswith("?"))


def _rank(line: Line) -> tuple[float, int, bool]:
    """Larger type heads smaller; in one size, "4" heads "4.1", and capitals head the rest."""
    depth = line.label.text.rstrip(".").count(".") if line.label else 0
    return -line.run.size, depth, not line.run.text.isupper()
