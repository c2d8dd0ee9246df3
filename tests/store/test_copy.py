from contextlib import closing

import pytest
from store import curated
from store.databases import PASSWORD
from store.samples import EVERYTHING, document, keys, rows_of, vector_of

from nesy_rag import KnowledgeBase
from nesy_rag.store import searching
from nesy_rag.store.store import open_store, store_exists


def rows_at(location):
    with closing(open_store(location)) as store:
        return rows_of(store)


def test_a_store_goes_there_and_back_whole(run, location):
    curated.fill("first")
    assert run("copy", "first", location).out == "copied 3 documents\n"
    assert run("copy", location, "back").status == 0
    assert rows_at("first") == rows_at(location) == rows_at("back")
    assert PASSWORD not in str(rows_at("back"))
    curated.check(location)


def test_a_copy_is_searchable_and_takes_new_documents(run, location, monkeypatch):
    monkeypatch.setattr(searching, "EXACT_UP_TO", 0)
    with closing(open_store("first")) as first:
        first.save(document("a", "one", "two"), document("passage", "one", is_passage=True))
    run("copy", "first", location)
    with closing(open_store(location)) as store:
        store.save(document("b", "three"))
        for line in ("one", "three"):
            found = keys(store.by_vector(vector_of(line), EVERYTHING, 9))
            assert (found[0], len(found)) == (line, 3)


def test_nothing_is_overwritten(run, store, location):
    store.save(document("a", "mine"))
    with closing(open_store("first")) as first:
        first.save(document("b", "theirs"))
    for source in ("first", location):
        ran = run("copy", source, location)
        assert (ran.status, "overwrites nothing" in ran.err) == (1, True)
    assert store.names() == ["a"]


def test_a_missing_source_creates_no_target(run, location):
    assert "there is no store at typo" in run("copy", "typo", location).err
    assert not store_exists(location)


def test_an_interrupted_copy_leaves_nothing_and_can_be_run_again(folder, location):
    def interrupt(what, _done, _total):
        if what == "vectors":
            raise KeyboardInterrupt

    with closing(open_store("first")) as first:
        first.save(document("a", "one"))
    with KnowledgeBase("first") as base:
        with pytest.raises(KeyboardInterrupt):
            base.copy_to(location, progress=interrupt)
        assert rows_at(location)["documents"] == []
        assert base.copy_to(location) == 1


def test_both_databases_give_the_same_results(kb, postgres, examples):
    cases = [
        {"question": "Can I get the Winter Heating Grant?", "scenario": "I am 71."},
        {"question": "Can I take paid parental leave?", "scenario": "I am a contractor."},
        {"question": "May I fly business class?"},
        {"question": "Who won the match?"},
    ]
    with KnowledgeBase(postgres.new_database()) as shared:
        kb.add(examples)
        shared.add(*sorted(examples.iterdir(), reverse=True))
        for case in cases:
            assert shared.answer(case).model_dump() == kb.answer(case).model_dump()
