"""Amounts in English text, each with its unit and the comparison or range around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import cache
from typing import Any, Literal, TypeAlias

from nesy_rag.core.values import Operator, Period, Test, TimeUnit
from nesy_rag.language.cues import Cues, cue_file
from nesy_rag.language.dates import Days, dates_in
from nesy_rag.language.numbers import Number, numbers_in

QuantityKind: TypeAlias = Literal["number", "percent", "money", "age", "duration", "date"]

# Periods that no fact type has, as the share of a year's amount that falls in one of them.
_TIMES_A_YEAR = {"fortnight": 26, "half_month": 24, "quarter": 4}
_ARTICLE = re.compile(r"\ban?(?= (?:minute|hour|day|week|month|year)\b)", re.IGNORECASE)
_RANGE_MARK = re.compile(r"\s*(?:[-–—]|-?to-?|through|(and))\s*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    """The span holds the amount, its unit and period, and the words that compare it."""
    kind: QuantityKind
    tests: tuple[Test, ...]
    """All hold: one `=` for a plain amount, two for a range or a whole month. A percent is as
    written (60, not 0.6). Empty for a date whose day cannot be told."""
    unit: TimeUnit | None = None
    currency: str | None = None
    period: Period | None = None
    """Of money, and of rates such as "20 hours a week"."""
    compared: bool = False
    """A comparison or a range was written."""
    approximate: bool = False
    working_time: bool = False
    """Counted in working days or hours, which do not convert to calendar time."""

    @property
    def value(self) -> Fraction | date | None:
        """The amount itself, unless it is compared, a range or a whole month."""
        match self.tests:
            case [Test("=", Fraction() | date() as constant)]:
                return constant
        return None


def quantities_in(text: str) -> tuple[Quantity, ...]:
    """In the order of the text, never overlapping.

    A verb's negation ("does not exceed", "isn't over") is outside the span and is not applied.
    """
    amounts = _amounts(text)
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


@cache
def _cues(table: str) -> Cues[Any]:
    return Cues(cue_file(__package__, "quantities.toml")[table])


def _amounts(text: str) -> list[Quantity]:
    """Last first."""
    dates = list(dates_in(text))
    dated = {position for days in dates for position in range(days.start, days.end)}
    numbers = [each for each in (*numbers_in(text), *_articles(text)) if each.start not in dated]
    amounts = [*map(_date, dates), *(_amount(text, number) for number in numbers)]
    apart: list[Quantity] = []
    for amount in sorted(amounts, key=lambda amount: amount.start):
        if not apart or amount.start >= apart[-1].end:
            apart.append(amount)
    return apart[::-1]


def _articles(text: str) -> Iterator[Number]:
    """The article that counts one: "for a year", "a month ago"."""
    for found in _ARTICLE.finditer(text):
        start, end = found.span()
        counted = re.match(r" \w+ (?:ago|old|or|and a half)\b", text[end : end + 24])
        if not start or counted or _cues("before_article_duration").before(text, start):
            yield Number(start, end, Fraction(1))


def _date(days: Days) -> Quantity:
    tests: tuple[Test, ...] = ()
    if days.first and days.last:
        whole = Test(">=", days.first), Test("=<", days.last)
        tests = (Test("=", days.first),) if days.first == days.last else whole
    return Quantity(days.start, days.end, "date", tests)


def _amount(text: str, number: Number) -> Quantity:
    plain = Quantity(number.start, number.end, "number", (Test("=", number.value),))
    if sign := _cues("currency_before").before(text, number.start):
        plain = replace(plain, start=sign[1], kind="money", currency=sign[0])
    return _with_unit(text, plain)


def _with_unit(text: str, amount: Quantity) -> Quantity:
    if name := _cues("currency_after").after(text, amount.end):
        return replace(amount, end=name[1], kind="money", currency=name[0])
    if amount.kind != "number":
        return amount
    if percent := _cues("percent").after(text, amount.end):
        return replace(amount, end=percent[1], kind="percent")
    position = amount.end
    if amount.value == Fraction(1, 2) and (article := _ARTICLE.match(text, position + 1)):
        position = article.end()
    qualifier = _cues("unit_qualifiers").after(text, position)
    if not (unit := _cues("time_units").after(text, qualifier[1] if qualifier else position)):
        return amount
    working = qualifier is not None and qualifier[0] == "working"
    amount = replace(amount, end=unit[1], kind="duration", unit=unit[0], working_time=working)
    if isinstance(amount.value, Fraction) and text.startswith(half := " and a half", amount.end):
        tests = (Test("=", amount.value + Fraction(1, 2)),)
        return replace(amount, end=amount.end + len(half), tests=tests)
    return amount


def _joined(text: str, low: Quantity, high: Quantity, floor: int) -> Quantity | None:
    """A range ("16-24", "between $10 and $20"), or one length in two units ("1 year 6 months")."""
    if low.compared or not low.tests or not high.tests:
        return None
    opener = _cues("range_before").before(text, _with_age(text, low, floor).start, floor)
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
        amount = _with_unit(text, _with_comparison(text, amount, floor))
    if len(amount.tests) == 2 and amount.compared:
        opener = _cues("range_before").before(text, amount.start, floor)
        amount = _with_age(text, replace(amount, start=opener[1]), floor) if opener else amount
    return amount


def _with_age(text: str, amount: Quantity, floor: int) -> Quantity:
    if amount.kind not in ("number", "duration", "age"):
        return amount
    before = _cues("age_before").before(text, amount.start, floor)
    after = _cues("age_after").after(text, amount.end)
    if not before and not after:
        return amount
    start, end = before[1] if before else amount.start, after[1] if after else amount.end
    return replace(amount, start=start, end=end, kind="age", unit=amount.unit or "years")


def _with_period(text: str, amount: Quantity) -> Quantity:
    if amount.period or amount.kind in ("age", "date"):
        return amount
    if not (found := _cues("periods").after(text, amount.end)):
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
    if after := _cues("comparison_after").after(text, amount.end):
        words = text[amount.end : after[1]]
        # In "$900 plus bills" and "$5 + $6", nothing is compared.
        if not re.match(r"\s+(?:plus|\+)\s+\S", text[amount.end : after[1] + 2]):
            return _compared(replace(amount, end=after[1]), after[0], words)
    before = _cues("hedges").before(text, amount.start, floor)
    before = before or _cues("comparison_before").before(text, amount.start, floor)
    if not before and amount.kind in ("date", "age"):
        before = _cues("moment_before").before(text, amount.start, floor)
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
