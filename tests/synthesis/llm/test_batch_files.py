import json

import pytest
from fake_chat import FakeChat, Request, Stopped, openai_body
from memory_cache import MemoryCache
from written_modules import FINES, LOAN, OUTCOME, assignments, good_reply

from nesy_rag.core.errors import DocumentError, SettingsError
from nesy_rag.models.chat import ChatSettings
from nesy_rag.prolog.engine import shared_prolog
from nesy_rag.synthesis.llm.batch_files import import_replies, write_requests
from nesy_rag.synthesis.llm.compiler import LlmCompiler
from nesy_rag.synthesis.llm.offline import OfflineCompiler, PendingError

SETTINGS = ChatSettings(model="openai:test", repairs=1)
DOCUMENT = assignments(FINES, LOAN)


class Rounds:
    def __init__(self, folder):
        self.path = folder / "requests.jsonl"
        self.cache = MemoryCache()

    def compile(self, document=DOCUMENT):
        return list(OfflineCompiler(shared_prolog(), SETTINGS, self.cache).compile(document))

    def pending(self, document=DOCUMENT):
        with pytest.raises(PendingError) as raised:
            self.compile(document)
        return raised.value.requests

    def send(self):
        write_requests(self.pending(), self.path, SETTINGS, self.cache)
        return [json.loads(line) for line in self.path.read_text().splitlines()]

    def take(self, *lines):
        output = self.path.with_name("output.jsonl")
        output.write_text("".join(f"{json.dumps(line)}\n\n" for line in lines))
        return import_replies(output, self.cache)


@pytest.fixture
def rounds(tmp_path):
    return Rounds(tmp_path)


def request_in(line):
    return Request(line["url"], {}, line["body"])


def answered(line, reply=None):
    body = openai_body(reply or good_reply(request_in(line)))
    response = {"status_code": 200, "body": body}
    return {"id": "x", "custom_id": line["custom_id"], "response": response, "error": None}


def test_replies_in_any_order_compile_the_document(rounds):
    sent = rounds.send()
    assert {(line["method"], line["url"], line["body"]["model"]) for line in sent} == {
        ("POST", "/v1/chat/completions", "test")
    }
    assert request_in(sent[0]).fenced("context") == LOAN
    imported = rounds.take(*map(answered, reversed(sent)))
    assert (imported.replies, imported.problems, imported.usage.output_tokens) == (2, [], 20)
    assert (imported.models, imported.sources) == ({"openai:test"}, {"club.md"})
    assert [(each.module.claims[0].role, each.author) for each in rounds.compile()] == [
        ("excludes", "openai:test"),
        ("grants", "openai:test"),
    ]


def test_a_live_run_finds_the_replies_of_a_batch(rounds):
    rounds.take(*map(answered, rounds.send()))
    fake = FakeChat(good_reply)
    live = LlmCompiler(shared_prolog(), fake.chat("openai:test"), rounds.cache)
    assert (len(list(live.compile(DOCUMENT))), fake.requests) == (2, [])


@pytest.mark.parametrize("mended", [True, False])
def test_a_refused_module_is_a_further_round(rounds, mended):
    broken = {"prolog": ":- halt."}
    fines, loan = rounds.send()
    rounds.take(answered(fines, broken), answered(loan))
    (repair,) = rounds.send()
    assert "halt" in request_in(repair).fenced("errors")
    assert OUTCOME in request_in(repair).fenced("declared")
    rounds.take(answered(repair, None if mended else broken))
    assert sum(each.problem is not None for each in rounds.compile()) == (0 if mended else 1)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"custom_id": "other"}, "unknown custom_id 'other'"),
        ({"custom_id": None}, "not a line of a batch's output"),
        ({"error": {"message": "Expired"}}, "club.md (club_0): the request failed: Expired"),
        ({"response": None}, "no response"),
        ({"response": {"status_code": 429, "body": {"error": "Slow"}}}, "(HTTP 429): Slow"),
        ({"response": {"status_code": 200, "body": {}}}, "not a chat reply"),
        (Stopped('{"prolog": ""}'), "cut its reply off"),
        (Stopped(None, "stop", "No"), "refused to answer"),
        ("Here it is", "not JSON of the schema"),
    ],
)
def test_a_failed_line_is_reported_and_its_request_stays_pending(rounds, change, problem):
    fines, loan = rounds.send()
    failed = answered(fines) | change if isinstance(change, dict) else answered(fines, change)
    imported = rounds.take(failed, answered(loan))
    (reported,) = imported.problems
    assert "output.jsonl:1: " in reported
    assert problem in reported
    assert [line["custom_id"] for line in rounds.send()] == [fines["custom_id"]]


def test_a_second_reply_to_one_request_changes_nothing(rounds):
    sent = rounds.send()
    rounds.take(*map(answered, sent))
    before = dict(rounds.cache.replies)
    rounds.take(answered(sent[0], {"prolog": ""}))
    assert rounds.cache.replies == before


def test_a_file_holds_each_request_once_and_keeps_within_the_limits(rounds):
    requests = rounds.pending(assignments(LOAN, FINES, LOAN, "Sheds are green."))
    second = rounds.path.with_name("requests-2.jsonl")

    def written(**limits):
        return write_requests(requests, rounds.path, SETTINGS, rounds.cache, **limits)

    assert written() == {rounds.path: 3}
    size = rounds.path.stat().st_size
    assert written(most_requests=2) == written(most_bytes=size - 1) == {rounds.path: 2, second: 1}


def test_files_that_cannot_be_used_are_named(rounds, tmp_path):
    with pytest.raises(DocumentError, match=r"gone\.jsonl: cannot be read"):
        import_replies(tmp_path / "gone.jsonl", rounds.cache)
    with pytest.raises(DocumentError, match="cannot be written"):
        write_requests([], tmp_path, SETTINGS, rounds.cache)
    with pytest.raises(SettingsError, match="openai: model"):
        write_requests([], rounds.path, ChatSettings(model="ollama:test"), rounds.cache)
