import os
import resource
import subprocess
from contextlib import closing, contextmanager

import pytest
from faults.scenes import COMMAND, QUESTION, rule
from sqlalchemy import func
from store.databases import PASSWORD
from store.samples import EVERYTHING, document, keys, revise, rows_of

from nesy_rag import KnowledgeBase
from nesy_rag.core.errors import StoreError
from nesy_rag.store.schema import chunks, modules, postings
from nesy_rag.store.sqlite import FILE_NAME
from nesy_rag.store.store import open_store


@contextmanager
def disk_full(store, request):
    """No file of the process that writes the database can grow past 64 KiB."""
    if store.database.schema:
        server = request.getfixturevalue("postgres")
        with store.database.transaction() as connection:
            writer = connection.scalar(func.pg_backend_pid())
        limit = ["prlimit", f"--pid={writer}", "--fsize=65536"]
        subprocess.run(limit, user=server.user, check=True)
        yield
        store.close()
        return
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (65536, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_full_disk_loses_nothing_and_the_process_goes_on(store, request):
    store.save(document("a", "old rule"))
    store.close()
    before, many = rows_of(store), [f"new rule {number}" for number in range(500)]
    with disk_full(store, request), pytest.raises(StoreError, match=r"disk|File too large"):
        revise(store, "a", *many)
    assert rows_of(store) == before
    assert store.load("a").document.text == "old rule"
    revise(store, "a", *many)
    assert keys(store.by_terms(["499"], EVERYTHING, 5)) == ["new rule 499"]


def test_a_database_that_crashes_is_an_error_until_it_is_back(postgres):
    url = postgres.new_database()
    with KnowledgeBase(url) as asking, KnowledgeBase(url) as idle:
        idle.add_text("bicycle.md", rule(16))
        before = asking.ask(QUESTION).model_dump()
        postgres.crash()
        try:
            with pytest.raises(StoreError) as raised:
                asking.ask(QUESTION)
        finally:
            postgres.start()
        assert PASSWORD not in str(raised.value)
        assert asking.ask(QUESTION).model_dump() == before
        assert idle.add_text("bicycle.md", rule(18)).documents[0].status == "updated"


@pytest.mark.parametrize(
    "damage",
    [
        modules.update().values(checked=func.replace(modules.c.checked, "16", "17")),
        modules.delete(),
        chunks.update().values(vector=b"cut"),
        postings.update().values(entries=b"cut"),
    ],
    ids=["a changed threshold", "a lost module", "a cut vector", "a cut index"],
)
def test_a_damaged_row_is_an_error_and_never_a_verdict(kb, run, damage):
    kb.add_text("bicycle.md", rule(16))
    with closing(open_store(".nesy-rag")) as store, store.database.transaction("write") as writing:
        writing.execute(damage)
    ran = run("ask", QUESTION)
    assert (ran.status, ran.out) == (1, "")
    assert "is damaged" in ran.err


def test_a_damaged_document_can_be_removed_and_added_again(kb, run):
    kb.add_text("bicycle.md", rule(16))
    with closing(open_store(".nesy-rag")) as store, store.database.transaction("write") as writing:
        writing.execute(modules.delete())
    assert run("remove", "bicycle.md", "--force").status == 0
    kb.add_text("bicycle.md", rule(16))
    assert kb.ask(QUESTION).verdict == "more"


def test_a_path_that_no_database_can_hold_stops_only_its_own_file(folder, run):
    for name in (os.fsdecode(b"caf\xe9.md"), "good.md"):
        (folder / name).write_text(rule(16))
    ran = run("add", ".")
    assert (ran.status, "rename it" in ran.err, "added good.md" in ran.out) == (1, True, True)


@pytest.mark.parametrize("kept", [0, 100, 20_000])
def test_a_damaged_file_is_refused_and_left_as_it_is(folder, run, kept):
    with closing(open_store(".nesy-rag")) as store:
        store.save(document("a", "rule"))
    file = folder / ".nesy-rag" / FILE_NAME
    file.write_bytes(damaged := file.read_bytes()[:kept] + b"not a database" * 99)
    for command in (["ask", QUESTION], ["list"], ["remove", "a"]):
        ran = run(*command)
        assert (ran.status, ran.out) == (1, "")
        assert "cannot use the store at .nesy-rag" in ran.err
    assert file.read_bytes() == damaged


def test_a_read_only_store_answers_and_refuses_changes(kb, folder, start):
    kb.add_text("bicycle.md", rule(16))
    kb.close()
    (folder / ".nesy-rag" / FILE_NAME).chmod(0o444)
    (folder / ".nesy-rag").chmod(0o555)
    # Root gives up its right to ignore permissions.
    bound = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    asking = start(*COMMAND, "ask", QUESTION, "--json", through=bound)
    removing = start(*COMMAND, "remove", "bicycle.md", through=bound)
    assert '"verdict": "more"' in asking.communicate()[0]
    assert "readonly" in removing.communicate()[1]
    (folder / ".nesy-rag").chmod(0o755)
