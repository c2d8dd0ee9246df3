"""Noun phrases that pick out some things of a kind: "goods sold abroad", "any fish with a tag"."""

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.synthesis.english.conditions import groups
from nesy_rag.synthesis.english.cues import cues

_LONGEST_NOUN = 3


def picks_out(words: Phrase) -> bool:
    """ "The fee that you paid" is one thing, and so no class of them."""
    if not _opens_a_class(words) or words.at(0) == "no":
        return False
    end = next((i for i, key in enumerate(words.keys) if _ends_the_noun(key)), len(words))
    is_general = lx.is_plural(words.at(end - 1)) or words.at(0) in cues("restriction.any")
    is_general = is_general and (end <= _LONGEST_NOUN or words.at(0) not in ("a", "an"))
    is_linked = words.at(end) in cues("restriction.links") and words.at(end + 1) not in lx.DEFINITE
    return (
        any(_opens_its_own_clause(words, index) for index in range(1, end))
        or any(_is_said_of_the_noun(words, index) for index in range(1, end))
        or (is_general and is_linked and words.at(end + 1) not in lx.OBJECT_PRONOUNS)
        or (words.at(end) in lx.PREPOSITIONS and words.at(end + 1) in ("which", "whom"))
        or _is_measured(words, end)
    )


def names_a_group(words: Phrase) -> bool:
    """ "Students", "any landlord", but neither "the student" nor "applicants"."""
    is_general = lx.is_plural(nouns.head(words)) or words.at(0) in cues("restriction.any")
    is_group = nouns.is_person(words) and not groups.is_everyone(words[: nouns.head_end(words)])
    return is_general and is_group and _opens_a_class(words)


def is_an_act(words: Phrase) -> bool:
    """ "Selling the car", as against "selling prices"."""
    following = words.at(1)
    governs = lx.is_function_word(following) and following != "of"
    is_verb = "VBG" in lx.tags(words.at(0)) and (governs or not lx.tags(words.at(0)) & {"NN", "JJ"})
    return is_verb and len(words) > 1


def _opens_a_class(words: Phrase) -> bool:
    first = words.at(0)
    if lx.is_function_word(first):
        return first in lx.INDEFINITE or first == "those"
    is_an_order = "VB" in lx.tags(first) and lx.is_function_word(words.at(1))
    is_an_order = is_an_order and (lx.is_determiner(words.at(1)) or words.at(1) in lx.PRONOUNS)
    return bool(first) and not (is_an_order or lx.is_auxiliary(first) or first == "be")


def _ends_the_noun(key: str) -> bool:
    return key in lx.PREPOSITIONS or key in lx.SUBORDINATORS or key in (",", ";", ":")


def _opens_its_own_clause(words: Phrase, index: int) -> bool:
    """ "Gifts that you accept", "gifts you accept"."""
    key, previous = words.at(index), words.at(index - 1)
    if previous in lx.CONJUNCTIONS or index + 1 == len(words):
        return False
    has_a_verb = any(tag.startswith(("VB", "MD")) for tag in lx.tags(words.at(index + 1)))
    has_a_verb = has_a_verb or lx.is_auxiliary(words.at(index + 1))
    is_bare = key in cues("restriction.subjects") and (
        has_a_verb or lx.is_adverb(words.at(index + 1))
    )
    follows_a_noun = (
        previous in lx.INDEFINITE_PRONOUNS or lx.is_plural(previous) or _is_a_noun(previous)
    )
    return (is_bare and follows_a_noun) or key in lx.RELATIVES


def _is_said_of_the_noun(words: Phrase, index: int) -> bool:
    """A participle after its noun: "debts still owing", "beer brewed at home"."""
    key = words.at(index)
    if not lx.is_participle(key) or key == "using" or not words.words[index].text.islower():
        return False
    noun = words.at(index - 1 - (lx.is_adverb(words.at(index - 1)) or words.at(index - 1) == "not"))
    if lx.is_plural(noun) or noun in lx.INDEFINITE_PRONOUNS:
        return True
    leads_on = lx.is_function_word(words.at(index + 1)) and words.at(index + 1) not in (
        "of",
        "and",
        "or",
    )
    leads_on = leads_on or (
        words.at(0) in cues("restriction.any") and nouns.is_person(words[:index])
    )
    return _is_a_noun(noun) and "NN" not in lx.tags(key) and leads_on


def _is_a_noun(key: str) -> bool:
    """A word that the dictionary lacks is most often one."""
    kinds = lx.tags(key)
    return "NN" in kinds if kinds else key.isalpha() and not lx.is_function_word(key)


def _is_measured(words: Phrase, end: int) -> bool:
    """ "Orders over £40", "flights of more than 6 hours"."""
    if not any(map(str.isdigit, words[: end + 4].text)):
        return False
    limit = next((each for each in quantities_in(words.text) if each.compared), None)
    start = words.covering(limit.start, limit.end)[0] if limit else 0
    is_a_deadline = words.at(start) in cues("requirement.timing")
    is_counted = lx.is_plural(words[: min(start, end)].trimmed({"worth"}).last)
    is_counted = is_counted or words.at(0) in cues("restriction.any")
    return 0 < start <= end + (words.at(end) == "of") and is_counted and not is_a_deadline
