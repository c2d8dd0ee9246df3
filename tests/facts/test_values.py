from contextlib import suppress
from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nesy_rag.core.errors import LimitError, UnclearValueError
from nesy_rag.core.values import FactType
from nesy_rag.facts.values import read_value, to_json

TODAY = date(2026, 2, 28)
BOOL, AGE, DATE, FLOAT = (FactType(kind) for kind in ("bool", "age", "date", "float"))
COUNT = FactType("integer", least=1)
MONTHS = FactType("duration", unit="months")
MONTHLY = FactType("money", currency="usd", period="month")
PRICE = FactType("money", currency="usd", period="once")
CABIN = FactType("one_of", choices=("basic_economy", "economy", "business"))
PEOPLE = FactType("people", attributes=(("age", AGE), ("is_disabled", BOOL)))
TYPES = [BOOL, AGE, DATE, FLOAT, COUNT, MONTHS, MONTHLY, PRICE, CABIN, PEOPLE]


def within(*tests):
    return {"any_of": [[list(test) for test in tests]]}


@pytest.mark.parametrize(
    ("type", "typed", "expected"),
    [
        (BOOL, "y", True),
        (BOOL, "Nope.", False),
        (BOOL, "Yes, since May", True),
        (BOOL, "no I don't", False),
        (BOOL, "I’m not sure", None),
        (BOOL, None, None),
        (BOOL, "いいえ。", False),
        (BOOL, "no sé", None),
        (BOOL, "はい、そうです", True),
        (AGE, "１７歳です", 17),
        (MONTHS, "1年6か月", 18),
        (FactType("money", currency="jpy", period="once"), "3万5千円", 35000),
        (DATE, "2010年5月3日", "2010-05-03"),
        (AGE, "I'm seventy", 70),
        (AGE, "18 months", 1),
        (AGE, "over 65", within((">", 65))),
        (AGE, "not over 65", within(("=<", 65))),
        (AGE, "born in 1990", within((">=", 35), ("=<", 36))),
        (DATE, "3 May 2010", "2010-05-03"),
        (DATE, "2010-05-03", "2010-05-03"),
        (DATE, "March 2023", within((">=", "2023-03-01"), ("=<", "2023-03-31"))),
        (FLOAT, "-2.125", -2.125),
        (COUNT, "three", 3),
        (COUNT, 4.0, 4),
        (MONTHS, "2 years", 24),
        (MONTHS, "since 28 December 2024", 14),
        (MONTHS, "since March 2025", within((">=", 10.9), ("=<", 11.8))),
        (MONTHS, "6 weeks", within((">=", "42/31"), ("=<", 1.5))),
        (MONTHLY, "$42,312 a year", 3526),
        (MONTHLY, "28k a year", "7000/3"),
        (MONTHLY, "weekly, 300", 1300),
        (MONTHLY, "none", 0),
        (MONTHLY, "about $1,000", within((">=", 900), ("=<", 1100))),
        (CABIN, "Basic economy", "basic_economy"),
        (CABIN, "economy, not basic", "economy"),
        (PEOPLE, "7 and 3", [{"age": 7}, {"age": 3}]),
        (PEOPLE, "7,3", [{"age": 7}, {"age": 3}]),
        (PEOPLE, "twins aged 4", [{"age": 4}, {"age": 4}]),
        (PEOPLE, "two 4-year-olds", [{"age": 4}, {"age": 4}]),
        (PEOPLE, "7 (disabled)", [{"age": 7, "is_disabled": True}]),
        (PEOPLE, "three kids: 7, 3", [{"age": 7}, {"age": 3}, {}]),
        (PEOPLE, "no children", []),
        (PEOPLE, "7 and others", {"members": [{"age": 7}], "complete": False}),
        (PEOPLE, "4, and a baby", {"members": [{"age": 4}], "complete": False}),
        (PEOPLE, [7, {"age": None}, "..."], {"members": [{"age": 7}, {}], "complete": False}),
    ],
)
def test_a_value_is_read_and_written_back(type, typed, expected):
    value = read_value(typed, type, TODAY).value
    assert to_json(value, type) == expected
    assert read_value(expected, type, TODAY).value == value


@pytest.mark.parametrize(
    ("type", "typed", "advice"),
    [
        (BOOL, "yes and no", "answer yes, no"),
        (BOOL, "yes, but only last year", "answer yes, no"),
        (DATE, "01/02/2024", "3 May 2010"),
        (DATE, 2024, "3 May 2010"),
        (AGE, "1990", "date of birth"),
        (AGE, "65 next year", "as it is today"),
        (AGE, "3 May 2030", "not after 2026-02-28"),
        (AGE, True, "age in years"),
        (COUNT, 2.5, "whole number"),
        (COUNT, 0, "at least 1"),
        (MONTHS, "$5", "number of months"),
        (MONTHLY, "1.234", "1,234"),
        (MONTHLY, "£900", "in USD"),
        (MONTHLY, "$15 an hour", "per month"),
        (MONTHLY, "-$5", "one amount"),
        (MONTHLY, "$900 or $1,000", "one amount"),
        (MONTHLY, float("nan"), "one amount"),
        (PRICE, "$9 a month", "the total"),
        (CABIN, "first", "basic_economy, economy, business"),
        (PEOPLE, [{"height": 2}], "no height"),
    ],
)
def test_an_unclear_value_is_refused_with_advice(type, typed, advice):
    with pytest.raises(UnclearValueError) as refusal:
        read_value(typed, type, TODAY)
    assert advice in str(refusal.value)


def test_a_json_float_is_read_by_its_decimal_text():
    assert read_value(3526.01, MONTHLY, TODAY).value == Fraction(352601, 100)


@pytest.mark.parametrize(("today", "age"), [(date(2026, 2, 28), 17), (date(2026, 3, 1), 18)])
def test_a_leap_day_birthday_falls_on_1_march(today, age):
    read = read_value("29 February 2008", AGE, today)
    assert (read.value, read.since) == (age, date(2008, 2, 29))


def test_the_question_tells_what_a_plain_integer_counts():
    question = "For how many months have you worked here?"
    assert read_value("2 years", COUNT, TODAY, question).value == 24
    assert read_value("2", COUNT, TODAY, question, "How many years is it?").value == 24


def test_a_very_long_value_is_refused():
    with pytest.raises(LimitError):
        read_value("9" * 5000, FLOAT, TODAY)


WORDS = "1 7 0 1/0 .5 28k $ £ % - to and a half year months old over under not since May 2010 twins"
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["any_of", "members", "complete", "age"]), inner)
    ),
    max_leaves=5,
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(JSON | st.lists(st.sampled_from(WORDS.split()), max_size=5).map(" ".join))
def test_anything_is_refused_or_survives_a_round_trip(typed):
    for type in TYPES:
        value = None
        with suppress(UnclearValueError):
            value = read_value(typed, type, TODAY).value
        assert read_value(to_json(value, type), type, TODAY).value == value
