"""Amounts in English text, each with its unit: the part of a quantity that is not compared."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import cache
from typing import Any, Literal, TypeAlias

from nesy_rag.core.values import Period, Test, TimeUnit
from nesy_rag.language.cues import Cues, cue_file
from nesy_rag.language.dates import Days, dates_in
from nesy_rag.language.numbers import Number, numbers_in

QuantityKind: TypeAlias = Literal["number", "percent", "money", "age", "duration", "date"]
_ARTICLE = re.compile(r"\ban?(?= (?:minute|hour|day|week|month|year)\b)", re.IGNORECASE)
_DECADE = re.compile(r"\bin (?:my|our|your|his|her|their) ([2-9])0'?s\b", re.IGNORECASE)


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


@cache
def cues(table: str) -> Cues[Any]:
    return Cues(cue_file(__package__, "quantities.toml")[table])


def amounts_in(text: str) -> list[Quantity]:

    dates = list(dates_in(text))
    dated = {position for days in dates for position in range(days.start, days.end)}
    numbers = [each for each in (*numbers_in(text), *_articles(text)) if each.start not in dated]
    amounts = [
        *map(_date, dates),
        *map(_decade, _DECADE.finditer(text)),
        *(_amount(text, number) for number in numbers),
    ]
    apart: list[Quantity] = []
    for amount in sorted(amounts, key=lambda amount: amount.start):
        if not apart or amount.start >= apart[-1].end:
            apart.append(amount)
    return apart


def _articles(text: str) -> Iterator[Number]:
    """The article that counts one: "for a year", "a month ago"."""
    for found in _ARTICLE.finditer(text):
        start, end = found.span()
        counted = re.match(r" \w+ (?:ago|old|or|and a half)\b", text[end : end + 24])
        if not start or counted or cues("before_article_duration").before(text, start):
            yield Number(start, end, Fraction(1))


def _decade(found: re.Match[str]) -> Quantity:
    first = Fraction(10 * int(found[1]))
    tests = Test(">=", first), Test("=<", first + 9)
    return Quantity(*found.span(), "age", tests, unit="years", compared=True)


def _date(days: Days) -> Quantity:
    tests: tuple[Test, ...] = ()
    if days.first and days.last:
        whole = Test(">=", days.first), Test("=<", days.last)
        tests = (Test("=", days.first),) if days.first == days.last else whole
    return Quantity(days.start, days.end, "date", tests)


def _amount(text: str, number: Number) -> Quantity:
    plain = Quantity(number.start, number.end, "number", (Test("=", number.value),))
    if sign := cues("currency_before").before(text, number.start):
        plain = replace(plain, start=sign[1], kind="money", currency=sign[0])
    return with_unit(text, plain)


def with_unit(text: str, amount: Quantity) -> Quantity:
    if name := cues("currency_after").after(text, amount.end):
        return replace(amount, end=name[1], kind="money", currency=name[0])
    if amount.kind != "number":
        return amount
    if percent := cues("percent").after(text, amount.end):
        return replace(amount, end=percent[1], kind="percent")
    position = amount.end
    if amount.value == Fraction(1, 2) and (article := _ARTICLE.match(text, position + 1)):
        position = article.end()
    qualifier = cues("unit_qualifiers").after(text, position)
    if not (unit := cues("time_units").after(text, qualifier[1] if qualifier else position)):
        return amount
    working = qualifier is not None and qualifier[0] == "working"
    amount = replace(amount, end=unit[1], kind="duration", unit=unit[0], working_time=working)
    if isinstance(amount.value, Fraction) and text.startswith(half := " and a half", amount.end):
        tests = (Test("=", amount.value + Fraction(1, 2)),)
        return replace(amount, end=amount.end + len(half), tests=tests)
    return amount
