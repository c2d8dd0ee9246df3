import random
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from store.samples import EVERYTHING, document, keys, revise, vector_of

from nesy_rag.store import postings, searching


def test_terms_rank_as_sqlite_s_own_bm25_does_after_any_changes(store, monkeypatch):
    monkeypatch.setattr(postings, "_CHUNKS_IN_A_BLOCK", 16)
    chance = random.Random(0)

    def words(most):
        return [f"w{int(60 ** chance.random())}" for _ in range(chance.randint(2, most))]

    def lines(count):
        return [" ".join([*words(20), f"u{chance.getrandbits(40)}"]) for _ in range(count)]

    held = {name: lines(20) for name in "abcdef"}
    store.save(*(document(name, *its) for name, its in held.items()))
    for name in "bdb":
        held[name] = [*lines(5), *held[name][::2]]
        revise(store, name, *held[name])
    store.remove("c")
    del held["c"]

    with closing(sqlite3.connect(":memory:")) as oracle:
        oracle.execute("CREATE VIRTUAL TABLE t USING fts5(line)")
        oracle.executemany("INSERT INTO t VALUES (?)", [[x] for its in held.values() for x in its])
        for terms in (words(6) for _ in range(40)):
            ranked = "SELECT line, bm25(t) FROM t WHERE t MATCH ? ORDER BY 2"
            scores = dict(oracle.execute(ranked, [" OR ".join(terms)]))
            found = keys(store.by_terms(terms, EVERYTHING, 8))
            assert [scores[line] for line in found] == pytest.approx(list(scores.values())[:8])


def test_a_search_keeps_to_its_scope(store):
    today = EVERYTHING.today
    store.save(
        document("current", "rule", in_force_from=today, in_force_until=today),
        document("always", "rule"),
        document("ended", "rule", in_force_until=date(2026, 5, 31)),
        document("coming", "rule", in_force_from=date(2026, 6, 2)),
        document("passage", "rule", is_passage=True),
    )
    for scope, names in (
        (EVERYTHING, ["always", "current"]),
        (replace(EVERYTHING, today=date(2020, 1, 1)), ["always", "ended"]),
        (replace(EVERYTHING, documents=frozenset({"current", "ended", "passage"})), ["current"]),
        (replace(EVERYTHING, documents=frozenset()), []),
    ):
        assert store.names(scope) == names
        assert [match.document for match in store.by_terms(["rule"], scope, 9)] == names
        assert [match.document for match in store.by_vector(vector_of("x"), scope, 9)] == names


def test_an_empty_store_and_a_very_long_term_are_searchable(store):
    assert store.by_terms(["x"], EVERYTHING, 5) == []
    assert store.by_vector(vector_of("x"), EVERYTHING, 5) == []
    long = random.Random(0).randbytes(4000).hex()
    store.save(document("a", long))
    assert keys(store.by_terms([long], EVERYTHING, 5)) == [long]


class TestApproximateIndex:
    @pytest.fixture(autouse=True)
    def never_exact(self, monkeypatch):
        monkeypatch.setattr(searching, "EXACT_UP_TO", 0)

    def test_it_finds_the_nearest_and_follows_changes(self, store):
        lines = [f"line {number}" for number in range(600)]
        store.save(document("a", *lines[:300]), document("b", *lines[300:]))
        vectors = np.array([vector_of(line) for line in lines])
        recalled = 0
        for query in map(vector_of, "abcdefghij"):
            exact = {lines[i] for i in np.argsort(-vectors @ query)[:10]}
            recalled += len(exact & set(keys(store.by_vector(query, EVERYTHING, 10))))
        assert recalled >= 95

        revise(store, "a", "new", "line 1")
        for line in ("new", "line 1", "line 400"):
            assert keys(store.by_vector(vector_of(line), EVERYTHING, 1)) == [line]
        assert "line 2" not in keys(store.by_vector(vector_of("line 2"), EVERYTHING, 10))

    def test_nearer_chunks_that_are_out_of_scope_or_removed_do_not_starve_it(self, store):
        query, crowd = vector_of("query"), [f"near {number}" for number in range(500)]
        near = np.array([query + 0.05 * vector_of(line) for line in crowd])
        far = [f"far {number}" for number in range(60)]
        store.save(
            document("ended", *crowd, vectors=near, in_force_until=date(2020, 1, 1)),
            document("far", *far),
        )
        exact = sorted(far, key=lambda line: -vector_of(line) @ query)[:16]
        named = replace(EVERYTHING, documents=frozenset({"far"}))
        assert keys(store.by_vector(query, EVERYTHING, 16)) == exact
        assert keys(store.by_vector(query, named, 16)) == exact
        store.remove("ended")
        assert keys(store.by_vector(query, EVERYTHING, 16)) == exact
