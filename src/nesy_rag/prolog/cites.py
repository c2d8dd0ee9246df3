"""The `% cites:` comments of a module, and the clause that each one supports."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

_CITE = re.compile(r"%+[ \t]*cites[ \t]*:(.*)")


@dataclass(frozen=True, slots=True)
class Cite:
    offset: int
    words: str
    supports: int
    """The offset of its clause or dynamic fact."""


def read_cites(text: str, outline: list[Any]) -> tuple[list[Cite], list[tuple[int, str]]]:
    """The cites in the order of the text, and the offset and cause of each fault in them."""
    cites: list[Cite] = []
    faults: list[tuple[int, str]] = []
    waiting: list[tuple[int, str]] = []
    attempted = False
    for kind, start, _, comments in outline:
        for offset, written in _cite_lines(text, comments):
            attempted = True
            try:
                waiting.append((offset, _words(text, offset, written)))
            except ValueError as fault:
                faults.append((offset, str(fault)))
        if kind == "passes":
            continue
        if kind == "cited" and not attempted:
            faults.append(
                (start, 'no citation: put % cites: "words of the source" on the line above')
            )
        if kind == "end":
            faults += [(offset, "this cite has no clause after it") for offset, _ in waiting]
        elif kind == "cited":
            cites += [Cite(offset, words, start) for offset, words in waiting]
        waiting, attempted = [], False
    return cites, faults


def _cite_lines(text: str, comments: list[Any]) -> Iterator[tuple[int, str]]:
    # Prolog hands over neighbouring comment lines as one comment.
    for offset, comment in comments:
        if comment.startswith("%"):
            for _ in range(comment.rstrip("\n").count("\n") + 1):
                end = text.find("\n", offset)
                line = text[offset:] if end < 0 else text[offset:end]
                if cite := _CITE.fullmatch(line.strip()):
                    yield offset, cite[1]
                offset += len(line) + 1


def _words(text: str, offset: int, written: str) -> str:
    if text[text.rfind("\n", 0, offset) + 1 : offset].strip():
        raise ValueError("a cite stands on a line of its own, before the clause that it supports")
    try:
        words = json.loads(written) if written.lstrip().startswith('"') else None
    except ValueError:
        words = None
    if not isinstance(words, str) or not words.strip():
        raise ValueError('a cite holds one JSON string with words in it: % cites: "the words"')
    return words
