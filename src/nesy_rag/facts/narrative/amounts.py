"""The answer that a story gives to a question of any type but yes/no."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from functools import cached_property

from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.values import FactType, People, Scalar
from nesy_rag.facts.measures import ReadValue, measured
from nesy_rag.facts.narrative.ages import Aged, ages_in
from nesy_rag.facts.narrative.birthdays import age_when_asked
from nesy_rag.facts.narrative.clauses import Narrative, quote_of
from nesy_rag.facts.narrative.household import Group, children_in, household_in
from nesy_rag.facts.narrative.money import Money
from nesy_rag.facts.narrative.related import Found, amounts_for, choices_for
from nesy_rag.facts.narrative.sums import sums_in
from nesy_rag.facts.thresholds import amount_as
from nesy_rag.facts.wording.questions import SELF, Point
from nesy_rag.facts.wording.vocabulary import form, mentions


@dataclass(frozen=True)
class Amounts:
    narrative: Narrative
    today: date
    placed: Mapping[Point, Found] = field(default_factory=dict)
    """Amounts that their meaning, and not their words, gave to a question."""

    @cached_property
    def ages(self) -> list[Aged]:
        return ages_in(self.narrative)

    @cached_property
    def household(self) -> Group | None:
        return household_in(self.narrative)

    @cached_property
    def children(self) -> Group | None:
        return children_in(self.narrative, self.household)

    @cached_property
    def money(self) -> Money:
        return Money(self.narrative, self.household, tuple(sums_in(self.narrative)), self.today)

    def answering(self, point: Point, type: FactType) -> Found | None:
        """None where the story does not say, or can be read in two ways."""
        if point in self.placed:
            return self.placed[point]
        if type.kind == "age" or (type.kind == "date" and "birth" in point.ideas):
            return self._age(point, type)
        if type.kind == "people":
            return self._people(point, type)
        if type.kind == "one_of":
            return _only(choices_for(point, type, self.narrative))
        if type.kind == "money" and mentions("money_topics", point.text):
            found = self.money.answering(point, type)
            return Found(ReadValue(found[0]), found[1]) if found else None
        if mentions("asks_for_household", point.text):
            return _size(self.household)
        if mentions("asks_for_children", point.text):
            return _size(self.children)
        if type.kind == "string":
            return None
        return _only(amounts_for(point, type, self.narrative, self.today))

    def _age(self, point: Point, type: FactType) -> Found | None:
        person = self.narrative.applicant if point.owner == SELF else point.owner
        told = [each for each in self.ages if each.person == person]
        if type.kind == "age" and mentions("on_a_day", point.text):
            then = [age_when_asked(point, each, self.narrative, self.today) for each in told]
            is_told = len(then) == 1 and then[0] is not None
            return Found(ReadValue(then[0]), told[0].clause.quote) if is_told else None
        if type.kind == "age" and mentions("asks_of_another_time", point.text):
            return None
        try:
            found = [
                Found(measured(each.age, type, self.today), each.clause.quote) for each in told
            ]
        except UnclearValueError:
            return None
        if person == "child" and self.children and self.children.size > len(found):
            return None
        years = [value for each in found if isinstance(value := each.read.value, Fraction)]
        if (extreme := form("asks_for_extreme").search(point.text)) and 0 < len(years) == len(
            found
        ):
            return found[years.index(min(years) if extreme[1] else max(years))]
        return _only(found)

    def _people(self, point: Point, type: FactType) -> Found | None:
        """The list is complete only where the story says how many there are."""
        group, roles = self.children, ["child"]
        if point.roles[:1] != ("child",):
            group = self.household
            named = group.others if group and group.others is not None else ("partner", "child")
            roles = [self.narrative.applicant, *named]
        attribute = next((name for name, of in type.attributes if of.kind == "age"), "")
        aged = [each for each in self.ages if each.person in roles and attribute]
        years = (amount_as(each.age, FactType("age"), self.today) for each in aged)
        members = [{attribute: each} if isinstance(each, Scalar) else {} for each in years]
        if group and group.size == 0 and not members:
            return Found(ReadValue(People((), complete=True)), group.quote)
        if not any(members) or (group and len(members) > group.size):
            return None
        members += [{}] * (group.size - len(members) if group else 0)
        people = People(tuple(members), complete=group is not None)
        return Found(ReadValue(people), quote_of([each.clause for each in aged]))


def _size(group: Group | None) -> Found | None:
    return Found(ReadValue(Fraction(group.size)), group.quote) if group else None


def _only(found: Iterable[Found]) -> Found | None:
    """The best, unless another that fits as well says something else."""
    ranked = sorted(found, key=lambda each: -each.fit)
    best = [each for each in ranked if each.fit == ranked[0].fit]
    return best[0] if best and all(each.read.value == best[0].read.value for each in best) else None
