from contextlib import closing
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from store.samples import EVERYTHING, document, keys, revise, rows_of

from nesy_rag.core.errors import StoreError
from nesy_rag.store.database import ConflictError
from nesy_rag.store.records import RetiredModule
from nesy_rag.store.schema import FORMAT_VERSION, state
from nesy_rag.store.store import open_store, store_exists


@pytest.fixture
def other(store, location):
    """The same store, as another server has it open."""
    with closing(open_store(location)) as opened:
        yield opened


def test_looking_for_a_store_creates_none(location):
    assert not store_exists(location)
    assert not store_exists(location)
    open_store(location).close()
    assert store_exists(location)


def test_a_document_comes_back_as_it_was_saved(store, other):
    odd = "nul \0 sentinel \uffff0 \uffff1 日本語 😀 %s '; --"
    retired = RetiredModule("old", odd, ("key",), (odd,), ("You can",), "person", odd)
    saved = document(
        "a\0b", "first", odd, retired=(retired,), location=odd, in_force_until=date(2030, 1, 1)
    )
    store.save(saved)
    loaded = other.load("a\0b")
    for field in ("document", "retired", "location", "in_force_from", "in_force_until"):
        assert getattr(loaded, field) == getattr(saved, field)
    assert [c.chunk for c in loaded.chunks] == [c.chunk for c in saved.chunks]
    assert [m.module for m in loaded.modules] == [m.module for m in saved.modules]
    assert np.array_equal(loaded.chunks[1].vector, saved.chunks[1].vector)
    assert np.array_equal(loaded.modules[1].claim_vectors, saved.modules[1].claim_vectors)
    assert other.read_from(odd) == ["a\0b"]
    assert keys(other.by_terms(["\0"], EVERYTHING, 5)) == [odd]


def test_servers_see_each_other_s_changes(store, other):
    store.save(document("a", "old rule", "kept rule"))
    assert keys(other.by_terms(["old"], EVERYTHING, 5)) == ["old rule"]
    before = other.load("a"), other.generation

    revise(store, "a", "a longer new rule", "kept rule")
    other.refresh()
    assert other.generation > before[1]
    assert [c.chunk.text for c in other.load("a").chunks] == ["a longer new rule", "kept rule"]
    assert keys(other.by_terms(["old", "new"], EVERYTHING, 5)) == ["a longer new rule"]
    assert other.superseded("a").document == before[0].document

    assert store.remove("a")
    other.refresh()
    assert other.load("a") is other.superseded("a") is None
    assert not store.remove("a")
    assert not any(rows for table, rows in rows_of(store).items() if table != "state")


def test_a_snapshot_keeps_its_state_while_the_same_store_moves_on(store):
    store.save(document("a", "old rule"))
    with store.snapshot() as then:
        revise(store, "a", "new rule")
        assert keys(store.by_terms(["rule"], EVERYTHING, 5)) == ["new rule"]
        assert keys(then.by_terms(["rule"], EVERYTHING, 5)) == ["old rule"]
        assert then.load("a").document.text == "old rule"
    assert store.load("a").document.text == "new rule"


def test_a_stale_writer_is_refused_and_saves_nothing(store, other):
    (first,) = store.save(document("a", "one"))
    revise(other, "a", "two")
    before = rows_of(store)
    with pytest.raises(ConflictError):
        store.save(document("b", "three"), replace(first, location="elsewhere"))
    assert rows_of(store) == before


def test_a_module_name_belongs_to_one_document(store):
    (first,) = store.save(document("a", "one"))
    with pytest.raises(ConflictError):
        store.save(replace(document("b", "two"), modules=first.modules))
    assert store.with_module(first.modules[0].module.name).name == "a"
    assert store.with_module("nowhere") is None


def test_names_are_compared_by_code_point_whatever_the_collation(store):
    names = ["Zed", "leave", "leave2", "leave_z", "leaves", "lease", "é"]
    saved = store.save(*(document(name, "rule") for name in names))
    assert store.names() == [each.name for each in store.summaries()] == sorted(names)
    wanted = {each.chunks[0].name for each in saved[2:5]}
    assert store.module_names("leave", outside="leave") == wanted


def test_replies_and_embedders_are_kept(store, other):
    store.put_reply("key", "first")
    store.put_reply("key", "second\0")
    store.remember_embedders({"model": "a"})
    other.remember_embedders({"model": "b"})
    assert (other.get_reply("key"), other.get_reply("none")) == ("second\0", None)
    assert other.embedders() == {"model": "a"}


def test_a_newer_format_is_refused_even_by_a_process_that_has_it_open(store, location):
    with store.database.transaction("write") as connection:
        connection.execute(state.update().values(format_version=FORMAT_VERSION + 1))
    for use in (
        lambda: open_store(location),
        store.refresh,
        lambda: store.save(document("a", "b")),
    ):
        with pytest.raises(StoreError, match=r"written by a newer nesy-rag.*Upgrade"):
            use()
