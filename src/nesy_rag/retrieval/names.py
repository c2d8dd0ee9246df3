"""The other ways in which a document's names are written: acronyms and its file's name."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath

from nesy_rag.language.terms import terms_of, terms_of_word, words_of

_BRACKETED = re.compile(r"\(([A-Z][A-Za-z&-]{0,8}[A-Z][a-z]{0,3}?)s?\)")
_CAPITALISED = re.compile(r"(?:[A-Z][a-z]+[ \n-](?:(?:and|of|for|in|&) )?){2,7}[A-Z][a-z]+")
_LONGEST_NAME = 9
_SHORTEST_GUESS = 3


def file_title(document_name: str) -> str:
    return " ".join(words_of(PurePath(document_name).stem))


def is_acronym(word: str) -> bool:
    return len(word) > 1 and word[0].isalpha() and word.removesuffix("s").isupper()


def acronyms_of(text: str, headings: Iterable[str]) -> Mapping[str, tuple[str, ...]]:
    """For each acronym's term, the terms that it stands for.

    The text's own "Paid Time Off (PTO)" outranks the initials of a heading or a capitalised name.
    """
    found: dict[str, tuple[str, ...]] = {}
    for name in (*_CAPITALISED.findall(text), *headings):
        words = [word for word in words_of(name) if not is_acronym(word)]
        content = [word for word in words if terms_of_word(word)]
        # The last word is often only the kind of thing: "… Program", "… Act".
        for spelled in (content[:-1], words, content):
            if _SHORTEST_GUESS <= len(spelled) <= _LONGEST_NAME:
                found |= _entry("".join(word[0] for word in spelled), spelled)
    for bracketed in _BRACKETED.finditer(text):
        before = words_of(text[max(0, bracketed.start() - 150) : bracketed.start()])
        letters = "".join(filter(str.isupper, bracketed[1]))
        found |= _entry(bracketed[1], _spelling(letters.lower(), before[-_LONGEST_NAME:]))
    return found


def _entry(acronym: str, words: Sequence[str]) -> dict[str, tuple[str, ...]]:
    short, long = terms_of(acronym), terms_of(" ".join(words))
    return {short[0]: long} if len(short) == 1 and long and short[0] not in long else {}


def _spelling(letters: str, before: Sequence[str]) -> Sequence[str]:
    """The last words before a bracket, from the nearest one at which their initials fit."""
    for by_initials in (True, False):
        for start in reversed(range(len(before))):
            words = [word.lower() for word in before[start:]]
            signs = iter([word[0] for word in words] if by_initials else "".join(words))
            if words[0][0] == letters[0] and all(letter in signs for letter in letters):
                return words
    return ()
