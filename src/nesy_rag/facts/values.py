"""Values as JSON holds them and as people type them."""

from datetime import date
from fractions import Fraction
from typing import get_args

from pydantic import JsonValue

from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.limits import QUESTION_CHARACTERS, refuse_above
from nesy_rag.core.values import (
    WHOLE_KINDS,
    Bounds,
    FactType,
    Operator,
    People,
    Scalar,
    Test,
    Value,
)
from nesy_rag.facts.amounts import amount_in_reply, in_full, plain_number
from nesy_rag.facts.measures import ReadValue, advice_for, checked, implied_type
from nesy_rag.facts.people import people_in_reply
from nesy_rag.facts.replies import choices_in, reply_in

__all__ = ["ReadValue", "read_value", "to_json"]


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
            given = in_full(given, counted, asked_as)
        return checked(_read(given, counted, today), type)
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
        return amount_in_reply(given.strip(), type, today)
    if isinstance(given, bool) or type.kind == "date" or not abs(given) < 10**30:
        raise UnclearValueError(advice_for(type))
    return plain_number(Fraction(repr(given)), type)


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
        name: checked(_read(each, attributes[name], today), attributes[name]).value
        for name, each in fields.items()
    }
    return {name: value for name, value in values.items() if isinstance(value, Scalar)}
