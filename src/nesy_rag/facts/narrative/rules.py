"""Yes/no questions that arithmetic, a map or the plain words settle with no model."""

from nesy_rag.facts.narrative.amounts import Amounts
from nesy_rag.facts.narrative.clauses import Narrative
from nesy_rag.facts.narrative.granted import is_granted
from nesy_rag.facts.narrative.holdings import denied_with_all_benefits, held_by_name
from nesy_rag.facts.narrative.limits import by_arithmetic
from nesy_rag.facts.narrative.places import in_place
from nesy_rag.facts.narrative.statuses import has_status
from nesy_rag.facts.wording.questions import SELF, Point
from nesy_rag.facts.wording.vocabulary import ideas_of


def by_rule(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    """The answer, and the words that give it."""
    said = by_arithmetic(point, amounts) or has_status(point, amounts.narrative)
    if not point.parts:
        said = (
            said
            or in_place(point, amounts.narrative)
            or _living_alone(point, amounts)
            or held_by_name(point, amounts)
            or _granted(point, amounts.narrative)
        )
    return said or denied_with_all_benefits(point, amounts)


def _living_alone(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    if point.person != SELF or point.ideas != ideas_of("live alone") or not amounts.household:
        return None
    return (amounts.household.size == 1) != point.is_negated(), amounts.household.quote


def _granted(point: Point, narrative: Narrative) -> tuple[bool, str] | None:
    asked = (each for each in narrative.clauses if each.is_asked)
    return next(((True, each.quote) for each in asked if is_granted(point, each.text)), None)
