from datetime import date
from fractions import Fraction

from reasoning.policies import childcare, food, leave, rent, travel, vote, youth
from reasoning.rules import Rules, brief

from nesy_rag.core.values import Bounds, People
from nesy_rag.core.values import Test as ValueTest
from nesy_rag.explain.reasons import decisive_citations


def quotes(finding):
    return [citation.quote for citation in decisive_citations(finding.steps)]


def test_a_yes_shows_both_values_and_no_double_negative():
    assert leave().tree(has_new_child=True, months_of_service=14, is_contractor=False) == [
        "✓ You can take parental leave (needs all of these)",
        "  ✓ Are you the parent of a new child? Yes",
        "  ✓ For how many months have you worked here? 14 months is at least 12",
        "  ✓ Not ruled out by “Contractors cannot take parental leave.”",
        "    ✓ Are you a contractor? No",
    ]


def test_a_no_names_what_failed_and_marks_the_rest_as_not_needed():
    assert leave().tree(months_of_service=9) == [
        "✗ You can take parental leave (needs all of these)",
        "  · Are you the parent of a new child? Not needed",
        "  ✗ For how many months have you worked here? 9 months is less than 12",
        "  · Not needed: “Contractors cannot take parental leave.”",
    ]


def test_an_open_step_says_what_it_needs():
    assert youth().tree(status=None)[1:] == [
        "  ? How old are you? Not known yet (needs at least 16 and at most 24)",
        "  ? What do you do? You don't know (needs student or apprentice)",
    ]


def test_every_layer_of_an_exception_to_an_exception_is_cited():
    assert set(quotes(travel().finding(flight_length=4, doctor_requires_it=True))) >= {
        "Staff may travel business class.",
        "This does not apply to flights under 6 hours",
        "unless a doctor requires it",
    }


def test_the_citations_are_those_of_the_steps_that_decided():
    finding = leave().finding(has_new_child=True, months_of_service=9, is_contractor=False)
    assert quotes(finding) == ["at least 12 months", "You can take parental leave if you"]


def test_a_table_is_the_row_that_was_used():
    assert food().tree(household_size=2, income=3646, lives_in_city=True)[2:] == [
        "  ✓ How many people are in your household? 2, so the row “2 | $3,526” applies",
        "  ✗ What is your household's income? $3,646 a month is more than $3,526",
    ]


def test_a_table_is_one_line_while_its_key_is_unknown():
    assert food().tree(income=3000, lives_in_city=True)[2:] == [
        "  ? Depends on the row of a table: How many people are in your household?"
    ]


def test_a_table_of_bands_is_the_band_that_the_value_lies_in():
    bands = "".join(f'% cites: "from {n}"\nband({n}, {n + 9}, {n * 10}).\n' for n in (20, 30, 40))
    rules = brief(
        "age(A), band(From, To, Most), A >= From, A =< To, fee(F), F =< Most",
        bands,
        age="age",
        fee="money(usd, once)",
    )
    for fee in (100, 350):
        rows = [line for line in rules.tree(age=35, fee=fee) if "from" in line]
        assert rows == ["  ✓ The text gives “from 30”"]


def test_computed_values_show_how_they_came_about():
    assert vote().tree(birth_date=date(2008, 2, 29))[1] == (
        "  ✗ Years from 29 February 2008 to today: 17 is less than 18"
    )
    assert rent().tree(rent=900, income=3000)[1] == (
        "  ✗ What is your rent? $900 a month is not over $1,000 ($3,000 a month / 3)"
    )


def test_an_open_formula_is_put_as_a_limit_on_the_fact_that_is_missing():
    assert rent().tree(rent=900)[1] == (
        "  ? What is your income? Not known yet (needs less than $2,700 a month)"
    )


def test_a_partial_answer_is_shown_as_it_was_given():
    over_65 = Bounds(((ValueTest(">", Fraction(65)),),))
    assert youth().tree(age=over_65)[1] == (
        "  ✗ How old are you? More than 65 (needs at least 16 and at most 24)"
    )


def test_each_person_of_a_household_has_a_line():
    children = People(({"age": Fraction(7)}, {"age": Fraction(3)}), complete=True)
    assert childcare().tree(household=children)[1:] == [
        "  ✗ Who lives with you? Age of person 1: 7 is not under 5",
        "  ✓ Who lives with you? Age of person 2: 3 is less than 5",
    ]
    assert childcare().tree(household=People((), True))[1:] == ["  ✗ Who lives with you? Nobody"]


def test_a_chain_of_rules_with_the_same_words_is_one_step():
    chain = '% cites: "a"\nfirst :- second.\n% cites: "a"\nsecond :- a(true).'
    assert brief("first", chain, a="bool").tree(a=True) == ["✓ You qualify", "  ✓ a? Yes"]


def test_a_rule_with_no_condition_is_its_own_words():
    rules = Rules(':- claim(goal, grants, "You can park").\n% cites: "Parking is free."\ngoal.\n')
    assert rules.tree() == ["✓ You can park", "  ✓ “Parking is free.”"]


def test_a_step_carries_the_values_that_it_read():
    (step,) = rent().finding(rent=900, income=3000).steps.steps
    assert step.values == {"m:rent": "$900 a month", "m:income": "$3,000 a month"}


ROWS = "".join(f'% cites: "row {n}"\nlimit({n}, {n}00).\n' for n in (1, 2))
TYPES = {"size": "integer(1)", "pay": "money(usd, week)"}


def test_an_alternative_beside_a_table_keeps_its_line():
    rules = brief("a(true) ; size(S), limit(S, L), pay(P), P =< L", ROWS, a="bool", **TYPES)
    assert rules.tree(a=False)[1:] == ["  ✗ a? No", "  ? Depends on the row of a table: size? pay?"]


def test_a_rule_for_each_further_person_is_part_of_its_table():
    further = '% cites: "each further person"\nlimit(N, L) :- N > 2, L is 200 + (N - 2) * 50.'
    rules = brief("size(S), limit(S, L), pay(P), P =< L", ROWS + further, **TYPES)
    assert rules.tree(size=2, pay=300)[1:] == [
        "  ✓ size? 2, so the row “row 2” applies",
        "  ✗ pay? $300 a week is more than $200",
    ]
    assert rules.tree(size=4, pay=300)[-1].startswith("  ✓ pay? $300 a week is at most $300 (")


def test_rules_that_call_each_other_end_in_a_named_failure():
    cycle = '% cites: "p"\np :- q ; a(true).\n% cites: "q"\nq :- p, b(true).'
    tree = [line.strip() for line in brief("p", cycle, a="bool", b="bool").tree(a=False, b=True)]
    assert {"✗ a? No", "✗ No rule gives this"} <= set(tree)
