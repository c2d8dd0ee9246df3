"""Words and the shapes drawn among them → runs."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from nesy_rag.documents.readers.pdf.runs import Box, Run, is_unspaced, joined

_NEARBY = 30


class Word(NamedTuple):
    run: Run
    spaced: bool
    """The file has a space character before it, and not only a gap."""


def runs_of(words: list[Word], shapes: list[Box]) -> list[Run]:
    cuts = [0, *sorted(_cuts(words, shapes)), len(words)]
    runs = [_run_of(words[start:end]) for start, end in pairwise(cuts)]
    return runs + list({run.order: run for run in _drawn_bullets(shapes, runs)}.values())


def _run_of(words: list[Word]) -> Run:
    """The small gap that sets a number off from Japanese text is not a space."""
    pieces = [words[0].run.text]
    for run, spaced in words[1:]:
        touches = not spaced and (is_unspaced(pieces[-1][-1]) or is_unspaced(run.text[0]))
        pieces.append(
            run.text if touches and not pieces[-1].endswith((".", ")")) else f" {run.text}"
        )
    return replace(joined([word.run for word in words]), text="".join(pieces))


def _cuts(words: list[Word], shapes: list[Box]) -> set[int]:
    """The indexes of the words that begin a run."""
    gaps = {
        index: Box(a.right, b.left, b.baseline - max(a.size, b.size), b.baseline)
        for index, (a, b) in enumerate(pairwise(word.run for word in words), 1)
        if abs(a.baseline - b.baseline) < max(a.size, b.size) / 2 and b.left > a.right - b.size
    }
    rules = sorted(
        Box(edge, edge, box.top, box.bottom)
        for box in shapes
        if box.height > 8
        for edge in (box.left, box.right)
    )
    # In a file that writes its spaces, a bare gap is likely the edge of a cell. TeX writes none.
    writes_spaces = 3 * sum(word.spaced for word in words) > len(gaps)
    widest_bare = 0.35 if writes_spaces else 0.9
    wide = {
        index
        for index, gap in gaps.items()
        if gap.width > (1.3 if words[index].spaced else widest_bare) * gap.height
        and not _is_justified(index, words[index], gaps)
    }
    ruled = {index for index, gap in gaps.items() if _is_ruled(gap, rules)}
    narrow = {
        index
        for index, gap in gaps.items()
        if wide
        and _lines_up(
            gap,
            [gaps[i] for i in wide.intersection(range(index - _NEARBY, index + _NEARBY))],
            bare=writes_spaces and not words[index].spaced,
        )
    }
    return (set(range(1, len(words))) - gaps.keys()) | wide | ruled | narrow


def _is_justified(index: int, word: Word, gaps: dict[int, Box]) -> bool:
    """Justifying stretches all the spaces of a line alike."""
    gap = gaps[index]
    beside = (gaps[other] for other in (index - 1, index + 1) if other in gaps)
    is_word = any(map(str.islower, word.run.text))
    return (
        is_word
        and gap.width < 4 * gap.height
        and any(abs(other.width - gap.width) < 0.5 for other in beside)
    )


def _is_ruled(gap: Box, rules: list[Box]) -> bool:
    between = rules[bisect_left(rules, (gap.left,)) : bisect_left(rules, (gap.right,))]
    return any(rule.top < gap.bottom - gap.height / 3 < rule.bottom for rule in between)


def _lines_up(gap: Box, wide_gaps: list[Box], *, bare: bool) -> bool:
    """Whether wide gaps in the rows nearby show a column's edge here."""
    nearby = [other for other in wide_gaps if abs(other.bottom - gap.bottom) < 5 * gap.height]
    if bare:
        return any(other.left < gap.right and gap.left < other.right for other in nearby)
    return sum(abs(other.right - gap.right) < 0.1 for other in nearby) >= 2


def _drawn_bullets(shapes: list[Box], runs: list[Run]) -> Iterator[Run]:
    """Browsers print a bullet as a small shape, not as a character."""
    for left, right, top, bottom in shapes:
        if 2 < right - left < 8 and abs(right - left - (bottom - top)) < 1:
            for run in runs:
                beside = 0 < run.left - right < 1.5 * run.size
                if beside and 0 < run.baseline - (top + bottom) / 2 < 0.7 * run.size:
                    yield replace(run, text="•", left=left, right=right, bold=False)
