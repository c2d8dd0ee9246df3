import json

import pytest
from leave import HANDBOOK, MODULE

from nesy_rag import DocumentError


def test_rules_are_read_back_beside_their_words(run, own_module, monkeypatch):
    monkeypatch.setenv("COLUMNS", "110")
    shown = run("rules", "show", "parental_leave").out
    assert "at least 12 months" in shown.lower().partition("how many months")[2]
    assert "“are the parent of a new child”" in shown
    assert "months_of_service" not in shown


def test_coverage_puts_the_most_doubtful_first(kb, own_module):
    without_exclusion = MODULE[: MODULE.index(":- claim(barred")].replace(
        '% cites: "Contractors"\n:- dynamic_fact(is_contractor, bool, "Are you a contractor?").',
        ":- verbatim(has_new_child).",
    )
    kb.edit("parental_leave", without_exclusion.replace("months(12)", "months(13)"))
    kb.add_text("plain.md", "The office is on the third floor.")
    doubtful, plain = kb.coverage()
    assert [(each.fate, each.text) for each in doubtful.sentences[:2]] == [
        ("missed", "Contractors cannot take paid parental leave."),
        ("question", "are the parent of a new child, and"),
    ]
    assert all(HANDBOOK[each.start : each.end] == each.text for each in doubtful.sentences)
    assert "13" in doubtful.warnings[0]
    assert plain.counts == {"missed": 0, "question": 0, "rule": 0, "none": 1}


def test_generated_cases_pass_and_then_catch_a_slip(run, kb, own_module, folder):
    generated = run("rules", "cases", "leave.md")
    (folder / "cases.jsonl").write_text(generated.out)
    months = "parental_leave:months_of_service"
    tried = {(case["facts"].get(months), case["expected"]) for case in generated.lines}
    assert {(11, "no"), (12, "yes")} <= tried
    assert run("eval", "cases", "cases.jsonl").status == 0

    kb.edit("parental_leave", MODULE.replace(">=", ">"))
    failed = run("eval", "cases", "cases.jsonl")
    assert failed.status == 1
    assert "expected yes, but the verdict is no" in failed.out


def test_a_saved_conversation_is_a_case_that_checks_the_questions(run, own_module, folder):
    ask = ("ask", "Can I take paid parental leave?", "--fact", "has_new_child=yes")
    run(*ask, "--interactive", "--save-case", "cases.jsonl", stdin="14\n")
    case = json.loads((folder / "cases.jsonl").read_text())
    assert case["expected_questions"] == ["Are you a contractor?"]
    assert run("eval", "cases", "cases.jsonl").out == "1 passed, 0 failed\n"

    wrong = json.dumps(case | {"expected_questions": ["has_new_child"]})
    faults = run("eval", "cases", "-", stdin=wrong).out
    assert "did not ask has_new_child; also asked Are you a contractor?" in faults


@pytest.mark.parametrize("cases", ["", '{"question": "Can I?"}', "not json"])
def test_cases_that_test_nothing_do_not_pass(run, handbook, cases):
    assert run("eval", "cases", "-", stdin=cases).status == 1


def people(comparison):
    return [line for outcome in comparison.outcomes for line in outcome.people]


def test_a_difference_is_told_in_people(kb, handbook, folder):
    with pytest.raises(DocumentError, match="only one version"):
        kb.diff("leave.md")
    later = HANDBOOK.replace("12 months", "6 months")
    (folder / "next.md").write_text(later)
    (line,) = people(kb.diff("leave.md", "next.md"))
    assert "6" in line
    assert line.endswith("was no, now yes")

    handbook.write_text(later)
    assert people(kb.diff("leave.md")) == [line]
    assert kb.text("leave.md") == HANDBOOK
    kb.add("leave.md")
    assert people(kb.diff("leave.md")) == [line]


def test_rewording_changes_nobody_and_a_new_outcome_is_named(kb, handbook):
    reworded = HANDBOOK.replace("at least 12 months", "12 months or more")
    kb.add_text("next.md", reworded + "\n## Lockers\n\nYou can have a locker if you cycle.\n")
    assert [each.change for each in kb.diff("leave.md", "next.md").outcomes] == ["added"]


def test_a_rule_with_no_conditions_raises_no_doubt(kb):
    kb.add_text("park.md", "You must not light fires.")
    [sheet] = kb.rules()
    assert (len(sheet.rules), sheet.warnings, kb.coverage()[0].doubts) == (1, (), 0)


def test_a_module_with_no_rules_is_shown_where_a_sentence_may_need_one(kb):
    kb.add_text("park.md", "# Hello\n\nWelcome.\n\n# Dogs\n\nUnless otherwise posted.\n")
    assert [(each.module, each.rules, each.missed) for each in kb.rules()] == [
        ("park_dogs", (), ("Unless otherwise posted.",))
    ]
    kb.approve("park.md", by="Ada")
    assert kb.coverage()[0].doubts == 0


def test_a_difference_names_the_questions_with_one_answer_together(kb):
    rule = "You can dive if you are {} or over and you can swim and you own a mask."
    kb.add_text("old.md", rule.format(18))
    kb.add_text("new.md", rule.format(16))
    [person] = kb.diff("old.md", "new.md").outcomes[0].people
    assert "who answers “Yes” to “Can you swim?” and “Do you own a mask?”:" in person
