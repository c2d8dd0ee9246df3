"""Yes/no questions that test an amount which the story gives."""

from dataclasses import replace
from fractions import Fraction

from nesy_rag.core.values import Bounds, FactType, Scalar, Test
from nesy_rag.facts.bounds import all_of, settles
from nesy_rag.facts.measures import ReadValue
from nesy_rag.facts.narrative.amounts import Amounts
from nesy_rag.facts.narrative.clauses import quote_of
from nesy_rag.facts.narrative.deadlines import time_since
from nesy_rag.facts.narrative.related import Found
from nesy_rag.facts.thresholds import amount_as, limit_as, tested_type
from nesy_rag.facts.wording.likeness import missing
from nesy_rag.facts.wording.questions import SELF, Point
from nesy_rag.facts.wording.vocabulary import form, ideas_listed, ideas_of, mentions, opens
from nesy_rag.language.quantities import quantities_in

_MOST_REWORDED = 2


def by_arithmetic(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    if (said := _in_time(point, amounts)) or point.parts:
        return said
    if mentions("age_by_a_day", point.text):
        return _of_age_by_a_day(point, amounts)
    return _as_a_share_of_income(point, amounts) or _by_its_limit(point, amounts)


def _by_its_limit(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    type = tested_type(point)
    if not (type and point.limit):
        return None
    asked = limit_as(point, type, amounts.today)
    if not point.limit.compared:
        if mentions("opens_a_period", point.text[: point.limit.start]):
            return None
        # Whoever has worked for a year has "completed 90 days".
        is_perfect = point in amounts.placed and point.text.startswith(("Has ", "Have "))
        if not ((is_perfect or opens("reaching", point.text)) and isinstance(asked, Fraction)):
            return None
        asked = all_of([Test(">=", asked)])
    asks_of_any = point.person == SELF or mentions("any_member", point.text)
    if type.kind == "age" and asks_of_any and point.roles:
        return _of_any_relative(point, amounts)
    if not (said := _tested(amounts.answering(point, type), asked)):
        return None
    holds, quote = said
    # The amount may be right and the rest of the condition unsaid.
    words = form("money_topics").sub(" ", form("themes").sub(" ", point.without_limit))
    rest = ideas_of(form("persons").sub(" ", words)) & point.ideas
    rest -= ideas_listed("measure_words") | ideas_listed("plain_money_words")
    unsaid = missing(rest, ideas_of(quote))
    # An amount that was placed by its meaning is told in other words.
    if holds and len(unsaid) > (_MOST_REWORDED if point in amounts.placed else 0):
        return None
    return holds != point.is_negated(point.ideas), quote


def _of_age_by_a_day(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    """To be 18 by a day is to be at least 18 on it."""
    asked = form("age_by_a_day").search(point.text)
    if not asked or point.is_negated() or len(limits := quantities_in(asked["age"])) != 1:
        return None
    (limit,), age = limits, FactType("age")
    if limit.value is not None:
        if mentions("on_that_day", point.text[asked.end() :]):
            return None
        limit = replace(limit, tests=(Test(">=", limit.value),))
    return _tested(amounts.answering(point, age), amount_as(limit, age, amounts.today))


def _in_time(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    type = tested_type(point)
    if not type or not (since := time_since(point, type, amounts.narrative, amounts.today)):
        return None
    return _tested(Found(ReadValue(since[0]), since[1]), limit_as(point, type, amounts.today))


def _as_a_share_of_income(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    """ "Is your rent over 30% of your income?"."""
    limit = point.limit
    if not limit or not opens("of_your_income", point.text[limit.end :]) or point.is_negated():
        return None
    if not limit.compared or not (share := amounts.money.share(point)):
        return None
    found = Found(ReadValue(share[0] * (100 if limit.kind == "percent" else 1)), share[1])
    return _tested(found, all_of(limit.tests))


def _tested(found: Found | None, asked: Scalar | Bounds | None) -> tuple[bool, str] | None:
    if found is None or asked is None or not isinstance(found.read.value, Scalar | Bounds):
        return None
    holds = settles(found.read.value, asked)
    return None if holds is None else (holds, found.quote)


def _of_any_relative(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    """One child under 5 is enough to have one. To have none, every child's age must be told."""
    age = FactType("age")
    asked = limit_as(point, age, amounts.today)
    told = [each for each in amounts.ages if each.person == point.owner]
    years = [amount_as(each.age, age, amounts.today) for each in told]
    passes = [None if each is None or asked is None else settles(each, asked) for each in years]
    words = form("persons").sub(" ", form("any_member").sub(" ", point.without_limit))
    rest = ideas_of(words) - ideas_listed("measure_words")
    if True in passes and not missing(
        rest, frozenset().union(*(c.ideas for c in amounts.narrative.clauses))
    ):
        return not point.is_negated(), told[passes.index(True)].clause.quote
    children = amounts.children if point.owner == "child" else None
    if children and passes == [False] * children.size:
        return point.is_negated(), quote_of(
            [each.clause for each in told]
        ) if told else children.quote
    return None
