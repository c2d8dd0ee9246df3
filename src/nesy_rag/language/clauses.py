"""Finding a clause's subject and its finite verb."""

from collections.abc import Container
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from nesy_rag.language import lexicon as lx
from nesy_rag.language.phrases import Phrase

_OPENS_A_TIME = frozenset({"before", "after", "until", "since"})


@dataclass(frozen=True, slots=True)
class Clause:
    subject: Phrase
    predicate: Phrase
    """From the finite verb on, or from the adverbs before it."""

    @property
    def whole(self) -> Phrase:
        return self.subject + self.predicate

    @property
    def verb_index(self) -> int:
        return skip_adverbs(self.predicate, 0)

    @property
    def verb(self) -> str:
        return self.predicate.at(self.verb_index)

    @property
    def complement(self) -> Phrase:
        return self.predicate[self.verb_index + 1 :]

    @property
    def has_auxiliary(self) -> bool:
        """Whether the verb is one that a question can open with."""
        following = self.predicate.at(skip_adverbs(self.predicate, self.verb_index + 1))
        if self.verb in lx.HAVE:
            perfect = "VBN" in lx.tags(following) or following == "got"
            return perfect and following not in lx.DESCRIBING_PARTICIPLES
        if self.verb in lx.DO:
            return "VB" in lx.tags(following)
        return lx.is_auxiliary(self.verb)


class Evidence(IntEnum):
    """How surely a word is its clause's finite verb."""

    NONE = 0
    WEAK = 1
    FAIR = 2
    STRONG = 3


def skip_adverbs(words: Phrase, index: int) -> int:
    while index < len(words):
        key = words.at(index)
        step = lx.NEGATORS.at(words, index) or (lx.is_adverb(key) or words.words[index].is_aside)
        if not step:
            break
        index += step
    return index


def clause_of(words: Phrase, least: Evidence = Evidence.WEAK) -> Clause | None:
    """A statement, cut before its finite verb. Verbs of relative clauses are passed over."""
    best, where, embedded = Evidence.NONE, 0, False
    for index in range(1, len(words)):
        key = words.at(index)
        # "Staff who are hurt while they work can claim" has its verb after the "while".
        is_past_the_subject = key in lx.SUBORDINATORS and (
            best or not words[:index].has({"who", "that"})
        )
        if key in (";", ":") or is_past_the_subject:
            break
        # "You" comes first in a joint subject, so after "and" it opens a clause of its own.
        enough = Evidence.WEAK if words.at(index + 1) in lx.PRONOUNS else Evidence.FAIR
        if best >= enough and _opens_next_clause(words, index):
            break
        if key in lx.SUBORDINATORS or _opens_relative_clause(words, index):
            embedded = True
            continue
        if _continues_relative_clause(words, index):
            continue
        evidence = _finite(words, index, embedded)
        if embedded:
            # The noun after "whose" may look like a verb.
            embedded = evidence < (
                Evidence.STRONG
                if "whose" in words.keys[max(0, index - 3) : index]
                else Evidence.FAIR
            )
        elif evidence > best:
            best, where = evidence, index
        if best is Evidence.STRONG:
            break
    if best < least:
        return None
    where = _before_adverbs(words, _later_modal(words, where) or where)
    return Clause(words[:where].trimmed({","}), words[where:])


def _later_modal(words: Phrase, verb: int) -> int | None:
    """The "will" of "work begun before the deal is signed will not count"."""
    modal = words.index(lx.MODALS, verb + 1)
    if modal is None or words.at(verb) in lx.MODALS or not words[1:verb].has(_OPENS_A_TIME):
        return None
    between = words[verb + 1 : modal]
    breaks: tuple[Container[str], ...] = (
        lx.CONJUNCTIONS,
        lx.RELATIVES,
        lx.SUBORDINATORS,
        lx.PRONOUNS,
        {",", ";"},
    )
    return None if any(between.has(each) for each in breaks) else modal


def _before_adverbs(words: Phrase, index: int) -> int:
    while index > 1 and (lx.is_adverb(words.at(index - 1)) or words.at(index - 1) in lx.NEGATORS):
        index -= 1
    return index - 2 if index > 2 and lx.NEGATORS.at(words, index - 2) == 2 else index


def _opens_next_clause(words: Phrase, index: int) -> bool:
    following = words.at(index + 1)
    subject = following in lx.PRONOUNS or following in ("your", "one", "either", "any", "all")
    if words.at(index) == ",":
        return following in ("you", "they", "we")
    return words.at(index) in lx.CONJUNCTIONS and subject


