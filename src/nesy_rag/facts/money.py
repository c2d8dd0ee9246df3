"""The sums of money in a story: what each is for, and whose it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from nesy_rag.core.values import Bounds, FactType, Scalar, Test
from nesy_rag.facts.household import Household
from nesy_rag.facts.narrative import WE, Clause, Narrative
from nesy_rag.facts.questions import SELF, Point, owner_of
from nesy_rag.facts.thresholds import amount_as
from nesy_rag.facts.vocabulary import ideas_of, meaning_in, meanings_in, mentions, pattern, table
from nesy_rag.language.quantities import Quantity

# Nobody who says "I earn 40,000" means a week or a month.
_SURELY_YEARLY = 12_000


@dataclass(frozen=True, slots=True)
class _Sum:
    topic: str
    amount: Quantity
    clause: Clause
    is_part: bool
    """One source of several, perhaps: "I get $900 from SSDI"."""


def money_in(
    narrative: Narrative,
    household: Household | None,
    topic: str,
    point: Point,
    type: FactType,
    today: date,
) -> tuple[Scalar | Bounds, str] | None:
    """The value that the question asks for, and the words that give it."""
    supposed = topic == "cost" or mentions("prospective", point.text)
    sums = [
        each
        for each in _sums(narrative)
        if each.topic == topic and (supposed or each.amount.start < each.clause.wished_from)
    ]
    if not _names_no_other_sum(point, sums):
        return None
    if topic == "income":
        return _income(narrative, household, sums, point, type, today)
    sums = [each for each in sums if narrative.is_about(each.clause, point.person or SELF)]
    recurring = type.period not in (None, "once")
    sums = [each for each in sums if recurring or not each.amount.period or type.period is None]
    if len(sums) != 1 or (recurring and not sums[0].amount.period and type.period != "month"):
        return None
    value = amount_as(sums[0].amount, type, today)
    return None if value is None else (value, sums[0].clause.quote)


def _names_no_other_sum(point: Point, sums: Sequence[_Sum]) -> bool:
    """ "Your investment income" is not answered by "I earn"."""
    generic = frozenset(ideas_of(" ".join(table("plain_money_words"))))
    words = pattern("<money_topics>|<persons>").sub(" ", point.text)
    particular = (frozenset(ideas_of(words)) & point.ideas) - generic
    if meaning_in("money_topics", point.text) == "cost":
        return True
    return not particular or any(particular & each.clause.ideas for each in sums)


def _income(
    narrative: Narrative,
    household: Household | None,
    sums: Sequence[_Sum],
    point: Point,
    type: FactType,
    today: date,
) -> tuple[Scalar | Bounds, str] | None:
    shared = mentions("jointly", point.text)
    alone = household is not None and household.size == 1
    joint = [each for each in sums if _is_joint(each)]
    if shared and joint:
        counted, complete = joint, len(joint) == 1
        if not complete:
            return None
    elif shared:
        counted = [each for each in sums if each.clause.person != "other"]
        earners = {each.clause.person or SELF for each in counted}
        complete = _all_earners(narrative, household, earners)
    else:
        owner = owner_of(point)
        counted = [each for each in sums if narrative.is_about(each.clause, owner)]
        # A document that says "your income" of a family means what the family lives on.
        counted = [each for each in counted if each not in joint or alone or owner == SELF]
        complete = True
    values = [
        amount_as(each.amount, type, today) if each.amount.period else None for each in counted
    ]
    if not values or None in values:
        return None
    first, last = counted[0].clause, counted[-1].clause
    quote = replace(first, end=last.end).quote if first.source is last.source else first.quote
    people = [each.clause.person for each in counted]
    if len(set(people)) < len(people) and not all(each.is_part for each in counted[1:]):
        return None
    complete = complete and not all(each.is_part for each in counted)
    if complete and len(values) == 1 and values[0] is not None:
        return values[0], quote
    if not all(isinstance(value, Fraction) for value in values):
        return None
    total = sum((value for value in values if isinstance(value, Fraction)), Fraction(0))
    return total if complete else Bounds(((Test(">=", total),),)), quote


def _is_joint(sum_: _Sum) -> bool:
    each = pattern(r"\b(?:each|both|apiece)\b").search(sum_.clause.text)
    return not each and (sum_.clause.person == WE or mentions("jointly", sum_.clause.text))


def _all_earners(narrative: Narrative, household: Household | None, earners: set[str]) -> bool:
    if household is None:
        return False
    adults = [role for role in household.others or () if role != "child"]
    if household.others is None:
        return len(earners) == min(household.size, 2) and earners <= {
            narrative.applicant,
            "partner",
        }
    return len(adults) == len(set(adults)) and earners >= {narrative.applicant, *adults}


def _sums(narrative: Narrative) -> Iterator[_Sum]:
    previous: _Sum | None = None
    for clause in narrative.clauses:
        amounts = [each for each in clause.quantities if _is_money(clause, each)]
        for index, amount in enumerate(amounts):
            start = amounts[index - 1].end if index else clause.start
            end = amounts[index + 1].start if index + 1 < len(amounts) else clause.end
            before, after = clause.source[start : amount.start], clause.source[amount.end : end]
            found = _topic(before[-200:], after[:200], amount)
            if (
                found is None
                or mentions("not_the_amount", before[-40:])
                or pattern(r"\s(?:more|less|extra|each|apiece)\b").match(after)
            ):
                continue
            topic, is_part = found
            period = amount.period or meaning_in("asked_period", before)
            if not period and previous and pattern(r"\sof\s(?:it|that)\b").match(after):
                period = previous.amount.period
            large = isinstance(amount.value, Fraction) and amount.value >= _SURELY_YEARLY
            period = period or ("year" if large and topic == "income" else None)
            is_part = is_part and not mentions("wholly", clause.text)
            previous = _Sum(topic, replace(amount, period=period), clause, is_part)
            yield previous


def _is_money(clause: Clause, quantity: Quantity) -> bool:
    if quantity.kind != "number":
        return quantity.kind == "money"
    follows_cue = pattern(r"<money_topics>(?:\s(?:is|are|of|me))?\s$").search(
        clause.before(quantity)
    )
    bare = quantity.period or pattern(r"\s?(?:$|[,.;]|(?:and|in|at|from)\b)").match(
        clause.after(quantity)
    )
    return bool(follows_cue and bare)


def _topic(before: str, after: str, amount: Quantity) -> tuple[str, bool] | None:
    """What the sum is for, and whether it may be only a part of that."""
    naming = pattern(
        r"\s?(?:of\s(?:it|that)\s)?(?:(?:goes\s|sitting\s)?(?:in|for|on|to|of|as)\s)?(?:(?:an?|my|our|the)\s)?(?:\w+\s)?(<money_topics>)"
    )
    named = naming.match(after) if not pattern(r"\s(?:and|but|with|so)\b").match(after) else None
    earlier = [topic for topic, _ in meanings_in("money_topics", before)]
    source = pattern(r"\s(?:from|pension)\b").match(after) is not None
    if named:
        return meaning_in("money_topics", named[1]), source
    if earlier:
        return ("rent" if "rent" in earlier and earlier[-1] == "cost" else earlier[-1]), False
    if amount.period and pattern(r"\b(?:gets?|receives?|on)\s$").search(before):
        return "income", True
    if pattern(r"\b(?:an?)\s$").search(before) and not amount.period:
        return "cost", False
    return None
