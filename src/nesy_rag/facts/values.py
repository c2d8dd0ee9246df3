"""Values as JSON holds them and as people type them."""

import math
import re
from dataclasses import replace
from datetime import date
from fractions import Fraction
from typing import get_args

from pydantic import JsonValue

from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.limits import QUESTION_CHARACTERS, refuse_above
from nesy_rag.core.values import (
    NUMERIC_KINDS,
    WHOLE_KINDS,
    Bounds,
    FactType,
    Operator,
    People,
    Scalar,
    Test,
    Value,
)
from nesy_rag.facts.bounds import opposite
from nesy_rag.facts.measures import ReadValue, as_start, implied_type, measured
from nesy_rag.facts.people import people_in_reply
from nesy_rag.facts.replies import choices_in, reply_in
from nesy_rag.facts.wording.vocabulary import form, meaning_in, mentions, opens
from nesy_rag.language.quantities import Quantity, quantities_in

__all__ = ["ReadValue", "read_value", "to_json"]

OLDEST = 130
_PLAIN_NUMBER = re.compile(r"-?\d{1,30}(?:\.\d{1,30}|/[1-9]\d{0,30})?")


def read_value(
    given: JsonValue, type: FactType, today: date, question: str = "", asked_as: str = ""
) -> ReadValue:
    """The fact's question tells what a plain `integer` or `float` counts.

    Where it was asked in other words, they may set the unit or the period of a bare number.
    """
    if isinstance(given, str):
        refuse_above(QUESTION_CHARACTERS, len(given), what="a value", unit="characters")
    try:
        counted = implied_type(type, question)
        if asked_as and asked_as != question and isinstance(given, str):
            given = _in_full(given, counted, asked_as)
        return _checked(_read(given, counted, today), type)
    except UnclearValueError as unclear:
        raise UnclearValueError(f"cannot read {given!r:.80}: {unclear}") from None


def to_json(value: Value | Bounds | None, type: FactType) -> JsonValue:
    """What `read_value` reads back as the same value. A number with no decimal form is "7000/3"."""
    match value:
        case Fraction() if value.denominator == 1:
            return int(value)
        case Fraction():
            return float(value) if Fraction(repr(float(value))) == value else str(value)
        case date():
            return value.isoformat()
        case Bounds(alternatives):
            return {
                "any_of": [
                    [[test.operator, to_json(test.constant, type)] for test in tests]
                    for tests in alternatives
                ]
            }
        case People(members, complete):
            of = dict(type.attributes)
            listed: JsonValue = [
                {name: to_json(each, of[name]) for name, each in member.items()}
                for member in members
            ]
            return listed if complete else {"members": listed, "complete": False}
        case _:
            return value


def _in_full(reply: str, type: FactType, question: str) -> str:
    """To "How many years…?", "2" is "2 years"."""
    if type.kind not in NUMERIC_KINDS or len(quantities := quantities_in(reply)) != 1:
        return reply
    (amount,), asked = quantities, implied_type(FactType("float"), question)
    unit = f" {asked.unit}" if asked.unit and amount.kind == "number" else ""
    period = f" per {asked.period}" if asked.period and not amount.period else ""
    return reply[: amount.end] + unit + period + reply[amount.end :]


def _read(given: JsonValue, type: FactType, today: date) -> ReadValue:
    if given is None or (
        isinstance(given, str) and reply_in(given) == "unknown" and given not in type.choices
    ):
        return ReadValue(None)
    if type.kind == "people":
        return ReadValue(_people(given, type, today))
    if isinstance(given, dict) and given.keys() == {"any_of"} and type.kind != "bool":
        return ReadValue(_bounds(given["any_of"], type, today))
    if isinstance(given, list | dict):
        raise UnclearValueError(f"give one value of type {type}")
    if type.kind in ("bool", "string", "one_of"):
        return ReadValue(_word(str(given).strip(), type))
    if isinstance(given, str):
        return _amount(given.strip(), type, today)
    if isinstance(given, bool) or type.kind == "date" or not abs(given) < 10**30:
        raise UnclearValueError(_hint(type))
    return _plain(Fraction(repr(given)), type)


def _word(text: str, type: FactType) -> Scalar:
    if type.kind == "string":
        if not text:
            raise UnclearValueError("give some text")
        return text
    if type.kind == "bool":
        reply = {"1": "yes", "0": "no"}.get(text) or reply_in(text)
        if reply is None:
            raise UnclearValueError("answer yes, no or “I don't know”")
        return reply == "yes"
    if len(chosen := choices_in(text, type.choices)) != 1:
        raise UnclearValueError(f"choose one of: {', '.join(type.choices)}")
    return chosen[0]


