import pytest
from leave import BICYCLE, HANDBOOK, QUESTION

from nesy_rag import AddError, DocumentError, Settings, StoreError
from nesy_rag.knowledge_base import KnowledgeBase


def done(report):
    return [(each.document, each.status, each.compiled) for each in report.documents]


def test_adding_again_changes_nothing(kb, handbook):
    before = kb.documents(), kb.rules()
    assert done(kb.add(".", "./leave.md", handbook)) == [("leave.md", "unchanged", 0)]
    assert done(kb.add(handbook)) == [("leave.md", "unchanged", 0)]
    assert (kb.documents(), kb.rules()) == before


def test_a_changed_paragraph_compiles_one_chunk_and_moves_the_other_citations(kb, handbook):
    handbook.write_text(HANDBOOK.replace("at least 12 months", "at least 6 months"))
    assert done(kb.add("leave.md")) == [("leave.md", "updated", 1)]
    for citation in kb.ask(BICYCLE).citations:
        assert handbook.read_text()[citation.start : citation.end] == citation.quote


def test_a_new_section_leaves_the_other_modules_their_names(kb, handbook):
    before = {sheet.module: sheet.prolog for sheet in kb.rules()}
    twin = "## Bicycles\n\nYou can park a bicycle if you have a lock.\n\n"
    handbook.write_text(HANDBOOK.replace("## Parental", f"{twin}## Parental"))
    assert done(kb.add("leave.md")) == [("leave.md", "updated", 1)]
    assert before.items() < {sheet.module: sheet.prolog for sheet in kb.rules()}.items()


@pytest.mark.parametrize("name", ["a/leave.md", "lists.md", "2024.md", "規程.md", 'it\'s "x".md'])
def test_any_file_name_gives_module_names_of_its_own(kb, handbook, name):
    kb.add_text(name, "You can borrow a ladder if you own a van.")
    kb.add_text(f"other/{name}", "You can borrow a ladder if you own a van.")
    assert len({sheet.module for sheet in kb.rules()}) == 4
    assert kb.ask("Can I borrow a ladder?").reply(True).verdict == "yes"


def test_bad_files_are_named_and_the_others_are_added(kb, folder):
    (folder / "good.md").write_text(HANDBOOK)
    (folder / "empty.md").write_text("")
    (folder / "binary.md").write_bytes(bytes(range(256)))
    (folder / "bare").mkdir()
    with pytest.raises(AddError) as refused:
        kb.add("missing.md", "empty.md", "binary.md", "bare", "good.md")
    assert [each.name for each in kb.documents()] == ["good.md"]
    causes = {"bare": "no documents", "missing.md": "no such", "empty.md": "empty", "binary.md": ""}
    for (name, cause), error in zip(causes.items(), refused.value.report.errors, strict=True):
        assert name in error
        assert cause in error.replace(name, "")


def test_a_file_that_became_unreadable_leaves_the_stored_version(kb, handbook):
    handbook.write_bytes(b"\xff\x00")
    with pytest.raises(AddError):
        kb.add("leave.md")
    assert kb.text("leave.md") == HANDBOOK


def test_a_folder_passes_over_hidden_files_and_warns_of_unknown_ones(kb, folder):
    for name in ("docs/a.MD", "docs/.draft.md", "docs/.git/b.md", "docs/~$a.docx", "docs/c.png"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(HANDBOOK)
    report = kb.add("docs/")
    assert [each.document for each in report.documents] == ["docs/a.MD"]
    assert [warning.split(":")[0] for warning in report.warnings] == ["docs/c.png"]


def test_text_that_is_not_english_is_stored_and_found_but_decides_nothing(kb):
    report = kb.add_text("旅費.md", "# 出張旅費\n\n片道100km以上の出張では、日当を支給する。\n")
    assert "English" in report.warnings[0]
    result = kb.ask("出張の日当はもらえますか？")
    assert (result.verdict, result.citations[0].document) == ("open", "旅費.md")


def test_a_removed_document_no_longer_answers(kb, handbook):
    assert kb.ask(QUESTION).verdict == "more"
    kb.remove("./leave.md")
    assert kb.ask(QUESTION).verdict == "irrelevant"
    with pytest.raises(DocumentError, match="not in the store"):
        kb.remove("leave.md")


def test_removing_does_not_lose_edits_unasked(kb, own_module):
    with pytest.raises(DocumentError, match="would be lost"):
        kb.remove("leave.md")
    kb.remove("leave.md", force=True)
    assert kb.documents() == []


def test_asking_a_store_that_is_not_there_is_an_error(kb, folder):
    with pytest.raises(StoreError, match="no store"):
        kb.ask(QUESTION)
    assert list(folder.iterdir()) == []


def test_a_store_remembers_its_embedders_and_never_mixes_vectors(folder):
    prefixed = Settings().but(chunk_embedder={"query_prefix": "query: "}, claim_form="both")
    KnowledgeBase("kb", settings=prefixed).add_text("leave.md", HANDBOOK)
    assert KnowledgeBase("kb").ask(QUESTION).verdict == "more"
    other = KnowledgeBase("kb", settings=Settings().but(chunk_embedder={"pooling": "cls"}))
    with pytest.raises(StoreError, match="cannot be mixed"):
        other.add_text("more.md", HANDBOOK)
