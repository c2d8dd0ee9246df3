"""The terms by which a text is searched for and compared."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from Stemmer import Stemmer

# Thai, kana, Han and Hangul: spaces do not mark the words that one would search for.
_UNSPACED = "\u0e00-\u0e7f\u3005\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af"
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
# Indic vowel signs are parts of a word, though not letters to `\w`.
_LETTER = f"(?:[^\\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])"
_WORD = re.compile(f"[{_UNSPACED}]+|{_LETTER}+(?:'{_LETTER}+)*")
_INNER_MARK = re.compile(r"(?<=\d),(?=\d{3}\b)|(?<=\b[A-Z])\.(?=[A-Z]\b)")
_ACCENT = re.compile("[\u0300-\u036f]")


def words_of(text: str) -> list[str]:
    """The words in their own case, without accents. "U.S." is "US", and "1,200" is "1200"."""
    if not text.isascii():
        bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
        text = unicodedata.normalize("NFC", bare).replace("’", "'")
    return _WORD.findall(_INNER_MARK.sub("", text))


def terms_of(text: str) -> tuple[str, ...]:
    """The stems of the content words, in order. A script without spaces gives pairs of signs."""
    return tuple(term for word in words_of(text) for term in terms_of_word(word))


@lru_cache(maxsize=50_000)
def terms_of_word(word: str) -> tuple[str, ...]:
    if is_unspaced(word):
        return tuple(word[at : at + 2] for at in range(max(1, len(word) - 1)))
    lowered = word.casefold()
    if lowered.endswith("n't"):
        return ()
    elided, _, rest = lowered.partition("'")
    # The "l" of "l'emploi" and the "o" of "O'Neill" are not the word; the "s" of "child's" is not.
    base = rest.partition("'")[0] if len(elided) == 1 and len(rest) > 2 else elided
    if base in _function_words():
        return ()
    # A stemmer holds state, so threads cannot share one. Making one costs a microsecond.
    return (Stemmer("english", 0).stemWord(base),)


def is_unspaced(word: str) -> bool:
    return _UNSPACED_RUN.match(word) is not None


@cache
def _function_words() -> frozenset[str]:
    table = tomllib.loads(files(__package__).joinpath("terms.toml").read_text("utf-8"))
    return frozenset(table["function_words"].split())
