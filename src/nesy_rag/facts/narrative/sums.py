"""The sums of money in a story, and what each is for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from nesy_rag.core.values import Test
from nesy_rag.facts.narrative.clauses import Clause, Narrative
from nesy_rag.facts.narrative.subjects import WE
from nesy_rag.facts.wording.vocabulary import (
    form,
    meaning_in,
    meanings_in,
    mentions,
    opens,
)
from nesy_rag.language.quantities import Quantity

# Nobody who says "I earn 40,000" means a week or a month.
_SURELY_YEARLY = 12_000
UNPLACED = "unplaced"
"""The topic of a recurring sum that may be more income: "her father sends $500 a month"."""


@dataclass(frozen=True, slots=True)
class Sum:
    topic: str
    amount: Quantity
    clause: Clause
    is_part: bool
    """It may be one source of several: "I get $900 from my annuity"."""

    @property
    def is_joint(self) -> bool:
        text = self.clause.text
        shared = self.clause.person == WE or mentions("jointly", text) or text.startswith("They ")
        return shared and not mentions("per_person", self.clause.text)


def sums_in(narrative: Narrative) -> Iterator[Sum]:
    previous: Sum | None = None
    for clause in (each for each in narrative.clauses if not each.is_past):
        for none in form("no_money").finditer(clause.told):
            nothing = Quantity(
                clause.start + none.start(),
                clause.start + none.end(),
                "number",
                (Test("=", Fraction(0)),),
            )
            topic = meaning_in("money_topics", none[0])
            yield Sum(
                topic,
                replace(nothing, period=None if topic == "savings" else "year"),
                clause,
                False,
            )
        amounts = [each for each in clause.quantities if _is_money(clause, each)]
        for index, amount in enumerate(amounts):
            start = amounts[index - 1].end if index else clause.start
            end = amounts[index + 1].start if index + 1 < len(amounts) else clause.end
            near = replace(clause, start=start, end=end)
            if found := _sum(near.before(amount), amount, near.after(amount), clause, previous):
                previous = found
                yield found


def _sum(before: str, amount: Quantity, after: str, clause: Clause, last: Sum | None) -> Sum | None:
    if mentions("not_the_amount", before[-40:]) or opens("a_difference", after):
        return None
    period = amount.period or meaning_in("asked_period", before)
    if not period and last and opens("share_of_last", after):
        period = last.amount.period
    earlier = [topic for topic, _ in meanings_in("money_topics", before)]
    is_part = opens("one_source", after) and not earlier
    if named := form("topic_after").match(after):
        topic = meaning_in("money_topics", named[1])
    elif earlier:
        topic = "rent" if earlier[-2:] == ["rent", "cost"] else earlier[-1]
    elif period and mentions("livelihood", before):
        topic = "income"
    elif period and mentions("receiving", before):
        topic, is_part = "income", True
    elif mentions("paying", before) or (not period and mentions("price_before_noun", before)):
        topic = "cost"
    elif period:
        topic = UNPLACED
    else:
        return None
    if topic == "income" and isinstance(amount.value, Fraction) and amount.value >= _SURELY_YEARLY:
        period = period or "year"
    is_part = is_part and not mentions("wholly", clause.text)
    return Sum(topic, replace(amount, period=period), clause, is_part)


def _is_money(clause: Clause, quantity: Quantity) -> bool:
    if quantity.kind != "number":
        return quantity.kind == "money"
    is_whole = quantity.period or opens("number_is_whole_sum", clause.after(quantity))
    return bool(is_whole) and mentions("topic_before_number", clause.before(quantity))
