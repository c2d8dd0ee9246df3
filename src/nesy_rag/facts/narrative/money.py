"""Which sums of a story answer a question on money, and whether they are the whole of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from nesy_rag.core.values import Bounds, FactType, Scalar, Test
from nesy_rag.facts.narrative.clauses import Narrative, quote_of
from nesy_rag.facts.narrative.household import Group
from nesy_rag.facts.narrative.subjects import WE
from nesy_rag.facts.narrative.sums import UNPLACED, Sum
from nesy_rag.facts.thresholds import amount_as
from nesy_rag.facts.wording.questions import SELF, Point, point_of
from nesy_rag.facts.wording.vocabulary import (
    form,
    ideas_listed,
    ideas_of,
    meanings_in,
    mentions,
)


@dataclass(frozen=True)
class Money:
    narrative: Narrative
    household: Group | None
    sums: tuple[Sum, ...]
    today: date

    def answering(self, point: Point, type: FactType) -> tuple[Scalar | Bounds, str] | None:
        """The value that the question asks for, and the words that give it."""
        # "What do you spend on rent?" is about rent.
        topics = (topic for topic, _ in meanings_in("money_topics", point.text))
        topic = next((each for each in topics if each != "cost"), "cost")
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

    def share(self, point: Point) -> tuple[Fraction, str] | None:
        """The part of their income that a question on "a third of your income" asks about."""
        topics = {topic for topic, _ in meanings_in("money_topics", point.text)}
        if not ("income" in topics and "rent" in topics):
            return None
        monthly = FactType("money", period="month")
        asked = ("Your rent", "Your household's income", "Your income")
        rent, *incomes = (self.answering(point_of(each), monthly) for each in asked)
        for income in incomes if rent else ():
            match rent, income:
                case (Fraction() as part, _), (Fraction() as whole, _) if whole:
                    used = [each.clause for each in self.sums if each.topic in topics]
                    return part / whole, quote_of(used)
        return None

    def _income(
        self, sums: Sequence[Sum], point: Point, type: FactType
    ) -> tuple[Scalar | Bounds, str] | None:
        is_complete = True
        if not mentions("jointly", point.text):
            sums = [
                each for each in sums if self.narrative.is_about(each.clause, point.owner or SELF)
            ]
            sums = [self._own_share(each) for each in sums]
        elif joint := [each for each in sums if each.is_joint]:
            sums = joint
        else:
            sums = [each for each in sums if self.lives_here(each.clause.person)]
            is_complete = self._all_earn({each.clause.person or SELF for each in sums})
        earners = [each.clause.person for each in sums if not each.is_part]
        is_repeated = len(set(earners)) < len(earners) or (len(sums) > 1 and WE in earners)
        if not sums or is_repeated or not all(each.amount.period for each in sums):
            return None
        is_complete &= bool(earners) and all(each.topic != UNPLACED for each in self.sums)
        return self._total(sums, type, is_complete=is_complete)

    def _own_share(self, sum_: Sum) -> Sum:
        """Of what a family has together, one member has at most all."""
        is_alone = self.household is not None and self.household.size == 1
        if not sum_.is_joint or is_alone or mentions("my_sum", sum_.clause.before(sum_.amount)):
            return sum_
        most = tuple(
            Test("=<", test.constant) for test in sum_.amount.tests if ">" not in test.operator
        )
        return replace(sum_, amount=replace(sum_.amount, tests=most or (Test(">=", Fraction(0)),)))

    def lives_here(self, person: str | None) -> bool:
        named = (self.household and self.household.others) or ()
        lodging = (c.person for c in self.narrative.clauses if mentions("living_with_me", c.told))
        return person in (None, WE, self.narrative.applicant, "partner", *named, *lodging)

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
