"""The sums of money in a story: what each is for, and whose it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from nesy_rag.core.values import Bounds, FactType, Scalar, Test
from nesy_rag.facts.narrative.clauses import Clause, Narrative, quote_of
from nesy_rag.facts.narrative.household import Group
from nesy_rag.facts.narrative.subjects import WE
from nesy_rag.facts.thresholds import amount_as
from nesy_rag.facts.wording.questions import SELF, Point
from nesy_rag.facts.wording.vocabulary import (
    form,
    ideas_listed,
    ideas_of,
    meaning_in,
    meanings_in,
    mentions,
    opens,
)
from nesy_rag.language.quantities import Quantity

# Nobody who says "I earn 40,000" means a week or a month.
_SURELY_YEARLY = 12_000


@dataclass(frozen=True, slots=True)
class Sum:
    topic: str
    amount: Quantity
    clause: Clause
    is_part: bool
    """It may be one source of several: "I get $900 from my annuity"."""

    @property
    def is_joint(self) -> bool:
        shared = self.clause.person == WE or mentions("jointly", self.clause.text)
        return shared and not mentions("per_person", self.clause.text)


@dataclass(frozen=True)
class Money:
    narrative: Narrative
    household: Group | None
    sums: tuple[Sum, ...]
    today: date

    def answering(self, point: Point, type: FactType) -> tuple[Scalar | Bounds, str] | None:
        """The value that the question asks for, and the words that give it."""
        topic = meaning_in("money_topics", point.text)
        takes_wishes = topic == "cost" or mentions("prospective", point.text)
        # "Your investment income" is not answered by "I earn".
        words = form("persons").sub(" ", form("money_topics").sub(" ", point.without_limit))
        particular = ideas_of(words) - ideas_listed("plain_money_words")
        sums = [
            each
            for each in self.sums
            if each.topic == topic
            and (takes_wishes or each.amount.start < each.clause.wished_from)
            and (not particular or topic == "cost" or particular & each.clause.ideas)
        ]
        if topic == "income":
            return self._income(sums, point, type)
        sums = [each for each in sums if self.narrative.is_about(each.clause, point.person or SELF)]
        if len(sums) != 1:
            return None
        # Rent with no period is monthly. Any other recurring sum must say its period.
        if not sums[0].amount.period and type.period not in (None, "once"):
            if topic != "rent":
                return None
            sums = [replace(sums[0], amount=replace(sums[0].amount, period="month"))]
        return self._total(sums, type, is_complete=True)

    def _income(
        self, sums: Sequence[Sum], point: Point, type: FactType
    ) -> tuple[Scalar | Bounds, str] | None:
        is_complete = True
        if not mentions("jointly", point.text):
            sums = [
                each for each in sums if self.narrative.is_about(each.clause, point.owner or SELF)
            ]
        elif joint := [each for each in sums if each.is_joint]:
            sums = joint
        else:
            sums = [each for each in sums if self._lives_here(each.clause.person)]
            is_complete = self._all_earn({each.clause.person or SELF for each in sums})
        earners = [each.clause.person for each in sums if not each.is_part]
        is_repeated = len(set(earners)) < len(earners) or (len(sums) > 1 and WE in earners)
        if not sums or is_repeated or not all(each.amount.period for each in sums):
            return None
        return self._total(sums, type, is_complete=is_complete and bool(earners))

    def _lives_here(self, person: str | None) -> bool:
        named = (self.household and self.household.others) or ()
        return person in (None, WE, self.narrative.applicant, "partner", *named)

    def _all_earn(self, earners: set[str]) -> bool:
        """Whether the story gives an income for every adult of the household."""
        if self.household is None:
            return False
        if self.household.others is None:
            return len(earners) == min(self.household.size, 2)
        adults = [role for role in self.household.others if role != "child"]
        return len(adults) == len(set(adults)) and earners >= {self.narrative.applicant, *adults}

    def _total(
        self, sums: Sequence[Sum], type: FactType, *, is_complete: bool
    ) -> tuple[Scalar | Bounds, str] | None:
        values = [amount_as(each.amount, type, self.today) for each in sums]
        quote = quote_of([each.clause for each in sums])
        if is_complete and len(values) == 1 and values[0] is not None:
            return values[0], quote
        exact = [value for value in values if isinstance(value, Fraction)]
        if len(exact) < len(values):
            return None
        total = sum(exact, Fraction(0))
        return total if is_complete else Bounds(((Test(">=", total),),)), quote


def sums_in(narrative: Narrative) -> Iterator[Sum]:
    previous: Sum | None = None
    for clause in narrative.clauses:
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
    elif period and mentions("receiving", before):
        topic, is_part = "income", True
    elif not period and mentions("price_before_noun", before):
        topic = "cost"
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
