from datetime import date

import pytest
from leave import BICYCLE, ELIGIBLE, HANDBOOK, MODULE, QUESTION

from nesy_rag import CaseError, NesyError


def origins(result):
    return {each.fact.partition(":")[2]: (each.value, each.origin) for each in result.facts}


def test_facts_outrank_the_history_which_outranks_the_story(kb, own_module):
    case = {"question": QUESTION, "scenario": "I have worked here for 3 months."}
    assert origins(kb.answer(case))["months_of_service"] == (3, "story")
    case["history"] = [{"question": "For how many months have you worked here?", "answer": 9}]
    assert origins(kb.answer(case))["months_of_service"] == (9, "history")
    case["facts"] = {"months_of_service": 20}
    assert origins(kb.answer(case))["months_of_service"] == (20, "facts")


def test_a_reply_corrects_a_fact_under_either_of_its_names(kb, own_module):
    result = kb.ask(QUESTION, facts=ELIGIBLE).reply({"parental_leave:is_contractor": True})
    assert result.verdict == "no"
    assert result.reply("no", fact="is_contractor").verdict == "yes"


def test_a_negative_question_swaps_yes_and_no(kb, own_module):
    barred = "Am I barred from paid parental leave?"
    assert kb.ask(barred, facts={"is_contractor": True}).verdict == "yes"
    assert kb.ask(barred, facts=ELIGIBLE).verdict == "no"


def test_a_case_s_own_query_runs_as_written(kb, own_module):
    facts = ELIGIBLE | {"is_contractor": True}
    assert kb.ask(query="parental_leave:can_take_parental_leave", facts=facts).verdict == "yes"
    assert (
        kb.ask(query="\\+ parental_leave:barred_from_parental_leave", facts=facts).verdict == "no"
    )


def test_an_open_question_cites_and_does_not_decide(kb, handbook):
    result = kb.ask("What is the rule on parental leave?")
    assert (result.verdict, result.proof) == ("open", None)
    assert result.citations[0].quote.startswith("## Parental leave")


def test_documents_narrow_the_search(kb, handbook):
    kb.add_text("pets.md", "You can bring a dog if it is trained.")
    assert kb.ask(QUESTION, documents=["pets.md"]).verdict == "irrelevant"
    assert kb.ask(QUESTION, documents=["./leave.md"]).verdict == "more"


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ({"question": " "}, "needs a question or a query"),
        ({"senario": "I am 70."}, "did you mean 'scenario'"),
        ({"as_of": "soon"}, "as_of"),
        ({"history": [{"question": "Why?"}]}, "history.0.answer"),
        ({"scenario": "x" * 20_001}, "scenario"),
        ({"scenario": "\ud800"}, "scenario"),
        ({"documents": ["nowhere.md"]}, "nowhere.md is not in the store"),
        ({"facts": {"months_of_servise": 3}}, "no rule has a fact .* months_of_service"),
        ({"facts": {"months_of_service": "plenty"}}, "months_of_service: "),
        ({"query": "parental_leave:nothing"}, "no claim parental_leave:nothing"),
        ({"query": "nowhere:nothing"}, "no module nowhere"),
        ({"query": "halt"}, "halt"),
    ],
)
def test_a_bad_case_names_its_fault(kb, own_module, case, message):
    with pytest.raises(NesyError, match=message):
        kb.answer({"question": QUESTION} | case)


def test_a_fact_of_other_rules_and_a_field_of_the_caller_s_are_passed_over(kb, own_module):
    result = kb.answer({"question": BICYCLE, "facts": ELIGIBLE, "expected": "more", "id": 7})
    assert (result.verdict, result.facts, result.id) == ("more", (), 7)


def test_a_bare_name_that_two_facts_have_is_refused(kb, own_module, folder):
    kb.add_text("other.md", HANDBOOK)
    other = MODULE.replace("module(parental_leave", "module(other_leave").replace(
        "leave.md", "other.md"
    )
    (folder / "other.pl").write_text(other.replace("Are you a contractor?", "Do you freelance?"))
    kb.add("other.pl")
    assert len(kb.ask(QUESTION, facts={"has_new_child": True}).facts) == 1
    with pytest.raises(CaseError, match="ambiguous"):
        kb.ask(QUESTION, facts={"is_contractor": True})


def test_a_date_is_taken_as_a_value(kb):
    kb.add_text("kayaks.md", "You can rent a kayak if you are 18 or over.")
    result = kb.ask("Can I rent a kayak?", as_of=date(2026, 5, 2)).reply(date(2008, 5, 3))
    assert result.verdict == "no"


def test_another_writer_s_change_shows_in_the_next_answer(kb, run, handbook):
    story = "I have worked here for 9 months."
    assert kb.ask(QUESTION, scenario=story).verdict == "no"
    handbook.write_text(HANDBOOK.replace("12", "6"))
    run("add", "leave.md")
    assert kb.ask(QUESTION, scenario=story).verdict == "more"


def test_nothing_about_the_person_is_written_to_disk(kb, handbook, folder):
    story = "Zebulon here, a contractor."
    kb.ask(QUESTION, scenario=story)
    kb.ask(QUESTION, scenario=story, passages=[{"id": "p", "text": HANDBOOK}])
    assert not any(b"ebulon" in file.read_bytes() for file in folder.rglob("*") if file.is_file())


@pytest.mark.parametrize(
    ("condition", "reply"),
    [("you are 65 or over", "over 60"), ("a child in your household is under 5", "7 and others")],
)
def test_a_question_that_was_answered_in_part_is_not_asked_again(kb, condition, reply):
    kb.add_text("passes.md", f"You can get a bus pass if {condition}.")
    start = kb.ask("Can I get a bus pass?")
    history = [{"question": start.questions[0].text, "answer": reply}]
    for result in (start.reply(reply), kb.ask("Can I get a bus pass?", history=history)):
        assert (result.verdict, result.questions) == ("more", ())
        assert result.unresolved == (start.questions[0].fact,)
