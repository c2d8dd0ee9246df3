"""Join wrapped lines, telling "eligi-ble" from "full-time"."""

import re
from collections.abc import Iterable

from nesy_rag.documents.cues import cue_words
from nesy_rag.documents.readers.parts import PAGE_BREAK

_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_LONGEST_WORD = 40
_FIRST_CJK = "\u3000"


class Joiner:
    """Takes the document's own spelling elsewhere as the best evidence."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words = {word for line in lines for word in _WORD.findall(line.lower())}

    def __call__(self, above: str, below: str) -> str:
        first = below.lstrip(PAGE_BREAK)
        if not above or min(above[-1], first[0]) >= _FIRST_CJK:
            return above + below
        if not (above.endswith("-") and above[-2:-1].isalnum()):
            return f"{above} {below}"
        head = above[-_LONGEST_WORD:-1].rpartition(" ")[2].lstrip('("“').lower()
        tail = _WORD.match(first)
        if tail and tail[0] in cue_words("connectives"):
            return f"{above} {below}"
        is_split = tail and tail[0].islower() and self._is_one_word(head, tail[0])
        return (above[:-1] if is_split else above) + below

    def _is_one_word(self, head: str, tail: str) -> bool:
        if head + tail in self._words:
            return True
        if f"{head}-{tail}" in self._words or not (head + tail).isalpha():
            return False
        return head not in cue_words("hyphenated_heads") and tail not in cue_words(
            "hyphenated_tails"
        )
