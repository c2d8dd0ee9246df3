import pytest
from leave import BICYCLE, ELIGIBLE, HANDBOOK, MODULE, QUESTION

from nesy_rag import AddError, DocumentError, KnowledgeBase, ModuleError


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def change(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def authors(kb):
    return {sheet.module: sheet.author for sheet in kb.rules()}


@pytest.fixture
def exported(kb, handbook, folder):
    kb.export_rules("rules")
    return folder / "rules"


def test_a_person_s_module_replaces_the_rules_of_the_chunk_that_it_cites(kb, folder):
    (folder / "leave.md").write_text(HANDBOOK)
    (folder / "leave.pl").write_text(MODULE)
    kb.add("leave.pl", "leave.md")
    assert authors(kb) == {"parental_leave": "person", "leave_bicycles": "built-in"}
    assert kb.ask(QUESTION, facts=ELIGIBLE).verdict == "yes"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("is_contractor(true).", "halt.", r"leave.pl:25: error: .*halt"),
        ('"Contractors"', '"Interns"', r"leave.pl:14: error: .*Interns"),
        ('"leave.md"', '"other.md"', r"leave.pl:3: error: other.md .*not in the store"),
        ("is_contractor(true).", "elsewhere:claim.", r"leave.pl:25: error: .*elsewhere:claim"),
        ("module(parental_leave", "module(leave_bicycles", r"leave.pl:1: error: .*another passage"),
    ],
)
def test_a_refused_module_names_its_line_and_changes_nothing(kb, own_module, old, new, message):
    before = kb.rules()
    change(own_module, old, new)
    with pytest.raises(AddError, match=message):
        kb.add("leave.pl")
    assert kb.rules() == before


def test_exports_are_stable_and_hold_no_absolute_path(kb, exported, folder):
    other = KnowledgeBase("other")
    other.add("leave.md")
    other.export_rules("again")
    assert contents(exported) == contents(folder / "again")
    assert all('source("../leave.md")' in text for text in contents(exported).values())


def test_only_changed_files_count_as_edits(kb, exported):
    untouched = exported / "leave_parental_leave.pl"
    untouched.write_bytes(b"\xef\xbb\xbf" + untouched.read_bytes().replace(b"\n", b"\r\n"))
    change(exported / "leave_bicycles.pl", "Do you own a helmet?", "Have you a helmet?")
    assert kb.add("rules").edits == ["leave_bicycles"]
    assert kb.add("rules").edits == []
    assert kb.ask(BICYCLE).questions[0].text == "Have you a helmet?"


def test_an_old_untouched_export_does_not_bring_back_an_old_rule(kb, exported, handbook):
    change(handbook, "a helmet", "a helmet and a lamp")
    assert kb.add("leave.md", "rules").edits == []
    assert "lamp" in kb.module_text("leave_bicycles")


def test_an_old_untouched_export_does_not_undo_an_edit(kb, exported):
    kb.edit("leave_bicycles", kb.module_text("leave_bicycles").replace("Do you own", "Have you"))
    assert "rules reset leave_bicycles" in kb.add("rules").warnings[0]
    assert authors(kb)["leave_bicycles"] == "person"


def test_edits_reach_a_new_store_through_their_files(kb, own_module):
    kb.export_rules("rules")
    other = KnowledgeBase("other")
    other.add("leave.md", "rules")
    assert other.rules() == kb.rules()


def test_an_exported_module_cannot_cite_another_chunk(kb, exported):
    change(
        exported / "leave_bicycles.pl",
        '% cites: "You can',
        '% cites: "Contractors"\n% cites: "You can',
    )
    with pytest.raises(AddError, match="Contractors"):
        kb.add("rules")


def test_the_edits_to_one_document_go_in_together_or_not_at_all(kb, exported):
    change(exported / "leave_bicycles.pl", "Do you own", "Have you")
    change(exported / "leave_parental_leave.pl", ":- claim(", ":- claim((")
    with pytest.raises(AddError):
        kb.add("rules")
    assert set(authors(kb).values()) == {"built-in"}


def test_exporting_does_not_overwrite_an_edit_that_was_never_added(kb, exported):
    change(exported / "leave_bicycles.pl", "Do you own", "Have you")
    with pytest.raises(DocumentError, match="leave_bicycles"):
        kb.export_rules("rules")
    kb.export_rules("rules", overwrite=True)
    assert "Have you" not in contents(exported)["leave_bicycles.pl"]


def test_a_module_of_text_with_no_file_comes_back(kb, folder):
    kb.add_text("notes/bikes.md", "You can borrow a bicycle if you own a helmet.")
    (file,) = kb.export_rules("rules")
    change(file, "Do you own", "Have you")
    assert kb.add("rules").edits == ["bikes"]


def test_an_edit_keeps_the_module_s_name(kb, own_module):
    with pytest.raises(ModuleError, match="must keep its name"):
        kb.edit("parental_leave", MODULE.replace("module(parental_leave", "module(renamed"))


def test_clearing_and_resetting(kb, handbook):
    kb.clear("leave_bicycles")
    assert kb.ask(BICYCLE).verdict == "irrelevant"
    kb.reset("leave_bicycles")
    assert kb.ask(BICYCLE).caveats == ()
    assert kb.ask(BICYCLE).verdict == "more"
    assert [each.module for each in kb.review()] == ["leave_bicycles"]


def test_an_older_file_does_not_undo_an_edit_made_in_the_store(kb, own_module):
    kb.edit("parental_leave", kb.module_text("parental_leave").replace("months(12)", "months(6)"))
    with pytest.raises(AddError, match="would undo an edit"):
        kb.add("leave.pl")
    assert "months(6)" in kb.module_text("parental_leave")


def test_an_edit_made_in_the_store_can_be_exported_and_carried_on(kb, own_module, folder):
    kb.edit("parental_leave", kb.module_text("parental_leave").replace("months(12)", "months(6)"))
    kb.export_rules("rules")
    other = KnowledgeBase("other")
    other.add("leave.md", "rules")
    assert "months(6)" in other.module_text("parental_leave")
    for old, new in [("months(6)", "months(7)"), ("months(7)", "months(8)")]:
        change(folder / "rules/parental_leave.pl", old, new)
        kb.add("rules")
        assert new in kb.module_text("parental_leave")


def test_rewording_an_outcome_in_one_of_its_modules_is_warned_of(kb):
    kb.add_text(
        "gym.md",
        "# Members\n\nYou can use the gym if you are a member.\n\n"
        "# Age\n\nYou cannot use the gym if you are under 16.\n",
    )
    text = kb.module_text("gym_members").replace('grants, "You can use the gym', 'grants, "Train')
    [warning] = kb.edit("gym_members", text).warnings
    assert "but gym_age still does" in warning


def test_a_renamed_heading_does_not_retire_an_edit_in_silence(kb, handbook, own_module):
    change(handbook, "## Parental leave", "## New parents")
    kb.add("leave.md")
    assert any("waits for review" in caveat for caveat in kb.ask(QUESTION).caveats)


def test_an_export_is_the_same_after_the_project_has_moved(folder, monkeypatch):
    (folder / "here").mkdir()
    (folder / "here/leave.md").write_text(HANDBOOK)
    monkeypatch.chdir(folder / "here")
    with KnowledgeBase("store") as base:
        base.add("leave.md")
        base.export_rules("before")
    monkeypatch.chdir((folder / "here").rename(folder / "there"))
    with KnowledgeBase("store") as base:
        base.export_rules("after")
    assert contents(folder / "there/after") == contents(folder / "there/before")
