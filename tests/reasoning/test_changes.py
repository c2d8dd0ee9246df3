from datetime import date

from reasoning.policies import food, leave, rent, travel, vote, youth
from reasoning.rules import brief

PARENT = {"has_new_child": True, "is_contractor": False}


def test_money_over_a_limit_from_a_table():
    assert food().changes(household_size=2, income=3646, lives_in_city=True) == [
        "What is your household's income? $3,526 a month instead of $3,646 a month"
        " ($120 a month over the limit)."
    ]


def test_time_still_to_serve():
    assert leave().changes(months_of_service=10, **PARENT) == [
        "For how many months have you worked here? 12 months instead of 10 months (2 more months)."
    ]


def test_a_known_start_gives_the_day():
    nine_months = (9, date(2025, 5, 3))
    assert leave().changes(months_of_service=nine_months, **PARENT) == ["Eligible from 3 May 2026."]


def test_someone_born_on_29_february_comes_of_age_on_1_march():
    assert vote().changes(birth_date=date(2008, 2, 29)) == ["Eligible from 1 March 2026."]


def test_over_an_age_is_a_year_later_than_at_least_that_age():
    rules = brief("age(A), A > 65", age="age")
    assert rules.changes(age=(64, date(1961, 5, 3))) == ["Eligible from 3 May 2027."]


def test_a_rule_that_starts_on_a_date():
    rules = brief("today(D), D @>= date(2026, 4, 6), a(true)", a="bool")
    assert rules.changes(a=True) == ["Eligible from 6 April 2026."]


def test_waiting_is_not_offered_when_another_window_closes_first():
    rules = brief("age(A), A >= 18, today(D), D @< date(2026, 4, 1)", age="age")
    assert not any("ligible from" in text for text in rules.changes(age=(17, date(2008, 5, 3))))


def test_what_would_still_be_open_is_said():
    (change,) = leave().changes(months_of_service=(9, date(2025, 5, 3)), has_new_child=True)
    assert change == (
        "May be eligible from 3 May 2026. It would still depend on: Are you a contractor?"
    )


def test_each_way_out_is_a_change_of_its_own():
    assert travel().changes(flight_length=4, doctor_requires_it=False) == [
        "How long is the flight? 6 hours instead of 4 hours (2 more hours).",
        "Does a doctor require it? Yes instead of No.",
    ]


def test_two_failures_take_one_change_of_both():
    (change,) = youth().changes(age=15, status="in_work")
    assert change == (
        "How old are you? 16 instead of 15 (1 more year)."
        " And: What do you do? Student instead of in work."
    )


def test_either_side_of_a_ratio_may_change():
    higher_rent, lower_income = rent().changes(rent=900, income=3000)
    assert "$1,000.01 a month instead of $900" in higher_rent
    assert "$2,699.99 a month instead of $3,000" in lower_income


def test_being_younger_is_named_only_when_nothing_else_would_do():
    rules = brief("age(A), A < 25 ; student(true)", age="age", student="bool")
    assert rules.changes(age=30, student=False) == ["student? Yes instead of No."]
    assert youth().changes(age=30, status="student") == [
        "How old are you? 24 instead of 30 (6 years over the limit)."
    ]


def test_only_a_no_that_can_turn_has_changes():
    assert leave().changes(months_of_service=14, **PARENT) == []
    assert leave().changes() == []
    assert brief("age(A), A < 18, A > 65", age="age").changes(age=30) == []
