"""Questions in other words that ask for, or test, the value of a typed fact."""

from datetime import date
from fractions import Fraction

from nesy_rag.core.values import NUMERIC_KINDS, Bounds, Scalar, Test
from nesy_rag.facts.bounds import opposite
from nesy_rag.facts.exchanges.links import Link, link_as_asked
from nesy_rag.facts.exchanges.pairs import SAME, Pair
from nesy_rag.facts.replies import choices_in
from nesy_rag.facts.thresholds import limit_as, tested_type
from nesy_rag.facts.wording.likeness import cover, has_number
from nesy_rag.facts.wording.questions import SELF, THEY
from nesy_rag.facts.wording.vocabulary import (
    form,
    ideas_listed,
    ideas_of,
    meaning_in,
    meanings_in,
    mentions,
)


def typed_link(pair: Pair, today: date) -> list[Link]:
    theirs, type = pair.theirs, pair.target.type
    # A typed question shares few words with one that tests its value.
    score = max(pair.score, SAME) + pair.score / 10
    if theirs.parts:
        return []
    if theirs.wants_value:
        return [Link(pair, score)] if _asks_the_same(pair) else []
    said: Scalar | Bounds | None = None
    if type.kind == "one_of":
        chosen = choices_in(theirs.positive, type.choices)
        explained = pair.target.wording | ideas_of(" ".join(type.choices).replace("_", " "))
        said = chosen[0] if len(chosen) == 1 and cover(theirs.ideas, explained) >= 0.5 else None
    elif type.kind == "integer" and _asks_if_any(pair):
        return [Link(pair, score, Bounds(((Test(">=", Fraction(1)),),)), Fraction(0))]
    elif type.kind in (*NUMERIC_KINDS, "date") and _tests_the_same(pair):
        said = limit_as(theirs, type, today)
    return [] if said is None else [link_as_asked(pair, score, said, opposite(said))]


def _asks_if_any(pair: Pair) -> bool:
    """ "Do you have children?" beside "How many children do you have?"."""
    asked = form("asks_if_any").fullmatch(pair.theirs.text)
    return asked is not None and ideas_of(asked[1]) == pair.ours.ideas


def _asks_the_same(pair: Pair) -> bool:
    theirs, ours = pair.theirs, pair.ours
    if pair.target.type.kind == "age":
        return (mentions("asks_age", theirs.text) or "birth" in theirs.ideas) and _one_owner(pair)
    if pair.target.type.kind == "money" and (topic := meaning_in("money_topics", ours.text)):
        plain = ideas_listed("plain_money_words")
        jointly = mentions("jointly", theirs.text) == mentions("jointly", ours.text)
        same = topic == meaning_in("money_topics", theirs.text) and jointly
        return same and theirs.roles == ours.roles and (pair.unsaid | pair.added) <= plain
    themes = [{theme for theme, _ in meanings_in("themes", each.text)} for each in (theirs, ours)]
    if themes[0] and themes[0] == themes[1] and pair.target.type.kind == "duration":
        return theirs.roles == ours.roles and mentions("asked_period", theirs.text) == bool(
            pair.target.type.period
        )
    particular = (pair.unsaid | pair.added) - ideas_listed("measure_words")
    return theirs.roles == ours.roles and pair.cosine >= (0.8 if particular else 0.5)


def _tests_the_same(pair: Pair) -> bool:
    theirs, ours, type = pair.theirs, pair.ours, pair.target.type
    if (tested := tested_type(theirs)) is None or has_number(pair.added):
        return False
    if type.kind == "age":
        is_age = tested.kind == "age" or (tested.kind == "date" and "birth" in theirs.ideas)
        return is_age and _one_owner(pair)
    people = {theirs.owner or SELF, ours.owner or SELF}
    if tested.kind == "age" or (len(people) > 1 and THEY not in people):
        return False
    if type.kind == "duration" and bool(tested.period) != bool(type.period):
        return False
    measures = ideas_listed("plain_money_words" if type.kind == "money" else "measure_words")
    asked = theirs.ideas - measures - ideas_of(" ".join(form("persons").findall(theirs.text)))
    explained = 1 - len(pair.added & asked) / max(1, len(asked))
    if pair.cites_their_limit:
        return pair.cosine >= 0.3 or explained >= 0.5
    return explained >= 0.6 and (pair.ours_covered > 0 or pair.cosine >= 0.4)


def _one_owner(pair: Pair) -> bool:
    owners = {pair.theirs.owner, pair.ours.owner}
    if None in owners:
        return pair.cites_their_limit and pair.ours.owner != SELF
    return len(owners) == 1 or THEY in owners
