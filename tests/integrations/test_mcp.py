"""The official client against the real command."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from datetime import date

import pytest
from anyio.from_thread import start_blocking_portal
from fake_chat import FakeChat
from mcp import Client, StdioServerParameters

from nesy_rag import KnowledgeBase
from nesy_rag.integrations.mcp import LONGEST_EXCERPT

COMMAND = ["-m", "nesy_rag", "mcp"]
LONG_TEXT = "Soup is served.\n\n```\n" + "soup\n" * 5000 + "```\n"


class Agent:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def _call(self, tool, arguments):
        return self.portal.call(self.client.call_tool, tool, arguments)

    def __call__(self, tool, **arguments):
        result = self._call(tool, arguments)
        assert not result.is_error, result.content
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def error(self, tool, **arguments):
        result = self._call(tool, arguments)
        assert result.is_error
        return result.content[0].text


@contextmanager
def connected(environment, *options):
    server = StdioServerParameters(
        command=sys.executable, args=[*COMMAND, *map(str, options)], env=environment
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server, read_timeout_seconds=120)) as client,
    ):
        yield Agent(portal, client)


@pytest.fixture(scope="module")
def environment():
    """The client passes on few variables, and the models' cache may be named by another."""
    return {name: value for name, value in os.environ.items() if "NESY_RAG" not in name}


@pytest.fixture(scope="module")
def store(tmp_path_factory, policy):
    path = tmp_path_factory.mktemp("store")
    with KnowledgeBase(path) as kb:
        kb.add_text("leave.md", policy.text)
        kb.add_text("menu.md", LONG_TEXT)
        kb.set_in_force("leave.md", first_day=date(2020, 1, 1))
    return path


@pytest.fixture(scope="module")
def agent(environment, store):
    with connected(environment, "--kb", store) as agent:
        yield agent


def test_the_tools_are_read_only_and_described(agent):
    tools = agent.portal.call(agent.client.list_tools).tools
    assert [tool.name for tool in tools] == ["ask", "screen", "list_documents", "read_source"]
    for tool in tools:
        assert tool.annotations.read_only_hint
        assert tool.description
        assert tool.output_schema["properties"]
        assert all(each["description"] for each in tool.input_schema["properties"].values())
    assert "call `ask`" in agent.client.instructions


def test_an_agent_answers_follow_ups_and_reads_the_quotes(agent, store, policy):
    case = {"question": policy.question, "scenario": "I am 30 years old."}
    [question] = agent("ask", **case)["questions"]
    unsure = agent("ask", **case, facts={question["fact"]: None})
    assert (unsure["verdict"], unsure["unresolved"]) == ("more", [question["fact"]])
    history = [{"question": question["text"], "answer": "No"}]
    assert agent("ask", **case, history=history)["verdict"] == "yes"

    case["facts"] = {question["fact"]: True}
    refused = agent("ask", **case, with_proof=True)
    with KnowledgeBase(store) as kb:
        assert refused == kb.answer(case).model_dump(mode="json")
    assert agent("ask", **case) == refused | {"proof": None}
    assert refused["verdict"] == "no"
    cited = refused["citations"][0]
    place = {key: cited[key] for key in ("document", "start", "end")}
    assert agent("read_source", **place)["text"] == cited["quote"]


def test_the_day_and_the_documents_narrow_a_question(agent, policy):
    assert agent("ask", question=policy.question, as_of="2019-12-31")["verdict"] == "irrelevant"
    assert agent("ask", question=policy.question, documents=["menu.md"])["verdict"] == "irrelevant"


def test_a_screened_outcome_can_be_asked_about(agent):
    known = {"scenario": "I am 30 years old.", "documents": ["leave.md"]}
    [question] = agent("screen", **known)["questions"]
    known["facts"] = {question["fact"]: "no"}
    [outcome] = agent("screen", **known)["holds"]
    explained = agent("ask", query=outcome["query"], **known)
    assert (explained["verdict"], bool(explained["citations"])) == ("yes", True)


def test_documents_are_listed_and_a_long_one_is_read_in_parts(agent):
    listed = {each["name"]: each for each in agent("list_documents")["documents"]}
    assert (set(listed), listed["leave.md"]["in_force_from"]) == (
        {"leave.md", "menu.md"},
        "2020-01-01",
    )
    first = agent("read_source", document="menu.md", end=10**9)
    rest = agent("read_source", document="menu.md", start=first["end"])
    assert (first["end"], rest["end"]) == (LONGEST_EXCERPT, rest["length"])
    assert first["text"] + rest["text"] == LONG_TEXT


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("ask", {}, "needs a question"),
        ("ask", {"question": "x" * 3000}, "at most 2000"),
        ("ask", {"question": "Can I take study leave?", "facts": {"height": 2}}, "no rule has"),
        ("ask", {"query": "leave:nothing"}, "there is no"),
        ("ask", {"question": "Can I?", "date": "2019-01-01"}, "not permitted"),
        ("screen", {"profile": "me.json"}, "not permitted"),
        ("read_source", {"document": "leave.md", "start": -1}, "greater than or equal to 0"),
        ("read_source", {"document": "leave.md", "start": 9999}, "ends at"),
        ("read_source", {"document": "leave.md", "start": 5, "end": 4}, "before start"),
    ],
)
def test_a_mistake_is_a_tool_error_that_names_it(agent, tool, arguments, message):
    assert message in agent.error(tool, **arguments)


def test_a_file_that_was_never_added_cannot_be_read(agent, tmp_path):
    (tmp_path / "private.md").write_text("Not for agents.")
    assert "not in the store" in agent.error("read_source", document=str(tmp_path / "private.md"))


def test_the_options_apply_and_standard_output_holds_only_protocol(environment, store, policy):
    fake = FakeChat({"passages": ["P1"], "form": "yes_no", "outcomes": ["O1"], "negative": False})
    hello = {"protocolVersion": "2025-06-18", "capabilities": {},
             "clientInfo": {"name": "test", "version": "1"}}  # fmt: skip
    call = {"name": "ask", "arguments": {"question": policy.question}}
    with fake.serving() as url:
        options = ["--kb", store, "--approved-only", "--model", "ollama:test", "--base-url", url]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, *COMMAND, *options]
        with subprocess.Popen(command, env=environment, encoding="utf-8", **pipes) as server:

            def send(**message):
                print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
                return json.loads(server.stdout.readline()) if "id" in message else None

            send(id=1, method="initialize", params=hello)
            send(method="notifications/initialized")
            result = send(id=2, method="tools/call", params=call)["result"]["structuredContent"]
            rest, errors = server.communicate(timeout=60)
    assert result["verdict"] == "open"
    assert "approv" in result["answer"]
    assert (server.returncode, rest, len(fake.requests)) == (0, "", 1)
    assert "1 call" in errors
    assert policy.question not in errors


def test_a_store_without_documents_is_refused_at_the_start(run, folder):
    ran = run("mcp", "--kb", "mistyped")
    assert (ran.status, ran.out) == (1, "")
    assert "no documents" in ran.err
    assert not (folder / "mistyped").exists()


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.delitem(sys.modules, "nesy_rag.integrations.mcp")
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    ran = run("mcp")
    assert (ran.status, ran.out) == (1, "")
    assert "pip install '.[mcp]'" in ran.err
