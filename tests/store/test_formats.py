import sqlite3
from contextlib import closing

import pytest
from store import curated

from nesy_rag.store.schema import FORMAT_VERSION
from nesy_rag.store.sqlite import FILE_NAME
from nesy_rag.store.store import open_store


def restored(version, folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript((curated.FORMATS / f"{version}.sql").read_text(encoding="utf-8"))
    return folder


def tables_in(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        names = [name for (name,) in connection.execute("SELECT name FROM sqlite_master")]
        return {name: connection.execute(f"PRAGMA table_info({name})").fetchall() for name in names}


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_store_of_each_format_opens_whole_and_answers(version, tmp_path):
    curated.check(restored(version, tmp_path / "store"))


def test_the_tables_do_not_change_without_a_new_format(tmp_path):
    open_store(tmp_path / "new").close()
    assert tables_in(tmp_path / "new") == tables_in(restored(FORMAT_VERSION, tmp_path / "kept"))
