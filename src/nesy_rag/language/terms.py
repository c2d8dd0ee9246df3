"""The terms by which a text is searched for and compared."""

import re
import unicodedata
from functools import cache, lru_cache
from string import ascii_lowercase

from Stemmer import Stemmer

from nesy_rag.language.cues import cue_file

_HIRAGANA = "\u3041-\u309f"
# Thai, katakana, Han and Hangul: spaces do not mark the words that one would search for.
_SCRIPTS = ("\u0e00-\u0e7f", "\u30a1-\u30fa\u30fc", "\u3005\u3400-\u9fff", "\uac00-\ud7af")
_UNSPACED = _HIRAGANA + "".join(_SCRIPTS)
_UNSPACED_SIGN = re.compile(f"[{_UNSPACED}]")
# Japanese writes its grammar in hiragana, so what stands between is the content.
_ONE_SCRIPT = re.compile("|".join(f"[{script}]+" for script in _SCRIPTS))
# Indic vowel signs are parts of a word, though not letters to `\w`.
_LETTER = f"(?:[^\\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])"
_WORD = re.compile(f"[{_UNSPACED}]+|{_LETTER}+(?:'{_LETTER}+)*")
_INNER_MARK = re.compile(r"(?<=\d),(?=\d{3}\b)|(?<=\b[A-Z])\.(?=[A-Z]\b)")
# A shorter word is one slip from too many others.
_MISSPELLING_LENGTHS = range(6, 25)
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
        return _pairs_of_signs(word)
    lowered = word.casefold()
    if lowered.endswith("n't"):
        return ()
    elided, _, rest = lowered.partition("'")
    # The "l" of "l'emploi" and the "o" of "O'Neill" are not the word; the "s" of "child's" is not.
    base = rest.partition("'")[0] if len(elided) == 1 and len(rest) > 2 else elided
    if base in _listed("function_words") and word not in _listed("also_acronyms"):
        return ()
    base = cue_file(__package__, "terms.toml")["same_term"].get(base, base)
    return tuple(_stems([base]))


@lru_cache(maxsize=4096)
def terms_one_slip_from(word: str) -> frozenset[str]:
    """What may have been meant, had a letter not been left out, added or swapped."""
    if len(word) not in _MISSPELLING_LENGTHS or not word.isalpha():
        return frozenset()
    cuts = [(word[:at].lower(), word[at:].lower()) for at in range(1, len(word) + 1)]
    slips = [head + tail[1:] for head, tail in cuts]
    slips += [head + tail[1::-1] + tail[2:] for head, tail in cuts]
    slips += [head + letter + tail for head, tail in cuts for letter in ascii_lowercase]
    return frozenset(_stems(slips))


def _stems(words: list[str]) -> list[str]:
    # A stemmer holds state, so threads cannot share one; making one is cheap.
    return list(Stemmer("english", 0).stemWords(words))


def is_unspaced(word: str) -> bool:
    return _UNSPACED_SIGN.match(word) is not None


def _pairs_of_signs(word: str) -> tuple[str, ...]:
    for function_word in sorted(_listed("chinese_function_words"), key=len, reverse=True):
        word = word.replace(function_word, " ")
    runs = _ONE_SCRIPT.findall(word) or word.split()
    return tuple(run[at : at + 2] for run in runs for at in range(max(1, len(run) - 1)))


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(cue_file(__package__, "terms.toml")[name].split())
