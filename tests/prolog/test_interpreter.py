from datetime import date, timedelta
from fractions import Fraction

import pytest

from nesy_rag.core import values
from nesy_rag.core.errors import CaseError, EngineError
from nesy_rag.core.proof import Given, Rule, Undetermined
from nesy_rag.core.values import People
from nesy_rag.prolog.interpreter import claims_in, prove

NUMBERS = {"rent": "money(usd, month)", "income": "money(usd, month)"}
TABLE = """
    ok :- size(Size), limit(Size, Limit), income(Income), Income =< Limit.
    limit(1, 1000).
    limit(2, 1500.50).
"""
SIZED = {"size": "integer(1)", "income": "float"}
HOUSEHOLD = {"household": "people([age: age])"}


def aged(*ages, complete=True):
    return People(tuple({} if age is None else {"age": Fraction(age)} for age in ages), complete)


def test_tests_stay_open_under_negation_and_after_a_failure(bench):
    module = bench.module("ok :- a(true), \\+ b(true), c(true).", dict.fromkeys("abc", "bool"))
    checks = bench.find(bench.prove(module, a=False))
    assert [(check.holds, check.unknown) for check in checks] == [
        (False, ()),
        (None, ("m:b",)),
        (None, ("m:c",)),
    ]


@pytest.mark.parametrize(
    ("test", "known", "subject", "operator", "constant"),
    [
        ("12 =< R", {}, "m:rent", ">=", 12),
        ("R > I / 3", {"income": 1000}, "m:rent", ">", Fraction(1000, 3)),
        ("R > I / 3", {"rent": 500}, "m:income", "<", 1500),
        ("100 - R * 2 >= 0.5", {}, "m:rent", "=<", Fraction("49.75")),
        ("Twice is R + R, Twice =\\= R + 4", {}, "m:rent", "\\=", 4),
        ("R + I < 9", {}, "+(m:rent, m:income)", "<", 9),
    ],
)
def test_a_linear_comparison_is_solved_for_its_unknown(
    bench, test, known, subject, operator, constant
):
    module = bench.module(f"ok :- rent(R), income(I), {test}.", NUMBERS)
    [check] = bench.find(bench.prove(module, **known))
    assert (check.subject, check.test) == (subject, values.Test(operator, constant))


def test_a_comparison_of_two_unknowns_waits_for_both(bench):
    module = bench.module("ok :- rent(R), income(I), R > (I - 20) / 3.", NUMBERS)
    [check] = bench.find(bench.prove(module))
    assert (check.unknown, check.test) == (("m:rent", "m:income"), None)
    assert (check.expression, check.right_expression) == ("", "({m:income} - 20) / 3")


def test_money_is_exact(bench):
    module = bench.module("ok :- income(I), I * 3 =< 0.1 + 0.2 + 10577.7.", NUMBERS)
    assert bench.truth(bench.prove(module, income=3526)) is True
    assert bench.truth(bench.prove(module, income=Fraction("3526.01"))) is False


def test_a_guarded_division_by_zero_is_a_plain_no(bench):
    module = bench.module("ok :- rent(R), income(I), I > 0, R / I > 0.3.", NUMBERS)
    assert bench.truth(bench.prove(module, rent=5, income=0)) is False


def test_a_comparison_cites_its_universal_fact_or_else_the_dynamic_one(bench):
    module = bench.module("ok :- rent(R), most(M), R < M, R > 1.\nmost(9).", NUMBERS)
    assert [check.cited.quotes[0].text for check in bench.find(bench.prove(module))] == [
        "the rule",
        "the fact",
    ]


def test_a_known_key_uses_its_row_alone(bench):
    proof = bench.prove(bench.module(TABLE, SIZED), size=2, income=1500)
    assert bench.truth(proof) is True
    assert [row.values for row in bench.find(proof, Given)] == [(2, Fraction("1500.5"))]


def test_a_key_outside_the_table_decides_nothing(bench):
    proof = bench.prove(bench.module(TABLE, SIZED), size=3)
    assert proof.body == Undetermined("the text gives no limit for this case", proof.body.cited)


BANDS = "\nband(18, 29, 100).\nband(30, 64, 200)."
BANDED = {"age": "age", "income": "float"}


