"""Conditions on the ages of several people: any of them, all of them, or so many."""

from fractions import Fraction

from nesy_rag.core.values import FactType
from nesy_rag.language import lexicon as lx
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.synthesis.english.conditions.times import is_age
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import Condition, Fact, Members, any_of

_AGES = FactType("people", attributes=(("age", FactType("age")),))
HOUSEHOLD = Fact("How old is each person in your household?", _AGES)
CHILDREN = Fact("How old is each of your children?", _AGES)
_LINKS = frozenset({"who", "that", "is", "are", "aged", "age", "the", "of"})
_AT_HOME = frozenset({"in", "of", "your", "the", "household", "family", "home"})


def household_condition(clause: Clause) -> Condition | None:
    subject = clause.subject
    if clause.verb in lx.DO and clause.has_auxiliary:
        clause = Clause(subject, clause.complement)
    has = clause.verb in ("have", "has", "include", "includes") and not clause.has_auxiliary
    if has and subject.last in ("you", "household", "family", "it"):
        described = clause.complement
    elif clause.verb in lx.BE:
        described = subject + clause.predicate
    else:
        return None
    found = _people(described, in_household=has and subject.last != "you")
    if not found:
        return None
    people, least, rest = found
    ages = [each for each in quantities_in(rest.text) if is_age(each)]
    spans = [rest.covering(age.start, age.end) for age in ages]
    unread = {key for i, key in enumerate(rest.keys) if not any(a <= i < b for a, b in spans)}
    if not ages or unread - _LINKS - ({",", "or"} if least == 1 else set()):
        return None
    return any_of(Members(people, age.tests, least, clause.whole.span) for age in ages)


def _people(words: Phrase, *, in_household: bool) -> tuple[Fact, int | None, Phrase] | None:
    """Whose ages count, how many of them must pass, and the words that give the age."""
    if (rest := cues("measure.everyone").after(words)) is not None:
        return HOUSEHOLD, None, rest
    if (rest := cues("measure.households").after(words)) is not None:
        return HOUSEHOLD, 1, rest
    if in_household and words.at(0) in ("someone", "anyone", "somebody"):
        return HOUSEHOLD, 1, words[1:]
    noun = cues("measure.children").find(words)
    if not noun or (least := _how_many(words[: noun[0]])) is None:
        return None
    rest = words[noun[1] :]
    if rest.at(0) in ("in", "of") and rest.at(2) in _AT_HOME:
        return HOUSEHOLD, least, rest[3:]
    return (HOUSEHOLD if in_household else CHILDREN), least, rest


def _how_many(words: Phrase) -> int | None:
    if words.keys in ((), ("a",), ("any",), ("at", "least", "one"), ("one", "or", "more")):
        return 1
    match quantities_in(words.text):
        case [amount] if amount.kind == "number" and len(amount.tests) == 1:
            test = amount.tests[0]
            if test.operator in (">=", ">") and isinstance(test.constant, Fraction):
                return int(test.constant) + (test.operator == ">")
    return None
