"""The real commands against a chat service on loopback."""

import json

import httpx
import pytest
from fake_chat import MODELS, FakeChat, Request, Stopped, openai_body
from written_modules import FINES, JAPANESE, LOAN, MODULES

QUESTION = "Can I borrow a bicycle?"
STORY = "I joined the club in Zanzibar."
HANDBOOK = f"# Bicycles\n\n## Loans\n\n{LOAN}\n\n## Fines\n\n{FINES}\n"
KEY = "sk-test-0123456789abcdef"


def capable(request):
    """What a good model would reply."""
    if request.kind == "WrittenModule":
        passage = request.fenced("passage")
        return {"prolog": "".join(code for text, code in MODULES.items() if text in passage)}
    if request.kind == "Judgement":
        negative = "barred" in request.fenced("question")
        return {"passages": ["P1"], "form": "yes_no", "outcomes": ["O1"], "negative": negative}
    if request.kind == "Explanation":
        return {"reasons": "Some words on the proof."}
    told = {"member?": ("I joined the club", "yes"), "何歳ですか？": ("17歳", "17")}
    return {
        "statements": [
            {"fact": line.split()[0], "source": "story", "quote": quote, "value": value}
            for line in request.fenced("questions").splitlines()
            for ending, (quote, value) in told.items()
            if line.endswith(ending)
        ]
    }


@pytest.fixture
def service(folder, monkeypatch):
    (folder / "club.md").write_text(HANDBOOK)
    (folder / "quick.toml").write_text('[chat]\nmodel = "ollama:test"\nretries = 0\n')
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    fake = FakeChat(capable)
    with fake.serving() as url:
        fake.options = ("--config", "quick.toml", "--base-url", url)
        yield fake


def kinds(service):
    """The calls since this was last asked."""
    made = [request.kind for request in service.requests]
    service.requests.clear()
    return made


@pytest.mark.parametrize("model", MODELS)
def test_rules_are_compiled_once_and_then_serve_with_no_model(run, service, model):
    added = run("add", "club.md", *service.options, "--model", model)
    assert (added.status, kinds(service)) == (0, ["WrittenModule"] * 2)
    assert "2 calls, 200 tokens in, 20 out" in added.err
    assert run("add", "club.md", "--recompile", *service.options, "--model", model).status == 0
    facts = ("--fact", "is_member=yes", "--fact", "your_age=30", "--fact", "has_fine=no")
    assert run("ask", QUESTION, *facts, "--json").json["verdict"] == "yes"
    assert kinds(service) == []


def test_a_conversation_takes_two_calls_and_leaves_no_story_or_key_on_disk(run, service, folder):
    options = (*service.options, "--model", "openai:test")
    run("add", "club.md", *options)
    kinds(service)
    ran = run("ask", QUESTION, "-s", STORY, "--fact", "your_age=30", "--interactive", *options,
              stdin="no\n")  # fmt: skip
    assert "Yes. You can borrow a bicycle" in ran.out
    assert kinds(service) == ["Judgement", "Statements"]
    stored = b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())
    assert b"unpaid fine" in stored
    assert b"Zanzibar" not in stored
    assert KEY.encode() not in stored


def test_a_further_turn_in_the_history_takes_no_call(run, service):
    run("add", "club.md", *service.options)
    kinds(service)
    first = {"question": QUESTION, "scenario": STORY}
    second = first | {"history": [{"question": "How old are you?", "answer": "12"}]}
    ran = run("batch", "-", *service.options, stdin=f"{json.dumps(first)}\n{json.dumps(second)}\n")
    assert [result["verdict"] for result in ran.lines] == ["more", "no"]
    assert ran.lines[0]["facts"][0]["quote"] == "I joined the club"
    assert kinds(service) == ["Judgement", "Statements"]


def test_a_negative_question_and_a_worded_answer(run, service):
    run("add", "club.md", *service.options)
    kinds(service)
    asked = ("ask", "Am I barred from the bicycles?", "--fact", "has_fine=yes", "--json")
    result = run(*asked, "--worded", *service.options).json
    assert (result["verdict"], result["answer"]) == ("yes", "Yes.\nSome words on the proof.")
    assert kinds(service) == ["Judgement", "Explanation"]


@pytest.mark.parametrize(
    ("failure", "message"),
    [(httpx.Response(429, text="Slow down"), "Slow down"), (Stopped('{"prolog'), "cut its reply")],
)
def test_a_failed_add_exits_1_and_the_next_resumes(run, service, failure, message):
    service.replies = (capable, failure)
    failed = run("add", "club.md", *service.options)
    assert (failed.status, run("list", "--json").json) == (1, [])
    assert message in failed.err
    kinds(service)
    service.replies = (capable,)
    assert (run("add", "club.md", *service.options).status, len(kinds(service))) == (0, 1)


def test_a_failed_question_gives_no_verdict(run, service):
    run("add", "club.md", *service.options)
    service.replies = (httpx.Response(500, text="Broken"),)
    ran = run("ask", QUESTION, "--json", *service.options)
    assert ran.status == 1
    assert "Broken" in ran.err
    assert "verdict" not in ran.out


def test_a_chunk_that_fails_is_named_and_asked_before_any_yes(run, service):
    service.replies = (capable, {"prolog": "oops("})
    added = run("add", "club.md", *service.options)
    assert added.status == 0
    assert "fines" in added.err
    assert "quoted questions" in added.err
    result = run("ask", QUESTION, "--fact", "is_member=yes", "--fact", "your_age=30", "--json").json
    assert result["verdict"] == "more"
    assert FINES in result["questions"][0]["text"]


def test_batch_rounds_need_no_key_and_no_service(run, folder, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    (folder / "club.md").write_text(HANDBOOK)
    add = ("add", "club.md", "--model", "openai:test", "--batch-out", "requests.jsonl")

    def answer(reply):
        lines = [json.loads(line) for line in (folder / "requests.jsonl").read_text().splitlines()]
        with (folder / "output.jsonl").open("w") as output:
            for line in lines:
                body = openai_body(reply(Request(line["url"], {}, line["body"])))
                response = {"status_code": 200, "body": body}
                print(
                    json.dumps({"custom_id": line["custom_id"], "response": response}), file=output
                )
        return run(*add, "--batch-in", "output.jsonl")

    assert "wrote 2 requests" in run(*add).out
    first = answer(lambda r: {"prolog": "oops("} if FINES in r.fenced("passage") else capable(r))
    assert "wrote 1 request " in first.out
    second = answer(capable)
    assert (second.status, "added club.md" in second.out) == (0, True)
    assert run("ask", QUESTION, "--fact", "has_fine=yes", "--json").json["verdict"] == "no"


def test_japanese_is_added_found_and_cited_exactly(run, service, folder):
    text = f"# 会員規程\n\n{JAPANESE}\n"
    (folder / "kitei.md").write_text(text, encoding="utf-8")
    run("add", "club.md", "kitei.md", *service.options)
    asked = ("ask", "自転車を借りることができますか？", "-s", "私は17歳です。", "--json")
    result = run(*asked, *service.options).json
    assert (result["verdict"], result["facts"][0]["quote"]) == ("yes", "17歳")
    assert {each["document"] for each in result["citations"]} == {"kitei.md"}
    assert all(text[each["start"] : each["end"]] == each["quote"] for each in result["citations"])
