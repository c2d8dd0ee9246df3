from datetime import date
from fractions import Fraction

import pytest

from nesy_rag.core.values import Bounds, FactType, People
from nesy_rag.core.values import Test as ValueTest
from nesy_rag.explain.values import shown

MONTHLY = FactType("money", currency="usd", period="month")
MONTHS = FactType("duration", unit="months")
AGE = FactType("age")
HOUSEHOLD = FactType("people", attributes=(("age", AGE),))


@pytest.mark.parametrize(
    ("value", "of_type", "text"),
    [
        (Fraction(2400), MONTHLY, "$2,400 a month"),
        (Fraction("3526.1"), MONTHLY, "$3,526.10 a month"),
        (Fraction(10_000, 3), MONTHLY, "about $3,333.33 a month"),
        (Fraction(12), FactType("money", currency="gbp", period="hour"), "£12 an hour"),
        (Fraction(500), FactType("money", currency="chf", period="once"), "CHF 500"),
        (Fraction(1), MONTHS, "1 month"),
        (Fraction("14.5"), MONTHS, "14.5 months"),
        (Fraction(2024), FactType("integer"), "2024"),
        (Fraction("-0.125"), FactType("float"), "-0.125"),
        (date(2010, 5, 3), FactType("date"), "3 May 2010"),
        ("part_time", FactType("one_of", choices=("part_time",)), "part time"),
        ("a_b", FactType("string"), "a_b"),
        (False, FactType("bool"), "No"),
        (None, AGE, "I don't know"),
        (
            Bounds(((ValueTest("<", Fraction(16)),), (ValueTest(">", Fraction(24)),))),
            AGE,
            "less than 16 or more than 24",
        ),
        (
            Bounds(((ValueTest("<", date(2020, 1, 1)),),)),
            FactType("date"),
            "before 1 January 2020",
        ),
        (
            People(({"age": Fraction(7)}, {}), False),
            HOUSEHOLD,
            "one person aged 7, one person of unknown age and maybe others",
        ),
    ],
)
def test_a_value_reads_as_a_person_would_write_it(value, of_type, text):
    assert shown(value, of_type) == text
