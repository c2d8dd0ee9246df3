"""Drafts that an earlier release stored."""

from dataclasses import replace

import pytest
from leave import BICYCLE

from nesy_rag.authoring.freshness import fingerprint_of
from nesy_rag.core.digest import digest
from nesy_rag.store.store import open_store
from nesy_rag.synthesis.compiler import Assignment

RULE = "You can borrow a bicycle if you own a helmet."


@pytest.fixture
def as_if_stored(folder):
    def rewrite(name, **changed):
        store = open_store(folder / ".nesy-rag")
        stored = store.load(name)
        store.save(replace(stored, modules=tuple(replace(m, **changed) for m in stored.modules)))
        store.close()

    return rewrite


def test_an_add_compiles_the_built_in_drafts_of_an_earlier_release_again(kb, as_if_stored):
    kb.add_text("bicycles.md", RULE)
    as_if_stored("bicycles.md", fingerprint="0f3a")
    assert [each.compiled for each in kb.add_text("bicycles.md", RULE).documents] == [1]
    assert [each.compiled for each in kb.add_text("bicycles.md", RULE).documents] == [0]


def test_a_model_s_draft_of_an_unchanged_document_outlives_new_links(kb, as_if_stored):
    kb.add_text("bicycles.md", RULE)
    as_if_stored("bicycles.md", author="openai:big", fingerprint="0f3a")
    assert [each.compiled for each in kb.add_text("bicycles.md", RULE).documents] == [0]
    assert [sheet.author for sheet in kb.rules()] == ["openai:big"]


def test_a_passage_of_an_earlier_release_is_compiled_again(kb, as_if_stored, folder):
    passages = [{"id": "a", "text": RULE}]
    (module,) = kb.ask(BICYCLE, passages=passages).modules
    store = open_store(folder / ".nesy-rag")
    name = f"passage_{digest(RULE)[:16]}"
    as_if_stored(name, fingerprint="0f3a")
    assert kb.ask(BICYCLE, passages=passages).modules == (module,)
    store.refresh()
    assert store.load(name).modules[0].fingerprint != "0f3a"
    store.close()


def test_a_model_s_fingerprint_is_the_one_that_was_released():
    assignment = Assignment("bicycles", "bicycles.md", RULE, ("Bicycles",), is_retrieved=True)
    assert fingerprint_of(assignment, "openai:big") == "feb0a03cd3ee55d0bd32fd8e"
