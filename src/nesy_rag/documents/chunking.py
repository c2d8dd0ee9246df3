"""Text → chunks: a section each, or parts of a long section that can be read alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from zlib import crc32

from nesy_rag.documents.blocks import Placed, placed_blocks
from nesy_rag.documents.cues import cue_words
from nesy_rag.documents.masking import front_matter_title
from nesy_rag.documents.model import Block, Chunk, Heading, ItemList, Paragraph, Prose
from nesy_rag.documents.sentences import sentences_of

CHUNK_CHARACTERS = 2_000
_SHORTEST = 400
_HUGE = 4 * CHUNK_CHARACTERS
_OPENING = 48
_HASHED = 12
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class _Piece:
    """The least that a chunk can hold: a block, or an item or a sentence of a huge one."""

    start: int
    opening: str
    leans_back: bool
    """It is misread without the piece before it."""
    attached: bool = False
    """It is never parted from the piece before it: a list or a table from its lead-in."""


def chunks_of(text: str) -> tuple[Chunk, ...]:
    placed = placed_blocks(text)
    chunks: list[Chunk] = []
    for headings, section in _sections(placed, front_matter_title(text)):
        pieces, end = list(_pieces(text, section)), section[-1].end
        for start, stop in pairwise([*_cuts(pieces, end), end]):
            chunks.append(Chunk(text[start:stop].rstrip(), start, headings))
    return tuple(chunks)


def _sections(placed: list[Placed], title: str) -> Iterator[tuple[tuple[str, ...], list[Placed]]]:
    """Each section that has a body, under its headings; failing any, the last heading."""
    trail = {0: title} if title else {}
    starts = [i for i, p in enumerate(placed) if i == 0 or isinstance(p.block, Heading)]
    only_headings = all(isinstance(p.block, Heading) for p in placed)
    for start, end in pairwise([*starts, len(placed)]):
        first = placed[start].block
        if isinstance(first, Heading):
            trail = {level: words for level, words in trail.items() if level < first.level}
            if first.prose.text.casefold() != title.casefold():
                trail[first.level] = first.prose.text
        has_body = end - start > isinstance(first, Heading)
        if has_body or (only_headings and end == len(placed)):
            yield tuple(trail.values()), placed[start:end]


def _pieces(text: str, section: list[Placed]) -> Iterator[_Piece]:
    before: Block | None = None
    for placed in section:
        block, start = placed.block, placed.starts[0]
        opening = text[start : min(placed.end, start + _OPENING)]
        introduced = _introduces(before)
        if isinstance(block, Paragraph):
            leans_back = introduced or _leans_back(block.prose)
            yield _Piece(start, opening, leans_back, attached=isinstance(before, Heading))
        else:
            yield _Piece(start, opening, leans_back=True, attached=True)
        if placed.end - start > CHUNK_CHARACTERS:
            yield from _inner_pieces(text, placed, introduced=introduced)
        before = block


def _inner_pieces(text: str, placed: Placed, *, introduced: bool) -> Iterator[_Piece]:
    block = placed.block
    if isinstance(block, Paragraph):
        for sentence in sentences_of(block.prose)[1:]:
            start = sentence.offsets[0]
            while text[start - 1] in "*_[`":
                start -= 1
            yield _Piece(start, sentence.text[:_OPENING], _leans_back(sentence))
    elif isinstance(block, ItemList) and not introduced and _are_clauses(block):
        for item, start in zip(block.items[1:], placed.starts[1:], strict=True):
            yield _Piece(start, item.prose.text[:_OPENING], _leans_back(item.prose))


def _are_clauses(items: ItemList) -> bool:
    """Whether each item is a statement of its own, as the numbered clauses of a contract are."""
    return all(
        item.blocks or (item.prose.text.endswith((".", "。")) and not item.prose.text[0].islower())
        for item in items.items
    )


def _introduces(block: Block | None) -> bool:
    if not isinstance(block, Paragraph):
        return False
    last = sentences_of(block.prose)[-1].text.lower()
    if not last.rstrip("\"')").endswith((".", "?", "!", "。")):
        return True
    return not cue_words("forward_words").isdisjoint(_WORD.findall(last))


def _leans_back(prose: Prose) -> bool:
    opening = prose.text[:_OPENING].lower()
    words = _WORD.findall(opening)
    openers = cue_words("dependent_openers")
    if not opening.isascii() and opening.startswith(tuple(o for o in openers if not o.isascii())):
        return True
    return (
        prose.text[:1].islower()
        or opening.startswith("*")
        or any(" ".join(words[:count]) in openers for count in (1, 2, 3))
        or not cue_words("dependent_words").isdisjoint(words[:6])
    )


def _cuts(pieces: list[_Piece], end: int) -> list[int]:
    """Where chunks start.

    A run that is too long is cut before the piece whose opening words have the least hash. That
    choice does not depend on where the piece stands, so an edit elsewhere seldom moves a cut.
    """
    cuts = []
    runs = [(pieces, end)]
    while runs:
        run, stop = runs.pop()
        start = run[0].start
        index = _best_cut(run, stop) if stop - start > CHUNK_CHARACTERS else None
        if index is None:
            cuts.append(start)
        else:
            runs += (run[index:], stop), (run[:index], run[index].start)
    return cuts


def _best_cut(run: list[_Piece], end: int) -> int | None:
    start = run[0].start
    allowed = [
        index
        for index, piece in enumerate(run)
        if not piece.attached and start + _SHORTEST <= piece.start <= end - _SHORTEST
    ]
    choices = [index for index in allowed if not run[index].leans_back]
    if not choices and end - start > _HUGE:
        choices = allowed
    # Among equal openings the middle one keeps the work near linear.
    return min(
        choices,
        key=lambda i: (
            crc32(run[i].opening[:_HASHED].encode(errors="replace")),
            abs(2 * i - len(run)),
        ),
        default=None,
    )
