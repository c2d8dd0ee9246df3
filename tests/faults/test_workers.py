import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from fake_chat import FakeChat
from faults.scenes import COMMAND, rule, wait_until, write_documents

from nesy_rag import KnowledgeBase
from nesy_rag.authoring.report import AddError

FAIL_TO_END_A_JOB_ONCE = """
    CREATE SEQUENCE public.ends;
    CREATE FUNCTION fail_once() RETURNS trigger LANGUAGE plpgsql AS
        'BEGIN ASSERT nextval(''public.ends'') > 1; RETURN OLD; END';
    CREATE TRIGGER fail_once BEFORE DELETE ON nesy_rag.procrastinate_jobs
        FOR EACH ROW EXECUTE FUNCTION fail_once()
"""


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def queue(url, folder):
    """Queues the paths, and returns the future of their report once they wait for a worker."""
    is_over = threading.Event()

    def add(*paths, **model):
        is_queued = threading.Event()

        def progress(what, _done, _total):
            assert not is_over.is_set()
            if what == "waiting for workers":
                is_queued.set()

        def adding():
            with KnowledgeBase(url, **model) as base:
                return base.add_by_queue(*paths, progress=progress)

        future = pool.submit(adding)
        wait_until(lambda: is_queued.is_set() or future.done())
        return future

    with ThreadPoolExecutor() as pool:
        yield add
        is_over.set()


def test_workers_share_a_compile_through_a_crash_of_the_database(postgres, url, queue, start):
    write_documents("towns", 16)
    queue().result()
    workers = [start(*COMMAND, "worker", "--kb", url, "--lost-after", 4) for _ in range(2)]
    wait_until(lambda: len(postgres.execute(url, "TABLE nesy_rag.procrastinate_workers")) == 2)
    report = queue("towns")
    for worker in workers:
        assert worker.stdout.readline().startswith("added towns/")
    postgres.crash()
    postgres.start()
    added = report.result(timeout=120).documents
    assert [(each.document, each.claims) for each in added] == [
        (name, 3) for name in sorted(f"towns/town_{number}.md" for number in range(16))
    ]
    for worker in workers:
        worker.terminate()
    for worker in workers:
        assert "Traceback" not in worker.communicate()[1]
        assert worker.returncode == 0


def test_a_killed_worker_s_job_is_taken_up_and_keys_stay_with_workers(
    postgres, url, queue, start, folder, monkeypatch
):
    is_compiling, is_killed, keys = threading.Event(), threading.Event(), []

    def reply(request):
        keys.append(request.headers["authorization"])
        is_compiling.set()
        is_killed.wait(120)
        return {"prolog": ""}

    (folder / "bicycle.md").write_text(rule(16))
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with FakeChat(reply).serving() as address:
        report = queue("bicycle.md", model="openai:test")
        (folder / "bicycle.md").unlink()
        postgres.execute(url, FAIL_TO_END_A_JOB_ONCE)
        options = ["--kb", url, "--lost-after", 1, "--model", "openai:test", "--base-url", address]
        monkeypatch.setenv("OPENAI_API_KEY", "first-key")
        first = start(*COMMAND, "worker", *options)
        assert is_compiling.wait(120)
        first.kill()
        is_killed.set()
        assert "first-key" not in str(postgres.execute(url, "TABLE nesy_rag.procrastinate_jobs"))
        monkeypatch.setenv("OPENAI_API_KEY", "second-key")
        start(*COMMAND, "worker", *options)
        assert report.result(timeout=120).documents[0].status == "added"
        wait_until(lambda: not postgres.execute(url, "TABLE nesy_rag.procrastinate_jobs"))
    assert set(keys) == {"Bearer first-key", "Bearer second-key"}


def test_failures_reach_whoever_queued_and_the_other_documents_are_added(
    postgres, url, queue, folder
):
    for name in ("deadly", "good", "refused"):
        (folder / f"{name}.md").write_text(rule(16, name))
    report = queue("deadly.md", "good.md", "missing.md", "refused.md", model="ollama:test")
    postgres.execute(url, "UPDATE nesy_rag.queued SET attempts = 3 WHERE name = 'deadly.md'")
    with KnowledgeBase(url) as without_the_model:
        without_the_model.work(until_idle=True)
        assert without_the_model.documents() == []

    fake = FakeChat(lambda r: httpx.Response(401) if "refused" in r.text else {"prolog": ""})
    with (
        fake.serving() as address,
        KnowledgeBase(url, model="ollama:test", base_url=address) as base,
    ):
        base.work(until_idle=True)
    with pytest.raises(AddError) as raised:
        report.result(timeout=120)
    missing, deadly, refused = raised.value.report.errors
    assert "missing.md" in missing
    assert deadly == "deadly.md: 3 workers stopped while compiling it"
    assert refused.startswith("refused.md: ")
    assert [each.document for each in raised.value.report.documents] == ["good.md"]
    assert postgres.execute(url, "TABLE nesy_rag.queued") == []


@pytest.mark.parametrize("command", [["worker"], ["add", "--queue", "a.md"]])
def test_a_queue_needs_postgresql(run, folder, command):
    ran = run(*command)
    assert (ran.status, "--kb postgresql://" in ran.err) == (1, True)
    assert not list(folder.iterdir())
