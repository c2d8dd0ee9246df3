"""Join wrapped lines, telling "eligi-ble" from "full-time"."""

import re
from collections import Counter
from collections.abc import Sequence

from nesy_rag.documents.cues import cue_words
from nesy_rag.documents.readers.parts import PAGE_BREAK
from nesy_rag.documents.readers.pdf.runs import is_unspaced

_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_LONGEST_WORD = 40


class Joiner:
    """Takes the document's own spelling elsewhere as the best evidence."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._words = Counter(word for line in lines for word in _WORD.findall(line.lower()))
        # A program that breaks words does so every few lines; most never do.
        self._breaks_words = 50 * (1 + sum(line.endswith("-") for line in lines)) > len(lines)

    def __call__(self, above: str, below: str) -> str:
        first = below.lstrip(PAGE_BREAK)
        if not above or is_unspaced(above[-1]) or is_unspaced(first[0]):
            return above + below
        if not (above.endswith("-") and above[-2:-1].isalnum()):
            return f"{above} {below}"
        head = above[-_LONGEST_WORD:-1].rpartition(" ")[2].lstrip('("“')
        tail = _WORD.match(first)
        if tail and tail[0] in cue_words("connectives"):
            return f"{above} {below}"
        is_split = (
            tail
            and tail[0].islower()
            and not head.isupper()
            and self._is_one_word(head.lower(), tail[0])
        )
        return (above[:-1] if is_split else above) + below

    def _is_one_word(self, head: str, tail: str) -> bool:
        if head + tail in self._words:
            return True
        if f"{head}-{tail}" in self._words or not (head + tail).isalpha():
            return False
        is_compound = self._words[head] > 1 or (not self._breaks_words and len(tail) > 3)
        if is_compound and len(head) > 3 and tail not in cue_words("word_endings"):
            return False
        return head not in cue_words("hyphenated_heads") and tail not in cue_words(
            "hyphenated_tails"
        )
