"""The values that lie right beside the constant of a test."""

from datetime import date, timedelta
from fractions import Fraction
from math import ceil, floor

from nesy_rag.core.values import WHOLE_KINDS, FactType, Scalar
from nesy_rag.reasoning.cells import least_of

_CENT = Fraction(1, 100)


def values_around(constant: Scalar, fact_type: FactType) -> list[Scalar]:
    """In ascending order, the constant and its neighbours as a person would give them.

    Sums of money are a cent apart, dates a day, and other numbers a unit of their last digit.
    """
    match constant:
        case bool():
            return [False, True]
        case str():
            return list(fact_type.choices) or [constant, f"not {constant}"]
        case date():
            days = range(-(constant > date.min), 1 + (constant < date.max))
            return [constant + timedelta(day) for day in days]
        case _:
            step, least = _step(constant, fact_type), least_of(fact_type)
            near = range(ceil(constant / step) - 1, floor(constant / step) + 2)
            return [step * n for n in near if least is None or step * n >= least]


def _step(constant: Fraction, fact_type: FactType) -> Fraction:
    if fact_type.kind == "money":
        return _CENT
    if fact_type.kind in WHOLE_KINDS:
        return Fraction(1)
    steps = (Fraction(1, 10**places) for places in range(3))
    return next((step for step in steps if constant % step == 0), _CENT)