def _opens_relative_clause(words: Phrase, index: int) -> bool:
    key, previous = words.at(index), words.at(index - 1)
    if key in lx.RELATIVES:
        return key != "that" or previous not in lx.PREPOSITIONS
    after_noun = previous in lx.INDEFINITE_PRONOUNS or not lx.is_function_word(previous)
    return key in ("you", "we", "they") and after_noun


def _continues_relative_clause(words: Phrase, index: int) -> bool:
    """The "has" of "anyone who is 18, has a permit, and pays the fee may fish"."""
    if words.at(index - 1) != "," or words.at(index) in lx.MODALS:
        return False
    who, later = words[:index].index({"who"}), words[index:]
    joint = later.index(lx.CONJUNCTIONS)
    if not (who and words.at(who - 1) != "," and joint):
        return False
    last = later[joint + 1 :]
    # The main verb comes after that of the last part.
    has_two_verbs = _can_be_finite(last.at(skip_adverbs(last, 0))) and any(
        map(lx.is_auxiliary, last.keys[2:])
    )
    return last.has(lx.MODALS) or (has_two_verbs and not last.has(lx.RELATIVES))


@lru_cache(maxsize=50_000)
def _can_be_finite(key: str) -> bool:
    return lx.is_auxiliary(key) or not lx.tags(key).isdisjoint({"VBP", "VBZ", "VBD"})


def _finite(words: Phrase, index: int, embedded: bool) -> Evidence:
    key, word = words.keys[index], words.words[index]
    if not _can_be_finite(key):
        return Evidence.NONE
    before = _before_adverbs(words, index) - 1
    before -= before > 0 and words.words[before].is_aside
    previous = words.at(before)
    if previous == "to" and not embedded and "VB" not in lx.tags(key) and key not in lx.MODALS:
        return (
            Evidence.FAIR
            if "NNS" not in lx.tags(key) and "VBN" not in lx.tags(key)
            else Evidence.NONE
        )
    if previous == "to" or previous in lx.CONJUNCTIONS or lx.is_auxiliary(previous):
        return Evidence.NONE
    if lx.is_auxiliary(key):
        return Evidence.NONE if word.text == "May" else Evidence.STRONG
    kinds = lx.tags(key)
    if not word.text.islower() or previous in ("be", "been"):
        return Evidence.NONE
    if previous in lx.PRONOUNS or (embedded and previous in ("who", "that", "which")):
        return Evidence.STRONG
    if previous in ('"', "'") and words.at(before - 1) in lx.PRONOUNS:
        return Evidence.STRONG
    if before == 0 and previous in ("this", "that", "these"):
        return Evidence.STRONG if lx.is_verb_first(key) else Evidence.NONE
    if previous in ("them", "him", "us"):
        return Evidence.NONE if kinds & {"VB", "VBN"} else Evidence.STRONG
    if lx.is_function_word(previous) or previous.endswith(("'s", "s'")):
        return Evidence.NONE
    return _after_noun(words, index, plural=lx.is_plural(previous))


def _after_noun(words: Phrase, index: int, *, plural: bool) -> Evidence:
    key, following = words.at(index), words.at(index + 1)
    kinds = lx.tags(key)
    takes_object = lx.is_determiner(following) or following in lx.OBJECT_PRONOUNS
    if "VBD" in kinds and "VBP" not in kinds:
        if "VBN" not in kinds:
            return Evidence.STRONG
        return Evidence.FAIR if takes_object else Evidence(following != "by")
    if key in ("need", "needs") and following == "to":
        return Evidence.STRONG
    far_from_head = words[:index].has(lx.PREPOSITIONS) or words[:index].has(lx.RELATIVES)
    agrees = plural != ("VBZ" in kinds) or far_from_head
    if lx.is_auxiliary(following):
        return Evidence.NONE
    if not (agrees or words[:index].has(lx.CONJUNCTIONS)):
        # "Livestock include" and "staff get" have plurals that do not look it.
        may_be_a_noun = kinds & {"NN", "NNS", "JJ", "VBZ"} or "JJ" in lx.tags(words.at(index - 1))
        return Evidence.NONE if may_be_a_noun else Evidence.FAIR
    if not kinds & {"NN", "NNS", "JJ"} or (takes_object and following not in ("that", "you")):
        return Evidence.STRONG
    if following == "of":
        return Evidence.NONE
    acts_on = not lx.is_function_word(following) and not lx.is_verb_first(following)
    if "VBZ" in kinds and agrees and lx.is_verb_first(key) and following and acts_on:
        return Evidence.STRONG
    likely = lx.is_verb_first(key) or (not following and "VBZ" in kinds and index > 1)
    return Evidence.FAIR if likely and agrees else Evidence(agrees)
