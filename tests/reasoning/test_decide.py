from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import product

import pytest
from reasoning.policies import childcare, food, leave, rent, travel
from reasoning.rules import brief

from nesy_rag.core.answers import Answer
from nesy_rag.core.values import Bounds, People
from nesy_rag.core.values import Test as ValueTest
from nesy_rag.reasoning.changes import values_of
from nesy_rag.reasoning.decide import decide

AGE_OR_ALONE = "age(A), A > 65 ; disabled(true), alone(true)"


def over(number):
    return Bounds(((ValueTest(">", Fraction(number)),),))


def flags(goal, declarations=""):
    """Rules over the yes/no facts a to e, with `A` short for `a(true)`."""
    used = [name for name in "abcde" if name.upper() in goal + declarations]
    spelled = {ord(name.upper()): f"{name}(true)" for name in used}
    return brief(
        goal.translate(spelled), declarations.translate(spelled), **dict.fromkeys(used, "bool")
    )


def one_of(*names, value=True):
    return [Answer(f"m:{name}", value, "history") for name in names]


def test_missing_is_not_zero():
    rules = brief("income(I), I < 2000", income="money(usd, month)")
    assert rules.outcome() == ["more", "income"]
    assert rules.outcome(income=0) == ["yes"]


def test_no_pointless_question():
    rules = brief(AGE_OR_ALONE, age="age", disabled="bool", alone="bool")
    assert rules.outcome(disabled=False) == ["more", "age"]


def test_a_fact_that_stands_only_in_an_exception_is_asked_while_it_matters():
    assert travel().outcome(flight_length=4) == ["more", "doctor_requires_it"]
    assert travel().outcome(flight_length=6) == ["yes"]


@pytest.mark.parametrize(
    ("of_type", "test", "verdict"),
    [
        ("integer", "X > 3, X < 4", "no"),
        ("float", "X > 3, X < 4", "more"),
        ("integer", "X >= 0", "more"),
        ("integer(1)", "X >= 1", "yes"),
        ("age", "X < 18, X > 65", "no"),
        ("age", "(X =< 17 ; X >= 18)", "yes"),
        ("duration(months)", "X >= 0", "yes"),
        ("money(usd, year)", "X < 0", "no"),
        ("one_of([red, blue])", "(X == red ; X == blue)", "yes"),
        ("string", '(X == "red" ; X == "blue")', "more"),
        ("string", 'X == "red", X == "blue"', "no"),
        ("date", "X @> date(2024, 2, 28), X @< date(2024, 2, 29)", "no"),
        ("date", "X @> date(2024, 2, 28), X @< date(2024, 3, 1)", "more"),
    ],
)
def test_a_type_has_only_its_own_values(of_type, test, verdict):
    assert brief(f"x(X), {test}", x=of_type).decide().verdict == verdict


def test_a_partial_answer_settles_what_it_can_and_the_value_is_asked_otherwise():
    assert brief("age(A), A >= 62", age="age").outcome(age=over(65)) == ["yes"]
    assert brief("age(A), A >= 70", age="age").outcome(age=over(65)) == ["more", "age"]


def test_a_partial_answer_that_no_value_meets_proves_nothing():
    negative = Bounds(((ValueTest("<", Fraction(0)),),))
    assert brief("age(A), A < 18", age="age").outcome(age=negative) == ["more", "age"]


def test_i_dont_know_is_never_asked_again():
    rules = flags("A ; B")
    assert rules.outcome(a=None) == ["more", "b"]
    stuck = rules.decide(a=None, b=False)
    assert (stuck.verdict, stuck.questions, stuck.unresolved) == ("more", (), ("m:a",))
    assert rules.decide(a=None, b=True).unresolved == ()


def test_a_fact_is_asked_beside_an_unknowable_one_only_if_it_can_bring_a_verdict():
    assert flags("A, B").outcome(a=None) == ["more", "b"]
    assert flags("A, B ; \\+ A, \\+ B").outcome(a=None) == ["more"]
    assert rent().outcome(income=None) == ["more"]


@pytest.mark.parametrize(
    ("goal", "order"),
    [
        ("C, A, B", "cab"),
        ("(A ; B), C", "cab"),
        ("A, B ; C", "cab"),
        ("A, B, C ; D, E", "deabc"),
        ("A, B ; C, B", "bac"),
    ],
)
def test_the_question_that_ends_it_soonest_comes_first_and_ties_follow_the_text(goal, order):
    assert flags(goal).outcome() == ["more", *order]


def test_a_verbatim_fact_yields_only_on_a_tie():
    assert flags("A, B", ":- verbatim(a).").outcome() == ["more", "b", "a"]
    assert flags("A, (B ; C)", ":- verbatim(a).").outcome() == ["more", "a", "b", "c"]


def test_over_several_proofs_the_question_that_settles_the_most_comes_first():
    outcomes = [flags("A, C"), flags("B, C"), flags("D, C")]
    facts = {name: fact for rules in outcomes for name, fact in rules.facts.items()}
    decisions = decide([rules.prove({}) for rules in outcomes], facts, {})
    assert decisions.questions == ("m:c", "m:a", "m:b", "m:d")
    assert decisions.each[0].questions == ("m:a", "m:c")


