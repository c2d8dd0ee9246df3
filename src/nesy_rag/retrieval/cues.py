"""The cue words of `cues.toml`, as words and as terms."""

from functools import cache
from itertools import pairwise
from typing import Any

from nesy_rag.language.cues import cue_file
from nesy_rag.language.terms import terms_of


def table(name: str) -> Any:
    return cue_file(__package__, "cues.toml")[name]


@cache
def words(*paths: str) -> frozenset[str]:
    """The words of the lists at these paths, each written `table.list`."""
    found: list[str] = []
    for path in paths:
        name, _, key = path.partition(".")
        found += table(name)[key].split()
    return frozenset(found)


@cache
def terms(*paths: str) -> frozenset[str]:
    return frozenset(terms_of(" ".join(words(*paths))))


def joined(lowered: list[str]) -> list[str]:
    """The words, with each cue phrase replaced by one word of its list: "have to" is "must"."""
    if _pairs_of_phrases().isdisjoint(pairwise(lowered)):
        return lowered
    text = f" {' '.join(lowered)} "
    for phrase, word in _phrases():
        text = text.replace(f" {phrase} ", f" {word} ")
    return text.split()


@cache
def _pairs_of_phrases() -> frozenset[tuple[str, str]]:
    return frozenset(pair for phrase, _ in _phrases() for pair in pairwise(phrase.split()))


@cache
def _phrases() -> tuple[tuple[str, str], ...]:
    return tuple(
        (phrase, lists[key.removesuffix("_phrases")].split()[0])
        for lists in (table("polarity"), table("wording"))
        for key, phrases in lists.items()
        if key.endswith("_phrases")
        for phrase in phrases
    )
