"""Cue words are data files beside the code that uses them."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Generic, TypeVar

Meaning = TypeVar("Meaning", bound=str)


@cache
def cue_file(package: str, name: str) -> Mapping[str, Any]:
    return tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of the phrases, as whole words however they are spaced."""
    edge, grouped = r"[^\W\d]", defaultdict(list)
    for phrase in sorted(phrases, key=len, reverse=True):
        words = (re.escape(word).replace("'", "['’]") for word in phrase.split())
        grouped[phrase[-1].isalnum(), phrase[0].isalnum()].append(r"[\s-]+".join(words))
    patterns = (
        f"(?<!{edge})" * starts_word + f"(?:{'|'.join(alike)})" + f"(?!{edge})" * ends_word
        for (ends_word, starts_word), alike in sorted(grouped.items())
    )
    return f"(?:{'|'.join(patterns)})"


class Cues(Generic[Meaning]):
    """A table from meanings to the phrases that express them, matched next to a place in a text."""

    def __init__(self, table: Mapping[Meaning, Iterable[str]]) -> None:
        self._meanings = {_key(each): meaning for meaning, all_ in table.items() for each in all_}
        phrases = any_of(phrase for phrases in table.values() for phrase in phrases)
        self._pattern = re.compile(rf"[\s-]{{0,8}}({phrases})", re.IGNORECASE | re.ASCII)
        self._reach = max(map(len, self._meanings)) + 8

    def after(self, text: str, position: int) -> tuple[Meaning, int] | None:
        """The meaning and end of the phrase that comes next."""
        found = self._pattern.match(text, position)
        return (self._meanings[_key(found[1])], found.end()) if found else None

    def before(self, text: str, position: int, floor: int = 0) -> tuple[Meaning, int] | None:
        """The meaning and start of the phrase that has just ended."""
        first = max(floor, position - self._reach)
        for word in re.finditer(r"(?<!\w)\w|[^\w\s-]", text[first:position]):
            start = first + word.start()
            meaning = self._meanings.get(_key(text[start:position]))
            if meaning and not (start and text[start - 1].isalpha() and text[start].isalpha()):
                return meaning, start
        return None


def _key(phrase: str) -> str:
    return " ".join(phrase.lower().replace("’", "'").replace("-", " ").split())
