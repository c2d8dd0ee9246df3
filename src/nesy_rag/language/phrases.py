"""Runs of words that remember where in the source they stand."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

Span: TypeAlias = tuple[int, int]

# A bracketed aside is one word, so that no cue or conjunction inside it is taken for the
# sentence's own.
_WORD = re.compile(
    r"""(?: \( (?: [^()] | \( [^()]{0,200} \) ){0,400} \) )
      | (?: [A-Za-z]\. ){2,}
      | [$£€]? \w+ (?: (?: [-'./&@] | (?<=\d)[,:](?=\d) ) \w+ )* (?: [%+] | (?<=s)'(?=\s\w) )?
      | \S""",
    re.VERBOSE,
)
_ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'m": "am"}
_IRREGULAR = {"can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not"}
_TAKE_IS = frozenset({"it", "that", "there", "he", "she", "who", "what"})


class Word(NamedTuple):
    text: str
    span: Span | None = None
    """None for a word that we supplied."""
    spaced: bool = True

    @property
    def is_aside(self) -> bool:
        return len(self.text) > 1 and self.text[0] == "("


class Phrase:
    """Immutable. A sentence is cut into hundreds of these, so they are kept light."""

    __slots__ = ("keys", "words")

    def __init__(self, words: tuple[Word, ...] = (), keys: tuple[str, ...] | None = None) -> None:
        self.words = words
        self.keys = tuple([word.text.lower() for word in words]) if keys is None else keys
        """The words in lower case."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and self.words == other.words

    def __hash__(self) -> int:
        return hash(self.words)

    def __repr__(self) -> str:
        return f"phrase({self.text!r})"

    @property
    def text(self) -> str:
        return "".join(
            [" " + word.text if word.spaced else word.text for word in self.words]
        ).strip()

    @property
    def span(self) -> Span | None:
        """From the first to the last of its words in the source."""
        spans = [word.span for word in self.words if word.span]
        return (min(spans)[0], max(spans)[1]) if spans else None

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[Word]:
        return iter(self.words)

    def __getitem__(self, part: slice) -> "Phrase":
        return Phrase(self.words[part], self.keys[part])

    def __add__(self, other: "Phrase | str") -> "Phrase":
        added = _supplied(other) if isinstance(other, str) else other
        words = added.words
        if words and not words[0].spaced and words[0].text not in ",;:.?":
            words = (words[0]._replace(spaced=True), *words[1:])
        return Phrase(self.words + words, self.keys + added.keys)

    def __radd__(self, other: str) -> "Phrase":
        return _supplied(other) + self

    def at(self, index: int) -> str:
        """The word at `index` in lower case, or nothing before the start and past the end."""
        return self.keys[index] if 0 <= index < len(self.words) else ""

    @property
    def last(self) -> str:
        return self.keys[-1] if self.keys else ""

    def index(self, keys: Container[str], start: int = 0) -> int | None:
        for index, key in enumerate(self.keys[start:], start):
            if key in keys:
                return index
        return None

    def has(self, keys: Container[str]) -> bool:
        return self.index(keys) is not None

    def without(self, start: int, end: int) -> "Phrase":
        return self[:start] + self[end:]

    def dropping(self, keys: Container[str]) -> "Phrase":
        return Phrase(tuple(word for word in self if word.text.lower() not in keys))

    def without_asides(self) -> "Phrase":
        return Phrase(tuple(word for word in self if not word.is_aside))

    def with_word(self, index: int, text: str) -> "Phrase":
        """One word reworded. It keeps its place in the source."""
        word = self.words[index]._replace(text=text)
        return Phrase((*self.words[:index], word, *self.words[index + 1 :]))

    def uncited(self) -> "Phrase":
        """The same words, for use away from where they stand."""
        return Phrase(tuple(word._replace(span=None) for word in self))

    def trimmed(self, keys: Container[str] = frozenset(",;:.?!-–—*")) -> "Phrase":
        start, end = 0, len(self)
        while start < end and self.keys[start] in keys:
            start += 1
        while start < end and self.keys[end - 1] in keys:
            end -= 1
        return self[start:end]

    def covering(self, start: int, end: int) -> Span:
        """The indexes of the words that `text[start:end]` touches."""
        touched, position = [], 0
        for index, word in enumerate(self.words):
            position += word.spaced and index > 0
            if position < end and position + len(word.text) > start:
                touched.append(index)
            position += len(word.text)
        return touched[0], touched[-1] + 1


def phrase(text: str, offsets: tuple[int, ...] | None = None) -> Phrase:
    """The words of `text`, with contractions written out. `offsets` places each character."""
    words = []
    for match in _WORD.finditer(text):
        start, end = match.span()
        span = (offsets[start], offsets[end - 1] + 1) if offsets else None
        word, spaced = match[0], start > 0 and text[start - 1].isspace()
        if word[0] != "(" and ("'" in word or word.lower() == "cannot"):
            first, *others = _written_out(word, text, end)
            words += [Word(first, span, spaced), *(Word(other, span) for other in others)]
        else:
            words.append(Word(word, span, spaced))
    return Phrase(tuple(_with_stops_outside_quotes(words) if '"' in text else words))


_supplied = lru_cache(maxsize=512)(phrase)


def _with_stops_outside_quotes(words: list[Word]) -> list[Word]:
    for index in range(1, len(words)):
        stop, quote = words[index - 1], words[index]
        if stop.text in (",", ".") and quote.text == '"' and not quote.spaced:
            words[index - 1 : index + 1] = quote, stop
    return words


def _written_out(word: str, text: str, end: int) -> list[str]:
    key = word.lower()
    if key in _IRREGULAR:
        return _IRREGULAR[key].split()
    if key.endswith("'s") and key[:-2] in _TAKE_IS:
        return [word[:-2], "has" if text.startswith((" been ", " got "), end) else "is"]
    for ending, meaning in _ENDINGS.items():
        if key.endswith(ending) and key != ending:
            return [word[: -len(ending)], meaning]
    return [word]
