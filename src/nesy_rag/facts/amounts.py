"""A reply that gives one amount: "$2,400 a month", "28k", "over 65", "3 May 2010"."""

import math
import re
from dataclasses import replace
from datetime import date
from fractions import Fraction

from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.values import (
    NUMERIC_KINDS,
    FactType,
    People,
)
from nesy_rag.facts.bounds import opposite
from nesy_rag.facts.japanese import in_english
from nesy_rag.facts.measures import ReadValue, advice_for, as_start, implied_type, measured
from nesy_rag.facts.wording.vocabulary import form, meaning_in, mentions, opens
from nesy_rag.language.quantities import Quantity, quantities_in

_PLAIN_NUMBER = re.compile(r"-?\d{1,30}(?:\.\d{1,30}|/[1-9]\d{0,30})?")


def amount_in_reply(text: str, type: FactType, today: date) -> ReadValue:
    text = in_english(text)
    quantities = quantities_in(text)
    if not any(each.kind == "date" for each in quantities) and type.kind != "date":
        if mentions("foreign_marks", text) and type.kind != "float":
            raise UnclearValueError("write thousands as 1234 or 1,234, and decimals as 1.23")
        if _PLAIN_NUMBER.fullmatch(text):
            return plain_number(Fraction(text), type)
        if form("only_nothing").fullmatch(text) and type.kind != "age":
            return ReadValue(Fraction(0))
    if len(quantities) != 1:
        raise UnclearValueError(advice_for(type))
    quantity = _with_words_around(text, quantities[0], type)
    read = measured(quantity, type, today)
    if mentions("negators", text[: quantity.start]):
        if not quantity.compared or isinstance(read.value, People) or read.value is None:
            raise UnclearValueError(advice_for(type))
        return ReadValue(opposite(read.value))
    return read


def plain_number(number: Fraction, type: FactType) -> ReadValue:
    return ReadValue(Fraction(math.floor(number)) if type.kind == "age" else number)


def in_full(reply: str, type: FactType, question: str) -> str:
    """To "How many years…?", "2" is "2 years"."""
    if type.kind not in NUMERIC_KINDS:
        return reply
    reply = in_english(reply)
    if len(quantities := quantities_in(reply)) != 1:
        return reply
    (amount,), asked = quantities, implied_type(FactType("float"), question)
    unit = f" {asked.unit}" if asked.unit and amount.kind == "number" else ""
    period = f" per {asked.period}" if asked.period and not amount.period else ""
    return reply[: amount.end] + unit + period + reply[amount.end :]


def _with_words_around(text: str, quantity: Quantity, type: FactType) -> Quantity:
    """Words outside the amount can change it: "monthly, $900", "-$5", "65 next year"."""
    before, after = text[: quantity.start], text[quantity.end :]
    if mentions("minus", before) or re.search(r"\d", before + after):
        raise UnclearValueError(advice_for(type))
    if type.kind in ("age", "duration") and mentions("future", before + " " + after):
        raise UnclearValueError("give the value as it is today")
    if opens("shortened_amount", after):
        raise UnclearValueError("write the whole amount out")
    if quantity.kind == "date" and type.kind != "date":
        return as_start(text, quantity)
    if quantity.kind == "number" and type.kind == "age" and re.fullmatch(r"(19|20)\d\d", text):
        raise UnclearValueError(advice_for(type))
    if quantity.period is None and (period := meaning_in("asked_period", f"{before} {after}")):
        return replace(quantity, period=period)
    return quantity