def _plain(number: Fraction, type: FactType) -> ReadValue:
    return ReadValue(Fraction(math.floor(number)) if type.kind == "age" else number)


def _amount(text: str, type: FactType, today: date) -> ReadValue:
    quantities = quantities_in(text)
    if not any(each.kind == "date" for each in quantities) and type.kind != "date":
        if mentions("foreign_marks", text) and type.kind != "float":
            raise UnclearValueError("write thousands as 1234 or 1,234, and decimals as 1.23")
        if _PLAIN_NUMBER.fullmatch(text):
            return _plain(Fraction(text), type)
        if form("only_nothing").fullmatch(text) and type.kind != "age":
            return ReadValue(Fraction(0))
    if len(quantities) != 1:
        raise UnclearValueError(_hint(type))
    quantity = _with_words_around(text, quantities[0], type)
    read = measured(quantity, type, today)
    if mentions("negators", text[: quantity.start]):
        if not quantity.compared or isinstance(read.value, People) or read.value is None:
            raise UnclearValueError(_hint(type))
        return ReadValue(opposite(read.value))
    return read


def _with_words_around(text: str, quantity: Quantity, type: FactType) -> Quantity:
    """Words outside the amount can change it: "monthly, $900", "-$5", "65 next year"."""
    before, after = text[: quantity.start], text[quantity.end :]
    if mentions("minus", before) or re.search(r"\d", before + after):
        raise UnclearValueError(_hint(type))
    if type.kind in ("age", "duration") and mentions("future", before + " " + after):
        raise UnclearValueError("give the value as it is today")
    if opens("shortened_amount", after):
        raise UnclearValueError("write the whole amount out")
    if quantity.kind == "date" and type.kind != "date":
        return as_start(text, quantity)
    if quantity.kind == "number" and type.kind == "age" and re.fullmatch(r"(19|20)\d\d", text):
        raise UnclearValueError(_hint(type))
    if quantity.period is None and (period := meaning_in("asked_period", f"{before} {after}")):
        return replace(quantity, period=period)
    return quantity


def _hint(type: FactType) -> str:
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


def _checked(read: ReadValue, type: FactType) -> ReadValue:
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
        raise UnclearValueError(_hint(type))
    return read


def _bounds(alternatives: JsonValue, type: FactType, today: date) -> Bounds:
    malformed = UnclearValueError('give a range as {"any_of": [[[">=", 18], ["<", 65]]]}')
    operators = ("=", "\\=") if type.kind in ("one_of", "string") else get_args(Operator)
    of = FactType("float") if type.kind in WHOLE_KINDS else type

    def test(given: JsonValue) -> Test:
        match given:
            case [operator, constant] if operator in operators:
                value = _read(constant, of, today).value
                if isinstance(value, Scalar):
                    return Test(operator, value)  # type: ignore[arg-type]
        raise malformed

    def tests(given: JsonValue) -> tuple[Test, ...]:
        if not isinstance(given, list) or not given:
            raise malformed
        return tuple(map(test, given))

    if not isinstance(alternatives, list) or not alternatives:
        raise malformed
    return Bounds(tuple(map(tests, alternatives)))


def _people(given: JsonValue, type: FactType, today: date) -> People:
    match given:
        case str():
            return people_in_reply(given, type, today)
        case {"members": list(members), "complete": bool(complete)}:
            pass
        case [*members, "..." | "…" | "others"]:
            complete = False
        case list(members) | {"members": list(members)}:
            complete = True
        case _:
            members, complete = [given], True
    return People(tuple(_member(each, type, today) for each in members), complete)


def _member(given: JsonValue, type: FactType, today: date) -> dict[str, Scalar]:
    """A bare value is the first attribute, so `[7, 3]` is two ages."""
    attributes = dict(type.attributes)
    fields = given if isinstance(given, dict) else dict(zip(attributes, [given], strict=False))
    if unknown := sorted(fields.keys() - attributes.keys()):
        raise UnclearValueError(f"a person has {', '.join(attributes)}, but no {unknown[0]}")
    values = {
        name: _checked(_read(each, attributes[name], today), attributes[name]).value
        for name, each in fields.items()
    }
    return {name: value for name, value in values.items() if isinstance(value, Scalar)}
