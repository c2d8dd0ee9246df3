"""The cue words of `vocabulary.toml`, the patterns of `constructions.toml`, and a text's ideas."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from nesy_rag.language.cues import any_of, cue_file
from nesy_rag.language.terms import terms_of


def table(name: str) -> Any:
    return cue_file(__package__, "vocabulary.toml")[name]


@cache
def form(name: str) -> re.Pattern[str]:
    """A construction, or any phrase of a list or table of the vocabulary."""
    return re.compile(_source(name), re.IGNORECASE | re.VERBOSE)


def mentions(name: str, text: str) -> bool:
    return form(name).search(text) is not None


def opens(name: str, text: str) -> bool:
    return form(name).match(text) is not None


def meanings_in(name: str, text: str) -> Iterator[tuple[Any, re.Match[str]]]:
    for found in form(name).finditer(text):
        if meaning := _meanings(name).get(spoken(found[0])):
            yield meaning, found


def meaning_in(name: str, text: str) -> Any:
    """The meaning of the first phrase of the table that the text holds, or None."""
    return next((meaning for meaning, _ in meanings_in(name, text)), None)


def spoken(text: str) -> str:
    """The words alone: two texts that differ only in case, spacing or marks are equal."""
    signs = re.findall(r"\w+(?:[.,]\d+)*|[<>≤≥=+%$£€]", re.sub("['’]", "", text.casefold()))
    return " ".join(signs)


@lru_cache(maxsize=4096)
def ideas_of(text: str) -> frozenset[str]:
    """The stems of the content words, with everyday synonyms made one: "kids" is "child"."""
    idioms, synonyms = _meanings("idioms"), _synonyms()
    plain = form("idioms").sub(lambda found: idioms.get(spoken(found[0]), found[0]), text)
    return frozenset(synonyms.get(term, term) for term in terms_of(plain)) - _light_terms()


def in_words_of(ideas: frozenset[str], text: str) -> str:
    """The text with each idiom for one of the ideas put plainly: "food stamps" as "SNAP"."""

    def plain(found: re.Match[str]) -> str:
        meaning = _meanings("idioms").get(spoken(found[0]), found[0])
        return (
            meaning
            if meaning in table("unknown_to_models") and ideas_of(meaning) <= ideas
            else found[0]
        )

    return form("idioms").sub(plain, text)


@cache
def ideas_listed(name: str) -> frozenset[str]:
    return ideas_of(" ".join(table(name)))


@cache
def opposites() -> frozenset[frozenset[str]]:
    return frozenset(map(ideas_of, table("opposites")))


@cache
def _source(name: str) -> str:
    constructions = cue_file(__package__, "constructions.toml")
    if name in constructions:
        filled = re.sub(r"(?<!\?P)<([a-z_]+)>", lambda part: _source(part[1]), constructions[name])
        return f"(?:{filled})"
    cues = table(name)
    if isinstance(cues, Mapping):
        return any_of(phrase for phrases in cues.values() for phrase in phrases)
    return any_of(cues)


@cache
def _meanings(name: str) -> Mapping[str, str]:
    return {spoken(each): meaning for meaning, all_ in table(name).items() for each in all_}


@cache
def _synonyms() -> Mapping[str, str]:
    groups = [terms_of(group) for group in table("synonyms")]
    return {term: group[0] for group in groups for term in group}


@cache
def _light_terms() -> frozenset[str]:
    return frozenset(terms_of(" ".join(table("light_words"))))
