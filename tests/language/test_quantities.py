from datetime import date
from fractions import Fraction

import pytest

from nesy_rag.language.durations import elapsed
from nesy_rag.language.quantities import quantities_in


def described(quantity):
    tests = (f"{test.operator}{test.constant}" for test in quantity.tests)
    period = quantity.period and f"per {quantity.period}"
    return " ".join(filter(None, [quantity.kind, *tests, quantity.unit, quantity.currency, period]))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("1,250.50", "number =2501/2"),
        ("28k", "number =28000"),
        ("two hundred and fifty", "number =250"),
        ("twenty-one", "number =21"),
        ("two-thirds", "number =2/3"),
        ("60 per cent", "percent =60"),
        ("16-24", "number >=16 =<24"),
        ("between 18 and 30", "number >=18 =<30"),
        ("15+", "number >=15"),
        ("$1.5 million", "money =1500000 usd"),
        ("no more than £16,000", "money =<16000 gbp"),
        ("$47,000 or less in a year", "money =<47000 usd per year"),
        ("$36,000-a-year", "money =36000 usd per year"),
        ("900 euros every two weeks", "money =23400 eur per year"),
        ("$10-$20/hr", "money >=10 =<20 usd per hour"),
        ("$20-30k", "money >=20000 =<30000 usd"),
        ("62 or older", "age >=62 years"),
        ("under the age of 18", "age <18 years"),
        ("18 years of age or older", "age >=18 years"),
        ("between the ages of 5 and 9", "age >=5 =<9 years"),
        ("6 months to 5 years old", "age >=6 =<60 months"),
        ("3-year-old", "age =3 years"),
        ("in my 70s", "age >=70 =<79 years"),
        ("at least twelve (12) consecutive months", "duration >=12 months"),
        ("within a month", "duration =<1 months"),
        ("1 year and 6 months", "duration =18 months"),
        ("two and a half years", "duration =5/2 years"),
        ("half an hour", "duration =1/2 hours"),
        ("1½ hours", "duration =3/2 hours"),
        ("20 hours a week or more", "duration >=20 hours per week"),
        ("May 3rd, 2010", "date =2010-05-03"),
        ("13/02/2024", "date =2024-02-13"),
        ("on or after 6 April 1951", "date >=1951-04-06"),
        ("February 2024", "date >=2024-02-01 =<2024-02-29"),
        ("after March 2023", "date >2023-03-31"),
        ("before 1990", "date <1990-01-01"),
        ("01/02/2024", "date"),
        ("30 February 2024", "date"),
        ("31 March", "date"),
    ],
)
def test_a_quantity_is_found_with_its_span(words, expected):
    text = f"It says {words}, as you see."
    (quantity,) = quantities_in(text)
    assert (text[quantity.start : quantity.end], described(quantity)) == (words, expected)


@pytest.mark.parametrize(
    "text",
    ["one of the forms", "no one", "a DD-214", "Section 8", "a 401(k)", "at 9:30", "the 21st"],
)
def test_a_name_or_a_pronoun_is_no_quantity(text):
    assert quantities_in(text) == ()


@pytest.mark.parametrize("text", ["7, 3 and 4", "$900 plus bills", "after 12 months"])
def test_nothing_is_compared_without_a_comparison(text):
    assert all(each.value is not None for each in quantities_in(text)) and quantities_in(text)


def test_working_days_and_rough_amounts_are_marked():
    days, years = quantities_in("10 business days, or about 5 years")
    assert (days.working_time, days.approximate) == (True, False)
    assert (years.working_time, years.approximate) == (False, True)


@pytest.mark.parametrize(
    ("start", "end", "unit", "expected"),
    [
        ("2008-02-29", "2026-02-28", "years", "17.9"),
        ("2008-02-29", "2026-03-01", "years", "18.1"),
        ("2025-01-15", "2025-07-15", "months", "6"),
        ("2025-01-15", "2025-07-16", "months", "6.1"),
        ("2025-01-01", "2025-01-15", "weeks", "2"),
    ],
)
def test_elapsed_time_is_whole_only_on_the_anniversary(start, end, unit, expected):
    assert elapsed(date.fromisoformat(start), date.fromisoformat(end), unit) == Fraction(expected)
