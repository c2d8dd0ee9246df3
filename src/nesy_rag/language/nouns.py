"""Noun phrases: their heads, their number, and whether they name people."""

import re

from nesy_rag.language import lexicon as lx
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.rewording import said_of

_READERS = lx.grammar("people.readers")
_PEOPLE = lx.grammar("people.nouns")
_ENDINGS = lx.grammar("people.endings")
_CHILDREN = lx.grammar("people.children")
_THINGS = lx.grammar("people.things")
_PREFIX = re.compile("^(?:non|under|post|grand|step)")


def head_end(words: Phrase) -> int:
    """Where the head noun ends and what follows it begins: "staff | who work here"."""
    for index in range(1, len(words)):
        key, previous = words.at(index), words.at(index - 1)
        if lx.is_function_word(previous) and previous not in lx.INDEFINITE_PRONOUNS:
            continue
        follows_noun = lx.is_plural(previous) or _names_person(previous)
        participle = lx.is_participle(key) and words.words[index].text.islower()
        is_delayed = (lx.is_adverb(key) or key == "not") and lx.is_participle(words.at(index + 1))
        modifies = follows_noun and (participle or is_delayed or words.at(index + 1) == "than")
        modifies = modifies or (participle and lx.is_determiner(words.at(index + 1)))
        opens_phrase = key in lx.PREPOSITIONS or key in lx.RELATIVES or key in lx.PRONOUNS
        describes = (
            key in ("age", "ages", "eligible", "able", "unable", "worth") or key[0].isdigit()
        )
        if modifies or opens_phrase or (follows_noun and describes):
            return index
    return len(words)


def head(words: Phrase) -> str:
    return words[: head_end(words)].without_asides().trimmed().last


def is_person(words: Phrase) -> bool:
    verbal = "VBG" in lx.tags(words.at(0)) and lx.is_determiner(words.at(1))
    is_who = words.at(head_end(words)) == "who"
    return (
        not verbal and words.at(0) not in lx.PREPOSITIONS and (is_who or _names_person(head(words)))
    )


def _names_person(key: str) -> bool:
    one = lx.singular(key).rpartition("-")[2] if key != "those" else key
    if one in _READERS or one in _PEOPLE or _PREFIX.sub("", one) in _PEOPLE:
        return True
    is_noun = not lx.tags(one) or "NN" in lx.tags(one)
    ending = any(one[-length:] in _ENDINGS for length in range(2, min(7, len(one) - 1)))
    return is_noun and ending and one not in _THINGS


def is_child(words: Phrase) -> bool:
    """Rules about children are read by their parents."""
    return lx.singular(head(words)) in _CHILDREN and words.at(0) not in lx.PREPOSITIONS


def without_determiners(words: Phrase) -> Phrase:
    start = 0
    while start < len(words) - 1 and lx.is_determiner(words.at(start)):
        start += 1
    return words[start:]


def is_reader(words: Phrase) -> bool:
    """Whether the words name no group narrower than those whom the document addresses."""
    if words.at(0) in ("your", "their", "his", "her", "its", "our", "other", "another", "this"):
        return False
    bare = without_determiners(words.without_asides().trimmed())
    if not bare:
        return False
    return _READERS.is_all_of(singular(bare))


def singular(words: Phrase) -> Phrase:
    """With its last word in the singular."""
    return words.with_word(len(words) - 1, lx.singular(words.words[-1].text))


def one_of(words: Phrase) -> Phrase:
    """One member of a class: "agency workers" → "an agency worker"."""
    words = lx.uncapitalised(words)
    if words.at(0) in ("all", "any", "each", "every", "most", "some", "no", "many"):
        words = with_article(words[1:]) if not lx.is_plural(head(words)) else words[1:]
    if not words or lx.is_function_word(words.at(0)) or not lx.is_plural(head(words)):
        return words
    if not is_person(words) and not _counts_singly(words):
        return words
    end = head_end(words)
    for index in range(end):
        closes = index == end - 1 or words.at(index + 1) in (",", "or", "and")
        if closes or words.words[index + 1].is_aside:
            words = words.with_word(index, lx.singular(words.words[index].text))
        if words.at(index) == "and" and lx.is_plural(head(words[index + 1 : end])):
            words = words.with_word(index, "or")
    if words.at(end) in ("that", "which", "who") and _is_a_plural_verb(words.at(end + 1)):
        words = words[: end + 1] + said_of(Phrase(), words[end + 1 :]).predicate
    return with_article(words)


def _is_a_plural_verb(key: str) -> bool:
    return key in ("are", "were", "have", "do") or "VBP" in lx.tags(key)


def _counts_singly(words: Phrase) -> bool:
    """One kind of thing, with a singular that reads well. A list of kinds is left as it is."""
    noun = head(words)
    listed = words.has({",", "and", "or"})
    gerund = "VBG" in lx.tags(words.at(0))
    return not (listed or gerund) and lx.is_known(noun) and noun not in lx.PLURAL_ONLY


def with_article(words: Phrase) -> Phrase:
    if not words or lx.is_function_word(words.at(0)):
        return words
    first = words.words[0].text
    spelled_out = first.isupper() and len(first) <= 3
    vowel = first[0] in "AEFHILMNORSX" if spelled_out else first[0].lower() in "aeiou"
    sounds_as_you = first.lower().startswith(("uni", "use", "eu", "u.", "uk", "us ", "one"))
    return phrase("an" if vowel and not sounds_as_you else "a") + words


def a_person(words: Phrase) -> Phrase:
    """As `one_of`, and with an article even where the source has none: "a sole trader"."""
    one = one_of(words)
    if head(one) in ("staff", "personnel", "faculty") and head_end(one) == len(one):
        one = one + "member"
    return with_article(one)
