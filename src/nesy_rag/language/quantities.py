"""Amounts in English text, each with its unit and the comparison or range around it."""

import re
from dataclasses import replace
from fractions import Fraction

from nesy_rag.core.values import Operator, Test
from nesy_rag.language.amounts import Quantity, QuantityKind, amounts_in, cues, with_unit

__all__ = ["Quantity", "QuantityKind", "has_limit", "quantities_in"]

# Periods that no fact type has, as the share of a year's amount that falls in one of them.
_TIMES_A_YEAR = {"fortnight": 26, "half_month": 24, "quarter": 4}
_RANGE_MARK = re.compile(r"\s*(?:[-–—]|-?to-?|through|(and))\s*", re.IGNORECASE)


def quantities_in(text: str) -> tuple[Quantity, ...]:
    """In the order of the text, never overlapping.

    A verb's negation ("does not exceed", "isn't over") is outside the span and is not applied.
    """
    amounts = amounts_in(text)[::-1]
    found: list[Quantity] = []
    while amounts:
        amount = amounts.pop()
        floor = found[-1].end if found else 0
        if amount.start < floor:
            continue
        if amounts and (both := _joined(text, amount, amounts[-1], floor)):
            amounts[-1] = both
        else:
            found.append(_with_surroundings(text, amount, floor))
    return tuple(found)


def has_limit(text: str) -> bool:
    """ "Under 18" and "16 to 24" are limits, and a bare "$20" is none."""
    return any(each.compared for each in quantities_in(text))


def _joined(text: str, low: Quantity, high: Quantity, floor: int) -> Quantity | None:
    """A range ("16-24", "between $10 and $20"), or one length in two units ("1 year 6 months")."""
    if low.compared or not low.tests or not high.tests:
        return None
    opener = cues("range_before").before(text, _with_age(text, low, floor).start, floor)
    between = text[low.end : high.start]
    if (low.unit, high.unit) == ("years", "months") and between.strip(" ,") in ("", "and"):
        years, months = low.value, high.value
        if not opener and isinstance(years, Fraction) and isinstance(months, Fraction):
            return replace(high, start=low.start, tests=(Test("=", 12 * years + months),))
    mark = _RANGE_MARK.fullmatch(between)
    if not mark or (mark[1] and not (opener and opener[0] == "between")):
        return None
    least, most = low.tests[0].constant, high.tests[-1].constant
    if (low.unit, high.unit) == ("months", "years") and isinstance(most, Fraction):
        high, most = replace(high, unit="months"), most * 12
    if isinstance(least, Fraction) and isinstance(most, Fraction) and text[high.end - 1] in "kK":
        # The k of "$20-30k" belongs to both ends.
        least *= 1000 if least * 1000 < most else 1
    shared = low if high.kind == "number" else high
    alike = low.kind == "number" or (low.kind, low.unit) == (shared.kind, shared.unit)
    if not alike or type(least) is not type(most) or not least < most:  # type: ignore[operator]
        return None
    tests = Test(">=", least), Test("=<", most)
    return replace(shared, start=low.start, end=high.end, tests=tests, compared=True)


def _with_surroundings(text: str, amount: Quantity, floor: int) -> Quantity:
    """Age words, period and comparison come in either order: "62 years or older of age"."""
    for _ in range(2):
        amount = _with_period(text, _with_age(text, amount, floor))
        amount = with_unit(text, _with_comparison(text, amount, floor))
    if len(amount.tests) == 2 and amount.compared:
        opener = cues("range_before").before(text, amount.start, floor)
        amount = _with_age(text, replace(amount, start=opener[1]), floor) if opener else amount
    return amount


def _with_age(text: str, amount: Quantity, floor: int) -> Quantity:
    if amount.kind not in ("number", "duration", "age"):
        return amount
    before = cues("age_before").before(text, amount.start, floor)
    after = cues("age_after").after(text, amount.end)
    if not before and not after:
        return amount
    start, end = before[1] if before else amount.start, after[1] if after else amount.end
    return replace(amount, start=start, end=end, kind="age", unit=amount.unit or "years")


def _with_period(text: str, amount: Quantity) -> Quantity:
    if amount.period or amount.kind in ("age", "date"):
        return amount
    if not (found := cues("periods").after(text, amount.end)):
        return amount
    period, end = found
    if times := _TIMES_A_YEAR.get(period):
        yearly = (
            Test(test.operator, Fraction(str(test.constant)) * times) for test in amount.tests
        )
        return replace(amount, end=end, period="year", tests=tuple(yearly))
    return replace(amount, end=end, period=period)


def _with_comparison(text: str, amount: Quantity, floor: int) -> Quantity:
    if amount.compared:
        return amount
    if after := cues("comparison_after").after(text, amount.end):
        words = text[amount.end : after[1]]
        # In "$900 plus bills" and "$5 + $6", nothing is compared.
        if not re.match(r"\s+(?:plus|\+)\s+\S", text[amount.end : after[1] + 2]):
            return _compared(replace(amount, end=after[1]), after[0], words)
    before = cues("hedges").before(text, amount.start, floor)
    before = before or cues("comparison_before").before(text, amount.start, floor)
    if not before and amount.kind in ("date", "age"):
        before = cues("moment_before").before(text, amount.start, floor)
    if not before:
        return amount
    words, widened = text[before[1] : amount.start], replace(amount, start=before[1])
    if before[0] == "about":
        return replace(widened, approximate=True)
    return _compared(widened, before[0], words)


def _compared(amount: Quantity, operator: Operator, words: str) -> Quantity:
    # After a month is after its last day; before it is before its first.
    edge = amount.tests[-1:] if operator in (">", "=<") else amount.tests[:1]
    tests = tuple(Test(operator, test.constant) for test in edge)
    amount = replace(amount, tests=tests, compared=True)
    if amount.kind in ("number", "duration") and re.search("older|younger", words.lower()):
        return replace(amount, kind="age", unit=amount.unit or "years")
    return amount
