"""The ways of saying one thing, listed in a cue file and looked for in phrases.

In a table, `a|b` is either word, `a_b` is two words in one alternative, and `(a)` is optional.
"""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import product

from nesy_rag.language.cues import cue_file
from nesy_rag.language.phrases import Phrase, Span


class Wordings:
    """One table. It is read on first use, and its longest match wins."""

    def __init__(self, patterns: Callable[[], list[str]]) -> None:
        self._patterns = patterns

    @cached_property
    def _by_first_word(self) -> dict[str, tuple[list[int], frozenset[tuple[str, ...]]]]:
        grouped: dict[str, set[tuple[str, ...]]] = {}
        for pattern in self._patterns():
            for words in _spellings(pattern):
                grouped.setdefault(words[0], set()).add(words)
        return {
            first: (sorted(set(map(len, cues)), reverse=True), frozenset(cues))
            for first, cues in grouped.items()
        }

    @cached_property
    def _single_words(self) -> frozenset[str]:
        return frozenset(key for key, (lengths, _) in self._by_first_word.items() if 1 in lengths)

    def __contains__(self, key: object) -> bool:
        """Whether this one word is a whole cue."""
        return key in self._single_words

    def _length(self, keys: tuple[str, ...], index: int) -> int:
        if not 0 <= index < len(keys) or keys[index] not in self._by_first_word:
            return 0
        lengths, cues = self._by_first_word[keys[index]]
        fitting = (n for n in lengths if index + n <= len(keys))
        return next((n for n in fitting if keys[index : index + n] in cues), 0)

    def at(self, phrase: Phrase, index: int = 0) -> int:
        """How many words the cue that starts at `index` has; 0 for none."""
        return self._length(phrase.keys, index)

    def find_all(self, phrase: Phrase, start: int = 0) -> Iterator[Span]:
        index, keys, firsts = start, phrase.keys, self._by_first_word
        while index < len(keys):
            length = self._length(keys, index) if keys[index] in firsts else 0
            if length:
                yield index, index + length
            index += length or 1

    def find(self, phrase: Phrase, start: int = 0) -> Span | None:
        return next(self.find_all(phrase, start), None)

    def after(self, phrase: Phrase) -> Phrase | None:
        """What follows the cue that the phrase opens with."""
        length = self.at(phrase)
        return phrase[length:] if length else None

    def before(self, phrase: Phrase) -> Phrase | None:
        """What precedes the cue that the phrase ends with."""
        ends = (start for start, end in self.find_all(phrase) if end == len(phrase))
        return next((phrase[:start] for start in ends), None)

    def is_all_of(self, phrase: Phrase) -> bool:
        return 0 < len(phrase) == self.at(phrase)


def tables_in(package: str, name: str) -> Callable[[str], Wordings]:
    """A way to name the tables of one cue file, as `section.table`."""

    def table(path: str) -> Wordings:
        section, key = path.split(".")
        return Wordings(lambda: cue_file(package, name)[section][key])

    return cache(table)


def _spellings(pattern: str) -> Iterator[tuple[str, ...]]:
    slots = [
        [*slot[1:-1].split("|"), ""] if slot.startswith("(") else slot.split("|")
        for slot in pattern.split()
    ]
    for choice in product(*slots):
        if words := tuple(" ".join(choice).replace("_", " ").split()):
            yield words
