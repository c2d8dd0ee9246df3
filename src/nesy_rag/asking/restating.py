"""An income given by the month also answers a rule that asks for it by the year."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from nesy_rag.asking.inquiry import Inquiry
from nesy_rag.core.answers import Answer
from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.values import FactType, Test
from nesy_rag.facts.measures import measured
from nesy_rag.language.quantities import Quantity


def restated(answers: Sequence[Answer], inquiry: Inquiry) -> Iterator[Answer]:
    """Each answer, and after it the same for each fact that differs only in its unit.

    What the same source says outright stands: pay may differ from month to month.
    """
    stated = {(answer.fact, answer.origin) for answer in answers if answer.value is not None}
    for answer in answers:
        yield answer
        given = inquiry.facts[answer.fact].type
        for other in inquiry.in_other_units(answer.fact):
            if (other.id, answer.origin) in stated:
                continue
            if answer.value is None:
                yield replace(answer, fact=other.id)
            elif isinstance(answer.value, Fraction):
                try:
                    value = measured(
                        _quantity(answer.value, given), other.type, inquiry.today
                    ).value
                except UnclearValueError:
                    continue
                yield replace(answer, fact=other.id, value=value)


def _quantity(amount: Fraction, type: FactType) -> Quantity:
    return Quantity(
        start=0,
        end=0,
        kind="money" if type.kind == "money" else "duration",
        tests=(Test("=", amount),),
        unit=type.unit,
        currency=type.currency,
        period=type.period,
    )
