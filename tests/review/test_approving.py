from datetime import date

import pytest
from leave import BICYCLE, ELIGIBLE, HANDBOOK, MODULE, QUESTION

from nesy_rag import DocumentError, KnowledgeBase, Settings


@pytest.fixture
def strict(kb):
    with KnowledgeBase(".nesy-rag", settings=Settings(approved_only=True)) as base:
        yield base


def standing(kb):
    return {sheet.module: (sheet.author, sheet.approved_by) for sheet in kb.rules()}


def test_an_answer_says_whether_it_rests_on_drafts(kb, own_module):
    assert kb.ask(QUESTION).drafts == ("parental_leave",)
    assert kb.approve("leave.md", by="Ada") == ["parental_leave", "leave_bicycles"]
    assert kb.ask(QUESTION).drafts == ()
    assert kb.withdraw("parental_leave") == ["parental_leave"]
    assert kb.ask(QUESTION).drafts == ("parental_leave",)


def test_an_edit_makes_a_module_a_draft_again(kb, own_module):
    kb.approve("parental_leave", by="Ada")
    kb.edit("parental_leave", MODULE)
    assert standing(kb)["parental_leave"] == ("person", "Ada")
    kb.edit("parental_leave", MODULE.replace(">=", ">"))
    assert standing(kb)["parental_leave"] == ("person", None)


def test_one_draft_keeps_its_whole_outcome_undecided(kb, strict, own_module, handbook):
    handbook.write_text(HANDBOOK + "\n## Interns\n\nInterns cannot take paid parental leave.\n")
    kb.add("leave.md")
    kb.approve("parental_leave", "leave_bicycles", by="Ada")
    result = strict.ask(QUESTION, facts=ELIGIBLE)
    assert result.verdict == "open"
    assert "leave_interns" in result.answer
    assert strict.ask(BICYCLE).verdict == "more"
    assert [each.outcome for each in strict.screen().open] == ["You can borrow a bicycle"]


def test_an_approved_exclusion_that_stopped_deciding_blocks_its_outcome(
    kb, strict, own_module, handbook
):
    handbook.write_text(HANDBOOK + "\n## Interns\n\nInterns cannot take paid parental leave.\n")
    kb.add("leave.md")
    kb.approve("leave.md", by="Ada")
    handbook.write_text(HANDBOOK + "\n## Interns\n\nSee the office about them.\n")
    kb.add("leave.md")
    assert strict.ask(QUESTION, facts=ELIGIBLE).verdict == "open"
    assert "leave_interns" in kb.ask(QUESTION, facts=ELIGIBLE).caveats[0]
    kb.dismiss("leave_interns")
    assert strict.ask(QUESTION, facts=ELIGIBLE).verdict == "yes"


@pytest.mark.parametrize(
    "later",
    [
        HANDBOOK,
        HANDBOOK.replace("# Handbook", "# Staff guide\n\nWelcome to the firm."),
        HANDBOOK.replace("\n", "\r\n"),
        HANDBOOK.replace("new child", "**new** child"),
    ],
)
def test_edits_and_approvals_outlive_other_changes(kb, own_module, handbook, later):
    kb.approve("leave.md", by="Ada")
    before = standing(kb)
    handbook.write_bytes(later.encode())
    kb.add("leave.md", recompile=True)
    assert (standing(kb), kb.review()) == (before, [])
    for citation in kb.ask(QUESTION, facts=ELIGIBLE).citations:
        assert later[citation.start : citation.end] == citation.quote


def test_a_changed_passage_retires_its_edit_until_the_passage_comes_back(kb, own_module, handbook):
    handbook.write_text(HANDBOOK.replace("12 months", "24 months"))
    assert "parental_leave" in kb.add("leave.md").warnings[0]
    assert kb.ask(QUESTION, scenario="I have worked here for 14 months.").verdict == "no"
    (waiting,) = kb.review()
    assert (waiting.prolog, waiting.successors) == (MODULE, ("leave_parental_leave",))
    assert "12 months" in waiting.old_text
    assert "24 months" in waiting.new_text[0].quote
    assert "waits for review" in kb.add("leave.pl").warnings[0]

    handbook.write_text(HANDBOOK)
    kb.add("leave.md")
    assert (kb.review(), standing(kb)["parental_leave"]) == ([], ("person", None))


def test_an_edit_outlives_the_deletion_of_its_section(kb, own_module, handbook):
    handbook.write_text(HANDBOOK[HANDBOOK.index("## Bicycles") :])
    kb.add("leave.md")
    assert [(each.prolog, each.new_text) for each in kb.review()] == [(MODULE, ())]


def test_as_of_picks_the_document_in_force(kb):
    for year, least in ((2025, 12), (2026, 6)):
        kb.add_text(f"{year}.md", HANDBOOK.replace("12", str(least)))
    story = (
        "I am the parent of a new child. I have worked here for 9 months. I am not a contractor."
    )
    assert kb.ask(QUESTION, scenario=story).verdict == "conflict"
    kb.set_in_force("2025.md", first_day=date(2025, 1, 1), last_day=date(2025, 12, 31))
    kb.set_in_force("2026.md", first_day=date(2026, 1, 1))
    kb.add_text("2025.md", HANDBOOK + "\nAsk at the desk.\n")
    days = ("2024-12-31", "2025-12-31", "2026-01-01")
    verdicts = [kb.ask(QUESTION, scenario=story, as_of=day).verdict for day in days]
    assert verdicts == ["irrelevant", "no", "yes"]
    with pytest.raises(DocumentError, match="earlier"):
        kb.set_in_force("2026.md", first_day=date(2026, 1, 1), last_day=date(2025, 1, 1))
