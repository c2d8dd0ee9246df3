"""The kinds of fault that users report in tools like this one, each from text to verdict."""

import json
import os
import subprocess
import sys

import pytest
from reportlab.pdfgen.canvas import Canvas


def asking(kb, text, question, **known):
    kb.add_text("rules.md", text)
    return kb.ask(question, **known)


def texts(result):
    return [question.text for question in result.questions]


def answering(result, word, answer):
    (fact,) = [each.fact for each in result.questions if word in each.text]
    return result.reply(answer, fact=fact)


def steps(step):
    yield step
    for part in step.steps:
        yield from steps(part)


PASS = "You can get a bus pass if you are over 65, or you are disabled and live alone."
FOR_A_PASS = "Can I get a bus pass?"


def test_missing_is_not_zero(kb):
    result = asking(kb, "You qualify if your income is under $2,000 a month.", "Do I qualify?")
    assert result.verdict == "more"
    assert "income" in result.questions[0].text
    assert result.reply(0).verdict == "yes"


def test_no_pointless_question(kb):
    result = answering(asking(kb, PASS, FOR_A_PASS), "disabled", False)
    assert texts(result) == ["How old are you?"]


def test_no_forgotten_question(kb):
    text = "You can get a bus pass if you are a student, unless you own a car."
    start = asking(kb, text, FOR_A_PASS)
    assert texts(answering(start, "student", True)) == ["Do you own a car?"]
    assert answering(start, "student", False).verdict == "no"


def test_a_changed_answer_equals_a_fresh_conversation(kb):
    start = asking(kb, PASS, FOR_A_PASS)
    (disabled,) = [each.fact for each in start.questions if "disabled" in each.text]
    changed = start.reply(True, fact=disabled).reply(False, fact=disabled)
    assert changed == kb.ask(FOR_A_PASS, facts={disabled: False})


def test_i_do_not_know(kb):
    start = asking(kb, "You can get a bus pass if you are a student or a veteran.", FOR_A_PASS)
    unsure = start.reply(None)
    assert texts(unsure) == texts(start)[1:]
    assert unsure.reply(True).verdict == "yes"
    stuck = unsure.reply(False)
    assert (stuck.verdict, stuck.questions) == ("more", ())
    assert stuck.unresolved == (start.questions[0].fact,)
    assert start.questions[0].text in stuck.answer


@pytest.mark.parametrize(
    ("condition", "people", "verdict"),
    [
        ("a child in your household is under 5", "7 and 3", "yes"),
        ("a child in your household is under 5", "7 and 9", "no"),
        ("a child in your household is under 5", "7, 9 and others", "more"),
        ("you have at least two children under 5", "twins aged 4", "yes"),
        ("you have at least two children under 5", "4 and 6", "no"),
    ],
)
def test_several_people(kb, condition, people, verdict):
    result = asking(kb, f"You can get a milk voucher if {condition}.", "Can I get a milk voucher?")
    assert result.reply(people).verdict == verdict


def test_several_people_in_a_story(kb):
    text = "You can get a milk voucher if a child in your household is under 5."
    result = asking(kb, text, "Can I get a milk voucher?", scenario="My children are 7 and 3.")
    assert result.verdict == "yes"


def test_an_exception_to_an_exception(kb):
    text = (
        "Staff may travel business class. This does not apply to flights under 6 hours, "
        "unless a doctor requires it."
    )
    story = "I am on the staff. My flight is 4 hours."
    result = asking(kb, text, "Can I travel business class?", scenario=story)
    assert texts(result) == ["Does a doctor require it?"]
    assert result.reply(False).verdict == "no"
    allowed = result.reply(True)
    assert allowed.verdict == "yes"
    quoted = " ".join(citation.quote for citation in allowed.citations)
    assert all(layer in quoted for layer in ("business class", "under 6 hours", "doctor"))


@pytest.mark.parametrize(("months", "verdict"), [(9, "conflict"), (14, "yes"), (2, "no")])
def test_conflict(kb, months, verdict):
    for name, least in (("old.md", 6), ("new.md", 12)):
        rule = f"You can take sabbatical leave if you have worked here for at least {least} months."
        kb.add_text(name, rule)
    start = kb.ask("Can I take sabbatical leave?")
    assert len(start.questions) == 1
    result = start.reply(months)
    assert result.verdict == verdict
    assert {citation.document for citation in result.citations} == {"old.md", "new.md"}


