"""Values and tests as a person would write them."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from fractions import Fraction

from nesy_rag.core.values import Bounds, FactType, Operator, People, Scalar, Test, Value

_SYMBOLS = {"usd": "$", "gbp": "£", "eur": "€", "cad": "C$", "aud": "A$", "nzd": "NZ$", "jpy": "¥"}
_PERIODS = {"hour": " an hour", "once": "", None: ""}
_MOST_PLACES = 4

_AMOUNTS: dict[Operator, str] = {
    "<": "less than ",
    "=<": "at most ",
    "=": "",
    "\\=": "not ",
    ">=": "at least ",
    ">": "more than ",
}
_DATES: dict[Operator, str] = _AMOUNTS | {
    "<": "before ",
    "=<": "on or before ",
    ">=": "on or after ",
    ">": "after ",
}


def shown(value: Value | Bounds | None, fact_type: FactType) -> str:
    """With its unit: "$2,400 a month", "14 months", "3 May 2010", "more than 65"."""
    match value:
        case None:
            return "I don't know"
        case Bounds(alternatives):
            return " or ".join(_range(tests, fact_type) for tests in alternatives)
        case People():
            return _people(value, fact_type)
        case Fraction():
            return bare(value, fact_type) + _unit(value, fact_type)
        case _:
            return bare(value, fact_type)


def bare(value: Scalar, fact_type: FactType) -> str:
    """Without the unit, for the second side of a comparison: "14 months is at least 12"."""
    match value:
        case bool():
            return "Yes" if value else "No"
        case date():
            return f"{value.day} {value:%B} {value.year}"
        case str():
            return in_words(value) if fact_type.kind == "one_of" else value
        case _:
            return _number(value, fact_type)


def shown_test(test: Test, fact_type: FactType) -> str:
    return relation(test) + shown(test.constant, fact_type)


def relation(test: Test) -> str:
    """The words before the constant: "at least ", "on or before "."""
    return (_DATES if isinstance(test.constant, date) else _AMOUNTS)[test.operator]


def in_words(name: str) -> str:
    """A Prolog name without its module or underscores."""
    return name.rpartition(":")[2].replace("_", " ")


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *earlier, last = dict.fromkeys(words)
    return f"{', '.join(earlier)} {conjunction} {last}" if earlier else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _range(tests: Sequence[Test], fact_type: FactType) -> str:
    match tests:
        case Test(">=", low), Test("=<", high):
            return f"{bare(low, fact_type)} to {shown(high, fact_type)}"
        case _:
            return " and ".join(shown_test(test, fact_type) for test in tests) or "anything"


def _number(number: Fraction, fact_type: FactType) -> str:
    is_money = fact_type.kind == "money"
    exact = (n for n in range(_MOST_PLACES + 1) if (number * 10**n).denominator == 1)
    places = next(exact, None)
    about = "about " if places is None else ""
    if places is None or (is_money and places == 1):
        places = 2
    whole, part = divmod(round(abs(number) * 10**places), 10**places)
    # A plain number of four digits may be a year, which takes no comma.
    digits = str(whole) if fact_type.kind == "integer" and whole < 10_000 else f"{whole:,}"
    if places:
        digits += f".{part:0{places}}"
    if is_money and fact_type.currency:
        digits = _SYMBOLS.get(fact_type.currency, f"{fact_type.currency.upper()} ") + digits
    return f"{about}{'-' if number < 0 else ''}{digits}"


def _unit(number: Fraction, fact_type: FactType) -> str:
    if fact_type.unit:
        return f" {fact_type.unit.removesuffix('s') if number == 1 else fact_type.unit}"
    return _PERIODS.get(fact_type.period, f" a {fact_type.period}")


def _people(people: People, fact_type: FactType) -> str:
    types = dict(fact_type.attributes)
    members = [_person(member, types) for member in people.members]
    if not members:
        return "nobody" if people.complete else "nobody so far"
    *earlier, last = members if people.complete else [*members, "maybe others"]
    return f"{', '.join(earlier)} and {last}" if earlier else last


def _person(member: Mapping[str, Scalar], types: Mapping[str, FactType]) -> str:
    age = f" aged {shown(member['age'], types['age'])}" if "age" in member else ""
    if "age" in types and not age:
        age = " of unknown age"
    details = ", ".join(
        f"{in_words(name)}: {shown(value, types[name])}"
        for name, value in member.items()
        if name != "age"
    )
    return f"one person{age}{details and f' ({details})'}"