@pytest.mark.parametrize(
    "rules",
    [
        "ok :- age(A), band(Low, High, Most), A >= Low, A =< High, income(I), I =< Most.",
        "ok :- band(Low, High, Most), age(A), High >= A, income(I), Low =< A, I =< Most.",
        "ok :- age(A), most(A, M), income(I), I =< M.\n"
        "most(A, M) :- band(L, H, M), A >= L, A =< H.",
    ],
)
def test_a_value_outside_every_band_decides_nothing(bench, rules):
    module = bench.module(rules + BANDS, BANDED)
    proofs = [bench.prove(module, age=age, income=150) for age in (17, 18, 29, 30, 64, 65)]
    assert list(map(bench.truth, proofs)) == [None, False, False, True, True, None]
    assert bench.truth(bench.prove(module, income=500)) is None


@pytest.mark.parametrize(
    "rules",
    [
        "ok :- age(A), band(Low, High, 200), A >= Low, A =< High.",
        "ok :- age(A), A < 70, band(Low, High, Most), A >= Low, A =< High, income(I), I =< Most.",
        "ok :- age(A), most(A, M), income(I), I =< M.\nmost(A, 9) :- A > 64.\n"
        "most(A, M) :- band(L, H, M), A >= L, A =< H.",
    ],
)
def test_outside_the_bands_the_rest_of_the_text_still_decides(bench, rules):
    proof = bench.prove(bench.module(rules + BANDS, BANDED), age=70, income=150)
    assert bench.truth(proof) is False


def test_an_unknown_key_tries_each_row_and_none(bench):
    proof = bench.prove(bench.module(TABLE, SIZED), income=1200)
    assert [bench.truth(branch) for branch in proof.body.steps] == [False, None, None]
    outside = proof.body.steps[-1]
    assert [check.test.constant for check in bench.find(outside)] == [1, 2]
    assert len(bench.find(outside, Undetermined)) == 1


@pytest.mark.parametrize(
    "further",
    [
        "limit(N, L) :- N > 2, limit(2, Base), L is Base + (N - 2) * 400.",
        "limit(N, L) :- N > 2, M is N - 1, limit(M, Less), L is Less + 400.",
    ],
)
def test_each_further_person(bench, further):
    module = bench.module(TABLE + further, SIZED)
    cases = [(5, 2700), (5, 2701), (1, 1001), (0, 1)]
    truths = [bench.truth(bench.prove(module, size=size, income=income)) for size, income in cases]
    assert truths == [True, False, False, None]
    assert {check.unknown for check in bench.find(bench.prove(module, income=1))} == {
        (),
        ("m:size",),
    }


def test_a_list_of_facts_is_a_test_of_membership(bench):
    rules = "ok :- state(S), covered(S).\ncovered(ny).\ncovered(nj).\n:- open_list(covered)."
    module = bench.module(rules, {"state": "one_of([ny, nj, ca])"})
    assert len(bench.find(bench.prove(module, state="nj"))) == 1
    outside = bench.prove(module, state="ca")
    assert bench.truth(outside) is False
    assert [rule.open_list for rule in bench.find(outside, Rule)] == [False, True]


def test_a_birthday_on_29_february(bench):
    rule = "ok :- born(B), today(T), elapsed(B, T, years, Age), Age >= 18."
    module, born = bench.module(rule, {"born": "date"}), date(2008, 2, 29)
    assert bench.truth(bench.prove(module, today=date(2026, 2, 28), born=born)) is False
    [check] = bench.find(bench.prove(module, today=date(2026, 3, 1), born=born))
    assert (check.holds, check.left, check.expression) == (True, 18, "years from {m:born} to today")


@pytest.mark.parametrize("today", [date(2024, 2, 29), date(2026, 3, 1), date(2026, 3, 30)])
@pytest.mark.parametrize(
    ("test", "days_back"),
    [
        ("elapsed(D, T, years, N), N >= 2", 730),
        ("elapsed(D, T, months, N), N < 0.5", 30),
        ("elapsed(T, D, months, N), N > 0", -30),
        ("elapsed(D, T, weeks, N), N =< 2", 21),
        ("date_plus(D, 1, months, L), L @< T", 30),
        ("date_plus(D, 1, years, L), T @< L", 365),
    ],
)
def test_a_test_on_an_unknown_date_agrees_with_every_known_date(bench, today, test, days_back):
    module = bench.module(f"ok :- day(D), today(T), {test}.", {"day": "date"})
    [check] = bench.find(bench.prove(module, today=today))
    assert check.subject == "m:day"
    for offset in range(-4, 5):
        day = today - timedelta(days_back + offset)
        limit = check.test.constant
        expected = {"=<": day <= limit, ">": day > limit, ">=": day >= limit}[check.test.operator]
        assert bench.truth(bench.prove(module, today=today, day=day)) is expected