@pytest.mark.parametrize(("day", "verdict"), [("2026-02-28", "no"), ("2026-03-01", "yes")])
def test_birthdays(kb, day, verdict):
    text, question = "You can rent a kayak if you are 18 or over.", "Can I rent a kayak?"
    result = asking(kb, text, question, scenario="I was born on 29 February 2008.", as_of=day)
    assert result.verdict == verdict
    assert any("1 March 2026" in change for change in result.changes) == (verdict == "no")


@pytest.mark.parametrize(
    ("income", "verdict"),
    [("$3,526.00", "yes"), ("$42,312 a year", "yes"), ("$3,526.01", "no"), (3526.01, "no")],
)
def test_money(kb, income, verdict):
    text = "You can get a food box if your income is $3,526 a month or less."
    assert asking(kb, text, "Can I get a food box?").reply(income).verdict == verdict


def test_why_not_names_the_failed_condition_and_the_gap(kb):
    text = "You can get a food box if your income is $3,500 a month or less."
    result = asking(kb, text, "Can I get a food box?").reply("$3,620")
    assert "$3,500" in result.answer
    assert "$120 a month over" in result.changes[0]


def test_why_not_ends_on_rules_that_refer_to_each_other(kb):
    text = (
        "# Club\n\n## Members\n\nA member is a person who is a sponsor or who pays the fee.\n\n"
        "## Sponsors\n\nA sponsor is a member who gives a donation.\n\n"
        "## Voting\n\nYou can vote at the meeting if you are a member.\n"
    )
    result = asking(kb, text, "Can I vote at the meeting?")
    assert any("fee" in question for question in texts(result))
    while result.questions:
        result = result.reply(False)
    assert result.verdict == "no"
    assert "fee" in result.answer


def test_a_readable_proof(kb, examples):
    kb.add(examples / "handbook.md")
    story = "I am the parent of a new child. I have worked here for 14 months."
    result = kb.ask("Can I take paid parental leave?", scenario=story).reply(False)
    lines = [step.text for step in steps(result.proof)]
    assert result.verdict == "yes"
    assert any("14 months is at least 12" in line for line in lines)
    assert not any("_" in line or "\\+" in line or line.count(" not ") > 1 for line in lines)
    assert all(step.citation for step in steps(result.proof))


def test_the_right_occurrence_and_its_page(kb, folder):
    repeated = "You must live in the town."
    pdf = Canvas(str(folder / "permits.pdf"))
    for permit in ("parking permit", "garden plot"):
        pdf.setFont("Helvetica-Bold", 18)
        pdf.drawString(72, 740, permit.capitalize())
        pdf.setFont("Helvetica", 11)
        pdf.drawString(72, 400, f"You can get a {permit} if you are over 18. {repeated}")
        pdf.showPage()
    pdf.save()
    kb.add("permits.pdf")
    text = kb.text("permits.pdf")
    result = answering(kb.ask("Can I get a garden plot?"), "town", False)
    assert result.verdict == "no"
    for citation in result.citations:
        assert text[citation.start : citation.end] == citation.quote
        assert citation.start > text.index("Garden plot")
        assert citation.page == 2


def test_structure_survives_a_long_table(kb):
    rows = "".join(f"| {size} | ${size * 1_000:,} |\n" for size in range(1, 151))
    text = (
        "# Rent aid\n\nYou can get rent aid if your household's income is at or below the limit "
        f"in this table.\n\n| Household size | Income in a month |\n|---|---|\n{rows}"
    )
    start = answering(asking(kb, text, "Can I get rent aid?"), "people", 149)
    assert [start.reply(income).verdict for income in (149_000, 149_001)] == ["yes", "no"]
    assert any("149 | $149,000" in each.quote for each in start.reply(0).citations)


NO_NETWORK = """
import socket, sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        print("tried to connect:", arguments, file=sys.stderr)
        raise OSError("offline")
sys.addaudithook(refuse)
from nesy_rag.cli.app import main
main()
"""


def test_local_means_local(kb, examples):
    question, story = "Can I take paid parental leave?", "My wife had a baby. I am a contractor."
    # Here the models are downloaded, if they never were.
    kb.add(examples)
    kb.ask(question, scenario=story)
    for arguments in (["add", examples], ["ask", question, "--scenario", story, "--json"]):
        ran = subprocess.run(
            [sys.executable, "-c", NO_NETWORK, *arguments, "--kb", "other"],
            env=os.environ | {"OPENAI_API_KEY": "sk-unused"},
            capture_output=True,
            text=True,
        )
        assert (ran.returncode, ran.stderr) == (0, "")
    assert json.loads(ran.stdout)["verdict"] == "no"
