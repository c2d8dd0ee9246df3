from reasoning.policies import leave, rent
from reasoning.rules import Rules, brief

from nesy_rag.core.proof import AnyOf
from nesy_rag.explain.persons import difference_text
from nesy_rag.reasoning.differences import differences


def compared(old, new, **options):
    return differences(old.prove({}), old.facts, new.prove({}), new.facts, **options)


def said(old, new):
    found = compared(old, new)
    return [difference_text(one, found.facts) for one in found.each]


def test_a_lowered_limit_names_the_people_between_the_two():
    assert said(leave(12, "old"), leave(6, "new")) == [
        "Someone with 6 to 11 months of service,"
        " who answers “Yes” to “Are you the parent of a new child?”"
        " and who answers “No” to “Are you a contractor?”: was no, now yes"
    ]


def test_the_same_logic_in_other_words_and_modules_changes_nobody():
    assert said(brief("age(A), A > 17", age="age"), brief("age(A), \\+ A < 18", age="age")) == []
    assert said(leave(12, "old"), leave(12, "new")) == []
    assert said(rent(), Rules(rent().module.text.split("\n", 3)[3], "other:goal", "other")) == []


def test_an_end_of_a_range_of_money_is_open_or_closed_as_the_rules_say():
    old, new = (
        brief(f"pay(P), P {limit}", pay="money(gbp, week)") for limit in ("=< 300", "< 200")
    )
    assert said(old, new) == ["Someone whose pay is £200 to £300 a week: was yes, now no"]
    assert said(new, brief("pay(P), P =< 200", pay="money(gbp, week)")) == [
        "Someone whose pay is £200 a week: was no, now yes"
    ]


def test_one_name_for_facts_of_different_types_is_two_facts():
    weekly, yearly = (brief("pay(P), P < 300", pay=f"money(gbp, {p})") for p in ("week", "year"))
    assert [len(one.traits) for one in compared(weekly, yearly).each] == [2, 2]


def test_a_changed_formula_is_reported_with_its_doubt():
    assert (
        "Someone for whom rent is more than income / 4 and for whom rent is at most income / 3"
        " (if there can be such a person): was no, now yes"
    ) in said(rent(3), rent(4))


def test_an_outcome_that_is_new():
    new = brief("age(A), A >= 60", age="age")
    found = differences(AnyOf(()), {}, new.prove({}), new.facts)
    assert (
        difference_text(found.each[0], found.facts) == "Someone aged at least 60: was no, now yes"
    )


def test_a_list_that_is_cut_short_says_so():
    flags = dict.fromkeys("abc", "bool")
    old, new = brief("a(true)", a="bool"), brief("a(true), b(true), c(true)", **flags)
    assert compared(old, new).is_complete
    assert not compared(old, new, most=1).is_complete
