"""The ways of saying one thing, listed in a cue file and looked for in phrases.

In a table, `a|b` is either word, `a_b` is two words in one alternative, and `(a)` is optional.
"""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import product
from typing import TypeAlias

from nesy_rag.language.cues import cue_file
from nesy_rag.language.phrases import Phrase, Span

_Tree: TypeAlias = dict[str, "_Tree"]
# Stands where a cue is complete. No word is empty.
_END = ""


class Wordings:
    """One table. It is read on first use, and its longest match wins."""

    def __init__(self, patterns: Callable[[], list[str]]) -> None:
        self.patterns = patterns

    @cached_property
    def _tree(self) -> _Tree:
        tree: _Tree = {}
        for pattern in self.patterns():
            for words in _spellings(pattern):
                node = tree
                for word in (*words, _END):
                    node = node.setdefault(word, {})
        return tree

    def __contains__(self, key: object) -> bool:
        """Whether this one word is a whole cue."""
        return key in self._single_words

    @cached_property
    def _single_words(self) -> frozenset[str]:
        return frozenset(key for key, node in self._tree.items() if _END in node)

    def at(self, phrase: Phrase, index: int = 0) -> int:
        """How many words the cue that starts at `index` has; 0 for none."""
        node, keys, end, length = self._tree, phrase.keys, index, 0
        while 0 <= end < len(keys) and keys[end] in node:
            node, end = node[keys[end]], end + 1
            if _END in node:
                length = end - index
        return length

    def find_all(self, phrase: Phrase, start: int = 0) -> Iterator[Span]:
        firsts = self._tree
        for index, key in enumerate(phrase.keys):
            if key in firsts and index >= start and (length := self.at(phrase, index)):
                start = index + length
                yield index, start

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


def union(*tables: Wordings) -> Wordings:
    return Wordings(lambda: [pattern for table in tables for pattern in table.patterns()])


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