def test_ids_that_mean_the_same_are_one_unknown():
    six, twelve = leave(6, "old"), leave(12, "new")
    facts = six.facts | {f"new:{fact.name}": fact for fact in six.facts.values()}
    decisions = decide([six.prove({}), twelve.prove({})], facts, {})
    assert sorted(decisions.questions) == sorted(six.facts)


@pytest.mark.parametrize(("months", "verdict"), [(3, "no"), (9, "conflict"), (14, "yes")])
def test_documents_that_disagree_conflict(months, verdict):
    given = {"months_of_service": months, "has_new_child": True, "is_contractor": False}
    versions = [leave(6, "old"), leave(12, "new")]
    answers = {name: one for rules in versions for name, one in rules.answers(**given).items()}
    proofs = [rules.prove(values_of(answers)) for rules in versions]
    assert decide(proofs, versions[0].facts | versions[1].facts, answers).verdict == verdict


def test_a_value_outside_a_table_decides_nothing_and_asks_nothing():
    decision = food().decide(household_size=9, lives_in_city=True)
    assert (decision.verdict, decision.questions) == ("more", ())
    assert decision.caveats == ("Not settled: the text gives no income limit for this case.",)
    assert food().outcome(household_size=9) == ["more", "lives_in_city"]
    assert food().decide(household_size=9, lives_in_city=False).caveats == ()


def test_the_end_of_a_table_is_no_caveat_while_its_key_is_unknown():
    assert food().decide().caveats == ()


def test_only_a_verdict_that_rests_on_an_open_list_says_so():
    kinds = ':- open_list(kind).\n% cites: "such as"\nkind :- A ; B.'
    granted, excluded = flags("kind, C", kinds), flags("\\+ kind", kinds)
    (caveat,) = granted.decide(a=False, b=False).caveats
    assert "leaves open (“such as”)" in caveat
    assert excluded.decide(a=False, b=False).caveats == (caveat,)
    assert granted.decide(a=False, b=False, c=False).caveats == ()
    assert granted.decide(a=True, c=True).caveats == ()


def test_an_unfinished_list_of_people_never_gives_no():
    older = ({"age": Fraction(7)},)
    assert childcare().outcome(household=People(older, complete=False)) == ["more", "household"]
    assert childcare().outcome(household=People(older, complete=True)) == ["no"]


def test_knowing_that_one_of_several_holds_spares_the_questions_on_which():
    either = [one_of("a", "b")]
    assert flags("A ; B").outcome(either) == ["yes"]
    assert flags("(A ; B), C").outcome(either) == ["more", "c"]
    assert flags("(A ; B), C").outcome(either, c=None) == ["more"]
    assert flags("A, B").outcome([one_of("a", "b", value=False)]) == ["no"]
    assert flags("B, (A ; \\+ A)").outcome(either, a=False) == ["yes"]


def test_one_of_several_proves_nothing_where_another_may_be_the_one_or_none_can():
    assert flags("A").outcome([one_of("a", "elsewhere")]) == ["more", "a"]
    assert flags("A ; B ; C").outcome([one_of("a", "b")], a=False, b=False) == ["more", "c"]


def test_one_of_several_may_be_a_range():
    rules = brief("age(A), A >= 60 ; a(true)", age="age", a="bool")
    assert rules.outcome([[*one_of("a"), Answer("m:age", over(65), "history")]]) == ["yes"]
    assert rules.decide([[*one_of("a"), Answer("m:age", over(50), "history")]]).verdict == "more"


def test_facts_that_change_only_together_are_still_asked():
    exactly_one = [one_of("a", "b"), one_of("a", "b", value=False)]
    assert flags("A, \\+ B").outcome(exactly_one)[:2] == ["more", "a"]


def test_two_hundred_unknown_facts_are_all_ranked():
    pairs = ", ".join(f"(f{n}(true) ; f{n + 1}(true))" for n in range(0, 198, 2))
    rules = brief(f"{pairs}, f198(true), f199(true)", **{f"f{n}": "bool" for n in range(200)})
    assert rules.outcome() == ["more", "f198", "f199", *(f"f{n}" for n in range(198))]


def test_threads_get_the_decisions_that_one_thread_gets():
    rules = food()
    cases = [
        rules.answers(household_size=n, income=1000 * m) for n, m in product(range(1, 6), repeat=2)
    ]
    proofs = [rules.prove(values_of(answers)) for answers in cases]

    def decided(proof, answers):
        return decide([proof], rules.facts, answers)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(decided, proofs, cases)) == list(map(decided, proofs, cases))


def test_a_list_of_groups_with_a_later_requirement_on_each_stays_small():
    groups = " ; ".join(f"g{n}(true)" for n in range(60))
    requirements = ", ".join(f"(\\+ g{n}(true) ; r{n}(true))" for n in range(60))
    facts = {f"{kind}{n}": "bool" for kind in "gr" for n in range(60)}
    assert len(brief(f"({groups}), {requirements}", **facts).decide().questions) == 120