@pytest.mark.parametrize(
    ("people", "some", "every", "two"),
    [
        (aged(7, 3), True, False, False),
        (aged(3, 3), True, True, True),
        (aged(), False, True, False),
        (aged(7, complete=False), None, False, None),
        (aged(3, 3, complete=False), True, None, True),
        (aged(7, None), None, False, False),
        (aged(3, None), True, None, None),
        (None, None, None, None),
    ],
)
def test_any_every_and_how_many(bench, people, some, every, two):
    young = "H, P, ( attribute(P, age, A), A < 5 )"
    goals = [f"any_person({young})", f"every_person({young})", f"count_people({young}, N), N >= 2"]
    modules = [bench.module(f"ok :- household(H), {goal}.", HOUSEHOLD) for goal in goals]
    proofs = [bench.prove(module, household=people) for module in modules]
    assert [bench.truth(proof) for proof in proofs] == [some, every, two]


def test_open_checks_on_people_are_readable(bench):
    young = "H, P, ( attribute(P, age, A), A < 5 )"
    rule = f"ok :- household(H), any_person({young}), count_people({young}, N), N > 1."
    proof = bench.prove(bench.module(rule, HOUSEHOLD), household=aged(None, complete=False))
    assert {check.unknown for check in bench.find(proof)} == {("m:household",)}
    assert [check.expression for check in bench.find(proof)] == [
        "age of person 1 in {m:household}",
        "the number of people in {m:household}",
        "age of someone in {m:household}",
        "the number of people in {m:household} with age under 5",
    ]


@pytest.mark.parametrize(("call", "truth"), [("a:ok", False), ("\\+ a:ok", None)])
def test_a_cycle_between_modules_ends(bench, call, truth):
    first = bench.module("ok :- x(true) ; b:ok.", {"x": "bool"}, name="a")
    modules = [first, bench.module(f"ok :- {call}.", name="b")]
    for given, expected in [(False, truth), (True, True)]:
        proof = prove(bench.prolog, "a:ok", modules, {"a:x": given}, bench.today)
        assert bench.truth(proof) is expected


def test_only_claims_of_given_modules_can_be_called(bench):
    caller = bench.module("ok :- other:helper.")
    with pytest.raises(EngineError, match="there is no module other"):
        bench.prove(caller)
    other = bench.module("ok :- helper.\nhelper.", name="other")
    with pytest.raises(EngineError, match="no such claim"):
        prove(bench.prolog, "m:ok", [caller, other], {}, bench.today)


def test_the_proof_of_many_disjunctions_is_as_long_as_the_rule(bench):
    body = ", ".join(f"( a{n}(true) ; b{n}(X{n}), X{n} > 1 )" for n in range(100))
    facts = {f"{name}{n}": of for n in range(100) for name, of in [("a", "bool"), ("b", "age")]}
    assert len(bench.find(bench.prove(bench.module(f"ok :- {body}.", facts)))) == 200


def test_a_score_over_many_questions_does_not_multiply(bench):
    points = ", ".join(f"( a{n}(true), P{n} = 1 ; a{n}(false), P{n} = 0 )" for n in range(20))
    total = " + ".join(f"P{n}" for n in range(20))
    facts = {f"a{n}": "bool" for n in range(20)}
    module = bench.module(f"ok :- {points}, {total} >= 10.", facts)
    assert len(bench.find(bench.prove(module))) < 2000
    for count in (9, 10):
        answers = {f"a{n}": n < count for n in range(20)}
        assert bench.truth(bench.prove(module, **answers)) is (count == 10)


def test_the_claims_of_a_query(bench):
    assert claims_in(bench.prolog, "(a:x ; b:y), \\+ a:x.") == ("a:x", "b:y")


@pytest.mark.parametrize("query", ["", "halt", "a:b(1)", "X:b", "a:b. halt", "a:b -> a:c", "a:b)"])
def test_a_query_holds_nothing_but_claims(bench, query):
    with pytest.raises(CaseError, match="a query names claims"):
        claims_in(bench.prolog, query)
