"""The cue words of `vocabulary.toml`, and the ideas that a text names."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from nesy_rag.language.cues import any_of, cue_file
from nesy_rag.language.terms import terms_of


def table(name: str) -> Any:
    return cue_file(__package__, "vocabulary.toml")[name]


def phrases(name: str) -> str:
    """A pattern for a list of phrases, or for all the phrases of a table of meanings."""
    cues = table(name)
    return any_of((each for all_ in cues.values() for each in all_) if _meant(cues) else cues)


@cache
def pattern(template: str) -> re.Pattern[str]:
    """A verbose pattern in which `<name>` stands for any phrase of that list or table."""
    filled = re.sub(r"(?<!\?P)<([a-z_]+)>", lambda name: phrases(name[1]), template)
    return re.compile(filled, re.IGNORECASE | re.VERBOSE)


def mentions(name: str, text: str) -> bool:
    return pattern(f"<{name}>").search(text) is not None


def meanings_in(name: str, text: str) -> Iterator[tuple[Any, re.Match[str]]]:
    for found in pattern(f"<{name}>").finditer(text):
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
def ideas_of(text: str) -> tuple[str, ...]:
    """The stems of the content words, with everyday synonyms made one: "kids" is "child"."""
    synonyms, light = _synonyms(), _light_terms()
    terms = terms_of(pattern("<idioms>").sub(lambda found: _idiom(found[0]), text))
    return tuple(synonyms.get(term, term) for term in terms if term not in light)


@cache
def opposites() -> frozenset[frozenset[str]]:
    return frozenset(frozenset(ideas_of(pair)) for pair in table("opposites"))


def _meant(cues: object) -> bool:
    return isinstance(cues, Mapping)


def _idiom(phrase: str) -> str:
    return str(_meanings("idioms").get(spoken(phrase), phrase))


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
