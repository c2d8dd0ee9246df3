import sys
from contextlib import closing

import pytest
from store.databases import PASSWORD
from store.samples import EVERYTHING, document, keys, vector_of

from nesy_rag.core.errors import StoreError
from nesy_rag.store.store import open_store


def test_the_extra_is_named_when_it_is_missing(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "nesy_rag.store.postgres", raising=False)
    ran = run("list", "--kb", f"postgresql://me:{PASSWORD}@/db?host=/nowhere")
    assert ran.status == 1
    assert "postgres extra" in ran.err


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://tester:wrong-s3cret@{address}/postgres",
        "postgresql://{address}/postgres?user=tester&password=wrong-s3cret",
        "postgresql://tester:s3cret-word@{address}/no_such_database",
        "postgresql://tester:s3cret-word@{address}/postgres",
        "postgresql://tester:s3cret%zz@{address}/postgres",
        "postgresql://tester:a@s3cret@{address}/postgres",
        "postgresql://tester:s3cret/a@{address}/postgres",
        "postgresql://{address}/postgres?password=a@s3cret",
        "postgresql:/tester:s3cret@{address}/postgres",
        "postgresql+psycopg://tester:s3cret@{address}/postgres",
    ],
)
def test_no_error_shows_the_password(run, folder, postgres, url):
    ran = run("show", "a.md", "--kb", url.format(address=f"127.0.0.1:{postgres.port}"))
    assert (ran.status, ran.err[:6]) == (1, "error:")
    assert "s3cret" not in ran.out + ran.err
    assert not list(folder.iterdir())


def test_a_missing_extension_is_explained_and_then_an_ordinary_owner_will_do(postgres):
    postgres.execute(postgres.url("postgres"), f"CREATE ROLE clerk LOGIN PASSWORD '{PASSWORD}'")
    as_administrator = postgres.new_database("OWNER clerk")
    url = as_administrator.replace("tester", "clerk")
    with pytest.raises(StoreError, match=r"needs pgvector.*CREATE EXTENSION vector"):
        open_store(url)
    postgres.execute(as_administrator, "CREATE EXTENSION vector")
    with closing(open_store(url)) as store:
        store.save(document("a", "rule"))
        assert keys(store.by_vector(vector_of("rule"), EVERYTHING, 1)) == ["rule"]


def test_other_tables_of_the_database_are_left_alone(postgres):
    url = postgres.new_database()
    postgres.execute(url, "CREATE TABLE state AS SELECT 1; CREATE TABLE documents AS SELECT 2")
    with closing(open_store(url)) as store:
        store.save(document("a", "rule"))
        assert store.names() == ["a"]
    assert postgres.execute(url, "SELECT * FROM documents") == [(2,)]


def test_a_database_that_cannot_hold_every_text_is_refused(postgres):
    with pytest.raises(StoreError, match="UTF8"):
        open_store(postgres.new_database("ENCODING LATIN1 TEMPLATE template0"))
