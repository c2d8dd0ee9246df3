"""Find cited words in the source, however it wraps, curls or marks them up."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from nesy_rag.core.modules import Quote
from nesy_rag.prolog.cites import Cite

_TYPOGRAPHY = str.maketrans("‘’‚′“”„″‐‑‒–—−", "''''\"\"\"\"------")
_MARKUP = re.compile(
    r"""
      \]\((?:[^()\s]|\([^()\s]*\))*(?:\s+"[^"\n]*")?\)   # the target of a link
    | \]\[[^\[\]\n]*\]                                   # or its label
    | </?[a-zA-Z][^<>\n]*>
    | ^[ \t]*(?:>[ \t]*)+                                # the margin of a block quote
    | [*_`\[\]\\\u00ad\u200b\ufeff]
    """,
    re.VERBOSE | re.MULTILINE,
)
_OCCURRENCES = 50


def resolve(cites: Sequence[Cite], chunks: Sequence[str]) -> list[Quote | None]:
    """The place of each cite, in as few chunks as hold them all; None for one that is nowhere."""
    places = _places({cite.words for cite in cites}, chunks)
    chosen = _cover([{quote.chunk for quote in found} for found in places.values() if found])
    options = [[quote for quote in places[cite.words] if quote.chunk in chosen] for cite in cites]
    anchors = [(cite, own[0]) for cite, own in zip(cites, options, strict=True) if len(own) == 1]
    return [_nearest(cite, own, anchors) for cite, own in zip(cites, options, strict=True)]


def closest_words(words: str, chunks: Sequence[str]) -> str | None:
    """What a false quote may have meant: the source around its longest true stretch."""
    sought = words.split()[:60]
    best, closest = len(sought) // 3, None
    for chunk in chunks[:20]:
        source = chunk.split()[:5000]
        match = SequenceMatcher(None, source, sought, autojunk=False).find_longest_match()
        if match.size > best:
            start = max(match.a - match.b, 0)
            best, closest = match.size, " ".join(source[start : start + len(sought)])
    return closest


def _places(quoted: set[str], chunks: Sequence[str]) -> dict[str, list[Quote]]:
    places: dict[str, list[Quote]] = {words: [] for words in quoted}
    for index, chunk in enumerate(chunks):
        for words, found in places.items():
            found += [Quote(index, a, b, chunk[a:b]) for a, b in _spans(words, chunk)]
    return places


def _spans(words: str, chunk: str) -> list[tuple[int, int]]:
    spans = [(start, start + len(words)) for start in _starts(words, chunk)]
    if not spans and (sought := _folded(words)[0].strip()):
        folded, offsets = _folded(chunk)
        spans = [
            (offsets[start], offsets[start + len(sought) - 1] + 1)
            for start in _starts(sought, folded)
        ]
    whole = [span for span in spans if not any(_inside(str.isalnum, chunk, at) for at in span)]
    # "at least 1" is not a quote from "at least 12".
    return whole or [s for s in spans if not any(_inside(str.isdigit, chunk, at) for at in s)]


def _starts(sought: str, text: str) -> list[int]:
    starts: list[int] = []
    at = -1
    while len(starts) < _OCCURRENCES and (at := text.find(sought, at + 1)) >= 0:
        starts.append(at)
    return starts


def _inside(is_part: Callable[[str], bool], text: str, offset: int) -> bool:
    return 0 < offset < len(text) and is_part(text[offset - 1 : offset + 1])


@lru_cache(maxsize=1024)
def _folded(text: str) -> tuple[str, Sequence[int]]:
    """The text without markup or spaces, in plain typography, and where each character stood.

    Spaces go altogether, because Japanese wraps its lines where no space was.
    """
    plain = _MARKUP.sub(lambda markup: " " * len(markup[0]), text).translate(_TYPOGRAPHY)
    offsets = array("I", [at for at, character in enumerate(plain) if not character.isspace()])
    return "".join(plain.split()), offsets


def _cover(holders: list[set[int]]) -> set[int]:
    """Few chunks that hold every quote between them, preferring the earlier."""
    chosen = {chunk for chunks in holders if len(chunks) == 1 for chunk in chunks}
    while holders := [chunks for chunks in holders if not chunks & chosen]:
        counts = Counter(chunk for chunks in holders for chunk in chunks)
        chosen.add(min(counts, key=lambda chunk: (-counts[chunk], chunk)))
    return chosen


def _nearest(cite: Cite, options: list[Quote], anchors: list[tuple[Cite, Quote]]) -> Quote | None:
    """The occurrence nearest to the other quotes of its clause, or else of its neighbours."""
    if len(options) < 2:
        return next(iter(options), None)
    chunks = {option.chunk for option in options}
    near = [anchor for anchor in anchors if anchor[1].chunk in chunks]
    if not near:
        return options[0]
    _, anchor = min(
        near,
        key=lambda pair: (pair[0].supports != cite.supports, abs(pair[0].offset - cite.offset)),
    )
    return min(
        options,
        key=lambda option: (
            option.chunk != anchor.chunk,
            max(option.start - anchor.end, anchor.start - option.end, 0),
        ),
    )
