"""An amount as it was written, converted to the unit or period of a fact's type."""

import math
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.values import WHOLE_KINDS, Bounds, FactType, Period, Test, TimeUnit, Value
from nesy_rag.facts.bounds import all_of
from nesy_rag.facts.wording.vocabulary import form, meaning_in, mentions
from nesy_rag.language.durations import MINUTES, MONTHS, elapsed
from nesy_rag.language.quantities import Quantity, quantities_in

OLDEST = 130
_TIMES_A_YEAR: dict[Period | None, int] = {"week": 52, "month": 12, "year": 1}
_DOLLARS = frozenset({"usd", "cad", "aud", "nzd"})
# "About" is taken to mean within a tenth.
_LEEWAY = Fraction(1, 10)


@dataclass(frozen=True, slots=True)
class ReadValue:
    value: Value | Bounds | None
    """None is "I don't know"."""
    since: date | None = None
    """The birth or start date that an age or a duration was counted from."""


def implied_type(type: FactType, question: str) -> FactType:
    """What a plain number measures, as far as its question says: "For how many months…?".

    A number of hours may be a rate, so its period comes from the question too.
    """
    if type.kind not in ("integer", "float", "duration"):
        return type
    period = meaning_in("asked_period", question)
    # "Annual leave" is no rate.
    rate = None if "annual" in question.lower() else period
    if type.kind == "duration":
        return replace(type, period=rate)
    if unit := form("asked_unit").search(question):
        return FactType("duration", unit=meaning_in("time_units", unit[0]), period=rate)
    if mentions("asks_age", question):
        return FactType("age")
    if mentions("money_topics", question) and not mentions("asks_for_count", question):
        return FactType("money", period=period)
    return type


def measured(quantity: Quantity, type: FactType, today: date) -> ReadValue:
    """Raises UnclearValueError where the amount is of another kind, or does not convert."""
    if quantity.kind == "date":
        return _from_date(quantity, type, today)
    if type.kind == "date":
        raise UnclearValueError("give a date, such as 3 May 2010")
    least, most = _factors(quantity, type)
    if quantity.approximate:
        least, most = least * (1 - _LEEWAY), most * (1 + _LEEWAY)
    tests = []
    for test in quantity.tests:
        assert isinstance(test.constant, Fraction)
        low, high = test.constant * least, test.constant * most
        if test.operator == "=" and type.kind == "age":
            low, high = Fraction(math.floor(low)), Fraction(math.floor(high))
        if test.operator == "=":
            tests += [Test(">=", low), Test("=<", high)]
        elif type.kind == "age" and low.denominator > 1 and test.operator in (">", ">="):
            tests.append(Test(">=", Fraction(math.floor(low))))
        else:
            tests.append(Test(test.operator, low if test.operator in (">", ">=") else high))
    return ReadValue(all_of(tests))


def as_start(text: str, quantity: Quantity) -> Quantity:
    """Of a length of time, "since March" names when it began: not any day from March on."""
    opening = form("start_named").match(text[quantity.start : quantity.end])
    if not opening:
        return quantity
    cut = quantity.start + opening.end()
    (start,) = quantities_in(f"in {text[cut : quantity.end]}")
    return replace(quantity, tests=start.tests, compared=False)


def _from_date(quantity: Quantity, type: FactType, today: date) -> ReadValue:
    if not quantity.tests:
        raise UnclearValueError("write the date with its month's name and year, as in 3 May 2010")
    if type.kind == "date":
        return ReadValue(all_of(quantity.tests))
    if type.kind not in ("age", "duration") or type.period or type.unit in ("minutes", "hours"):
        raise UnclearValueError("give a number, not a date")
    tests = []
    for test in reversed(quantity.tests):
        assert isinstance(test.constant, date)
        if test.constant > today and test.operator in ("=", ">=", ">"):
            raise UnclearValueError(f"give a date that is not after {today.isoformat()}")
        length = elapsed(min(test.constant, today), today, type.unit or "years")
        length = Fraction(math.floor(length)) if type.kind == "age" else length
        # The earlier the date, the longer ago.
        tests.append(Test({"=": "=", "<": ">=", "=<": ">="}.get(test.operator, "=<"), length))  # type: ignore[arg-type]
    return ReadValue(all_of(tests), quantity.value if isinstance(quantity.value, date) else None)


def _factors(quantity: Quantity, type: FactType) -> tuple[Fraction, Fraction]:
    """The least and the most that one of the written unit is in the type's own."""
    if type.kind in ("integer", "float"):
        return Fraction(1), Fraction(1)
    rate = _rate(quantity.period, type)
    if quantity.kind == "number":
        return rate, rate
    if type.kind == "money" and quantity.kind == "money":
        same = quantity.currency == "usd" and type.currency in _DOLLARS
        if type.currency and quantity.currency != type.currency and not same:
            raise UnclearValueError(f"give the amount in {type.currency.upper()}")
        return rate, rate
    if type.kind == "money":
        raise UnclearValueError("give an amount of money")
    unit = type.unit or "years"
    if not quantity.unit or (quantity.working_time and quantity.unit != unit):
        raise UnclearValueError(f"give a number of {unit}")
    least, most = _lengths(quantity.unit, unit)
    return least * rate, most * rate


def _rate(given: Period | None, type: FactType) -> Fraction:
    if given is None or given == type.period or (type.period is None and type.kind != "age"):
        return Fraction(1)
    if given in _TIMES_A_YEAR and type.period in _TIMES_A_YEAR:
        return Fraction(_TIMES_A_YEAR[given], _TIMES_A_YEAR[type.period])
    wanted = "the total" if type.period in ("once", None) else f"the amount per {type.period}"
    raise UnclearValueError(f"give {wanted}, not the amount per {given}")


def _lengths(given: TimeUnit, wanted: TimeUnit) -> tuple[Fraction, Fraction]:
    for table in (MINUTES, MONTHS):
        if given in table and wanted in table:
            return Fraction(table[given], table[wanted]), Fraction(table[given], table[wanted])
    if given in MINUTES:
        shortest, longest = _lengths(wanted, given)
        return 1 / longest, 1 / shortest
    fewest, most = (365, 366) if given == "years" else (28, 31)
    day = Fraction(MINUTES["days"], MINUTES[wanted])
    return fewest * day, most * day


def checked(read: ReadValue, type: FactType) -> ReadValue:
    """Refuses a number that the type cannot have."""
    if not isinstance(number := read.value, Fraction):
        return read
    if type.kind == "integer" and read.since:
        return replace(read, value=Fraction(math.floor(number)))
    if type.kind in WHOLE_KINDS and number.denominator > 1:
        raise UnclearValueError("give a whole number")
    least = 0 if type.kind in ("age", "duration", "money") else type.least
    if least is not None and number < least:
        raise UnclearValueError(f"give a number that is at least {least}")
    if type.kind == "age" and number > OLDEST:
        raise UnclearValueError(advice_for(type))
    return read


def advice_for(type: FactType) -> str:
    match type.kind:
        case "date":
            return "give one date, such as 3 May 2010"
        case "age":
            return "give an age in years, or a date of birth"
        case "duration":
            return f"give one length of time, such as “6 {type.unit}”"
        case "money":
            return "give one amount of money, such as 2,400"
    return "give one number"
