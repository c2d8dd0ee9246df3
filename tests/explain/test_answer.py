from copy import copy

from reasoning.policies import food, leave
from reasoning.rules import Rules, brief

from nesy_rag.explain.answer import answer_text, whole_proof
from nesy_rag.explain.reasons import decisive_citations

PARENT = {"has_new_child": True, "is_contractor": False}


def asking(query):
    rules = copy(leave())
    rules.query = query
    return rules


def both_versions(**given):
    versions = [leave(6, "old"), leave(12, "new")]
    return [rules.finding(**given) for rules in versions], versions[0].facts | versions[1].facts


def test_a_no_gives_only_the_reasons_against():
    assert leave().answer(months_of_service=9, **PARENT).splitlines() == [
        "No. You cannot take parental leave.",
        "- For how many months have you worked here? 9 months is less than 12"
        " (“at least 12 months”)",
    ]


def test_a_negative_question_is_answered_as_it_was_asked():
    barred = asking(f"\\+ ({leave().query})")
    assert barred.answer(is_contractor=True).splitlines() == [
        "Yes. You cannot take parental leave.",
        "- Are you a contractor? Yes (“Contractors”)",
    ]
    assert barred.answer(months_of_service=14, **PARENT).startswith("No. You can take parental")


def test_exclusions_alone_promise_nothing():
    only_exclusions = asking("\\+ m:barred")
    assert only_exclusions.answer(is_contractor=False).startswith(
        "Yes. Nothing in the text rules you out.\n"
    )
    assert only_exclusions.answer(is_contractor=True).startswith("No. You cannot take parental")


def test_a_query_for_an_exclusion_itself_is_a_negative_question():
    assert asking("m:barred").answer(is_contractor=True).startswith("Yes. You cannot take")
    assert asking("m:barred").answer(is_contractor=False).startswith("No. Nothing in the text")


def test_an_outcome_that_cannot_be_denied_in_place_is_quoted():
    rules = Rules("""
% cites: "late"
:- dynamic_fact(is_late, bool, "Is it late?").
:- claim(goal, grants, "A fee is due").
% cites: "A fee is due when"
goal :- is_late(true).
""")
    assert rules.answer(is_late=False).startswith("No. This does not hold in your case: “A fee is")


def test_more_names_what_to_ask_and_what_to_find_out():
    assert leave().answer(has_new_child=True, is_contractor=None).splitlines()[1:] == [
        "- For how many months have you worked here?",
        "You did not know:",
        "- Are you a contractor?",
    ]
    assert leave().answer(has_new_child=True, is_contractor=None, months_of_service=20) == (
        "It depends on what you don't know yet. Find out:\n- Are you a contractor?"
    )


def test_a_silent_text_is_not_blamed_on_missing_facts():
    assert (
        food().answer(household_size=9, lives_in_city=True).startswith("The text does not settle")
    )


def test_a_long_list_is_cut_short():
    names = [f"f{n}" for n in range(20)]
    rules = brief(", ".join(f"{name}(true)" for name in names), **dict.fromkeys(names, "bool"))
    assert rules.answer().splitlines()[-2:] == ["- f5?", "- and 14 more"]


def test_a_conflict_gives_and_cites_both_sides():
    findings, facts = both_versions(months_of_service=9, **PARENT)
    lines = answer_text(findings, facts).splitlines()
    assert [line for line in lines if not line.startswith("-")] == [
        "The documents disagree, so neither settles it.",
        "old.md says yes:",
        "new.md says no:",
    ]
    cited = {(one.document, one.quote) for one in decisive_citations(whole_proof(findings))}
    assert cited >= {("old.md", "at least 6 months"), ("new.md", "at least 12 months")}


def test_a_document_that_has_decided_is_named_while_another_has_not():
    findings, facts = both_versions(months_of_service=9)
    assert answer_text(findings, facts).endswith("By new.md alone, the answer is no.")


def test_an_unknown_fact_that_cannot_matter_is_not_given_as_a_reason():
    rules = brief("age(A), (A < 18, a(true) ; A >= 18, a(true))", age="age", a="bool")
    assert rules.answer(a=True).splitlines() == [
        "Yes. You qualify.",
        "- a? Yes (“a”)",
        "- With what is known, no answer on “age” would change this",
    ]
