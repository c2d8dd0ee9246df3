"""Yes/no questions that test an amount: "Are you under 19?", "Is your rent over $900 a month?"."""

from dataclasses import replace
from datetime import date

from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.values import Bounds, FactType, Scalar
from nesy_rag.facts.measures import measured
from nesy_rag.facts.wording.questions import Point
from nesy_rag.facts.wording.vocabulary import meaning_in, mentions, opens
from nesy_rag.language.quantities import Quantity


def tested_type(point: Point) -> FactType | None:
    """The type of the amount that the question tests."""
    if (limit := point.limit) is None:
        return None
    period = limit.period or meaning_in("asked_period", point.without_limit)
    before, after = point.text[: limit.start], point.text[limit.end :]
    counts_nothing = not after or opens("after_a_bare_age", after)
    is_age = mentions("asks_age", before) or (
        mentions("said_of_a_person", before) and counts_nothing
    )
    match limit.kind:
        case "duration":
            return FactType("duration", unit=limit.unit, period=period)
        case "money":
            return FactType("money", currency=limit.currency, period=period)
        case "date" | "age":
            return FactType(limit.kind)
    return FactType("age" if is_age else "float")


def limit_as(point: Point, type: FactType, today: date) -> Scalar | Bounds | None:
    """The values of that type for which the question's answer is yes."""
    tested = tested_type(point)
    if point.limit is None or tested is None:
        return None
    return amount_as(replace(point.limit, period=tested.period), type, today)


def amount_as(quantity: Quantity, type: FactType, today: date) -> Scalar | Bounds | None:
    """None where the amount is not one of that type."""
    try:
        value = measured(quantity, type, today).value
    except UnclearValueError:
        return None
    return value if isinstance(value, Scalar | Bounds) else None
