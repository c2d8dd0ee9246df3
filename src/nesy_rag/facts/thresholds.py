"""Yes/no questions that test an amount: "Are you under 19?", "Is your rent over $900 a month?"."""

from datetime import date

from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.values import Bounds, FactType, Scalar
from nesy_rag.facts.measures import measured
from nesy_rag.facts.questions import Point
from nesy_rag.facts.vocabulary import meaning_in, mentions, pattern
from nesy_rag.language.quantities import Quantity


def limited_type(point: Point) -> FactType | None:
    """The type of the amount that the question tests."""
    if (limit := point.limit) is None:
        return None
    period = limit.period or meaning_in("asked_period", point.text)
    before, after = point.text[: limit.start], point.text[limit.end :]
    said_of_person = pattern(r"(?:\b(?:you|they|he|she)|<persons>)(?:\s(?:is|are|who))*\s$")
    bare_age = limit.kind == "number" and said_of_person.search(before) and not after.strip()
    if limit.kind == "age" or bare_age or (limit.kind == "number" and mentions("asks_age", before)):
        return FactType("age")
    if limit.kind == "duration":
        return FactType("duration", unit=limit.unit, period=period)
    if limit.kind == "money":
        return FactType("money", currency=limit.currency, period=period)
    return FactType("date" if limit.kind == "date" else "float")


def amount_as(quantity: Quantity, type: FactType, today: date) -> Scalar | Bounds | None:
    """None where the amount is not one of that type."""
    try:
        value = measured(quantity, type, today).value
    except UnclearValueError:
        return None
    return value if isinstance(value, Scalar | Bounds) else None
