from fractions import Fraction

from reasoning.policies import childcare, food, leave, rent, travel, youth
from reasoning.rules import TODAY, brief

from nesy_rag.explain.persons import example_text
from nesy_rag.reasoning.examples import examples_of


def examples(rules, **options):
    return examples_of(rules.prove, rules.facts, TODAY, **options)


def at_limits(rules, fact):
    found = (one for one in examples(rules) if one.limit_of == f"m:{fact}")
    return {one.values[f"m:{fact}"]: one.verdict for one in found}


def test_both_sides_of_each_limit():
    assert at_limits(youth(), "age") == {15: "no", 16: "yes", 24: "yes", 25: "no"}


def test_each_row_of_a_table_is_tried_to_the_cent():
    limits = (2600, 3526, 4440)
    over = {limit + Fraction(1, 100): "no" for limit in limits}
    assert at_limits(food(), "income") == dict.fromkeys(limits, "yes") | over


def test_each_way_to_yes_and_to_no():
    said = {example_text(one, leave().facts) for one in examples(leave())}
    assert said >= {
        "Someone who answers “Yes” to “Are you a contractor?”: no",
        "Someone who answers “No” to “Are you the parent of a new child?”: no",
        "Someone with 11 months of service, just outside the limit: no",
        "Someone with 12 months of service, just within the limit: yes",
    }
    assert {"m:doctor_requires_it": True} in [one.values for one in examples(travel())]


def test_a_ratio_is_tried_with_one_side_fixed():
    assert at_limits(rent(), "rent") == {1000: "no", Fraction("1000.01"): "yes"}


def test_households_are_tried_on_both_sides_of_an_age():
    ages = {
        one.values["m:household"].members[0]["age"]: one.verdict for one in examples(childcare())
    }
    assert (ages[4], ages[5]) == ("yes", "no")


def test_a_rule_with_millions_of_ways_gives_a_bounded_share_of_each_kind():
    pairs = ", ".join(f"(f{n}(true) ; f{n + 1}(true))" for n in range(0, 44, 2))
    found = examples(brief(pairs, **{f"f{n}": "bool" for n in range(44)}), most=10)
    assert [one.verdict for one in found] == 5 * ["yes"] + 5 * ["no"]
