"""An age on a day that a question names: "by 1 September 2025", "on Election Day"."""

from datetime import date
from fractions import Fraction

from nesy_rag.core.values import Bounds, FactType, Scalar, Test
from nesy_rag.facts.narrative.ages import Aged
from nesy_rag.facts.narrative.clauses import Narrative
from nesy_rag.facts.thresholds import amount_as
from nesy_rag.facts.wording.questions import Point
from nesy_rag.facts.wording.vocabulary import form, ideas_of, mentions
from nesy_rag.language.durations import elapsed
from nesy_rag.language.quantities import quantities_in

_AGE = FactType("age")


def age_when_asked(
    point: Point, aged: Aged, narrative: Narrative, today: date
) -> Scalar | Bounds | None:
    """Exact from a birth date and the day. From an age today it is a range."""
    day = _day_named(point, narrative)
    if day and aged.age.kind == "date":
        return amount_as(aged.age, _AGE, day)
    if not isinstance(now := amount_as(aged.age, _AGE, today), Fraction):
        return None
    if day is None:
        return None if mentions("asks_of_the_past", point.text) else Bounds(((Test(">=", now),),))
    years = int(elapsed(min(day, today), max(day, today), "years"))
    least = now + years if day >= today else now - years - 1
    return Bounds(((Test(">=", least), Test("=<", least + 1)),))


def _day_named(point: Point, narrative: Narrative) -> date | None:
    """By its date, or by a name to which the story gives one."""
    if not (named := form("on_a_day").search(point.text)):
        return None
    days = [each.tests for each in quantities_in(named[1]) if each.kind == "date"]
    days = days or [
        each.tests
        for clause in narrative.clauses
        for each in clause.quantities
        if each.kind == "date"
        and (name := ideas_of(named[1]))
        and name <= ideas_of(" ".join(clause.before(each).split()[-len(name) - 3 :]))
    ]
    match days:
        case [[Test("=", date() as day)]]:
            return day
    return None
