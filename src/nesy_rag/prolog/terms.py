"""Python values as Prolog text, and back. Whatever a user wrote stays one constant."""

import json
import re
from datetime import date
from fractions import Fraction
from pathlib import Path
from typing import Any

from nesy_rag.core.values import FactType, People, Scalar, Value

LIBRARY = Path(__file__).parent / "pl" / "nesy.pl"

_BARE_ATOM = re.compile(r"[a-z][a-zA-Z0-9_]*")
# These end a line, or turn the direction of the text, where nobody would see it.
_HIDDEN = (*range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_JSON_ESCAPES = {code: f"\\u{code:04x}" for code in (*_HIDDEN, *range(0xD800, 0xE000))}
_ESCAPES = {
    **{code: f"\\x{code:x}\\" for code in (*range(0x20), *_HIDDEN)},
    # Half of a surrogate pair is no character. One that stands in for it keeps the offsets.
    **dict.fromkeys(range(0xD800, 0xE000), "\ufffd"),
    ord("\n"): "\\n",
    ord("\t"): "\\t",
    ord("\\"): "\\\\",
}


def atom(name: str) -> str:
    if _BARE_ATOM.fullmatch(name):
        return name
    return "'" + name.translate(_ESCAPES).replace("'", "\\'") + "'"


def string(text: str) -> str:
    return '"' + text.translate(_ESCAPES).replace('"', '\\"') + '"'


def cite(words: str) -> str:
    """The comment line that cites these words."""
    return f"% cites: {json.dumps(words, ensure_ascii=False).translate(_JSON_ESCAPES)}"


def value(given: Value, of: FactType | None = None) -> str:
    """Text is a choice, so an atom, unless the type `of` says that it is a string."""
    match given:
        case bool():
            return "true" if given else "false"
        case str():
            return string(given) if of and of.kind == "string" else atom(given)
        case date():
            return f"date({given.year}, {given.month}, {given.day})"
        case People():
            return _people(given, dict(of.attributes) if of else {})
        case _:
            return decimal(given) or ratio(given)


def decimal(number: Fraction) -> str | None:
    """The number as people write it, if a float's 15 digits hold it exactly."""
    if number.denominator == 1:
        return str(number.numerator)
    for places in range(1, 15):
        scaled = abs(number) * 10**places
        if scaled.denominator == 1 and scaled < 10**15:
            whole, part = divmod(scaled.numerator, 10**places)
            return f"{'-' if number < 0 else ''}{whole}.{part:0{places}}"
    return None


def ratio(number: Fraction) -> str:
    return f"{number.numerator}r{number.denominator}"


def fact_type(of: FactType) -> str:
    match of.kind:
        case "integer" if of.least is not None:
            return f"integer({of.least})"
        case "one_of":
            return f"one_of([{', '.join(map(atom, of.choices))}])"
        case "money":
            return f"money({atom(str(of.currency))}, {of.period})"
        case "people":
            listed = ", ".join(f"{atom(name)}: {fact_type(own)}" for name, own in of.attributes)
            return f"people([{listed}])"
        case _:
            return str(of)


def read_scalar(term: Any) -> Scalar:
    """A constant as the engine's replies hold it."""
    match term:
        case bool() | str():
            return term
        case ["date", year, month, day]:
            return date(year, month, day)
        case ["ratio", numerator, denominator]:
            return Fraction(numerator, denominator)
        case _:
            return Fraction(term)


def read_fact_type(term: Any) -> FactType:
    match term:
        case ["integer", least]:
            return FactType("integer", least=least)
        case ["one_of", choices]:
            return FactType("one_of", choices=tuple(choices))
        case ["duration", unit]:
            return FactType("duration", unit=unit)
        case ["money", currency, period]:
            return FactType("money", currency=currency, period=period)
        case ["people", attributes]:
            typed = tuple((name, read_fact_type(own)) for _, name, own in attributes)
            return FactType("people", attributes=typed)
        case _:
            return FactType(term)


def _people(people: People, types: dict[str, FactType]) -> str:
    members = [
        "["
        + ", ".join(f"{atom(name)}: {value(own, types.get(name))}" for name, own in member.items())
        + "]"
        for member in people.members
    ]
    return f"[{', '.join(members if people.complete else [*members, 'more'])}]"
