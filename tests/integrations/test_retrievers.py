"""What the LangChain and the LlamaIndex plug-ins both promise, against the real packages."""

import asyncio
import json
import socket
from datetime import date
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest
from langchain_core.documents import Document
from langchain_core.runnables import RunnableLambda
from llama_index.core.retrievers import BaseRetriever
from llama_index.core.schema import NodeWithScore, TextNode

from nesy_rag import Case, CaseError
from nesy_rag.integrations.langchain import NesyRunnable
from nesy_rag.integrations.llamaindex import NesyQueryEngine


class Plugged:
    """A plug-in behind a retriever that always finds the same (id, text, metadata) triples."""

    def __init__(self, kb, framework, is_async):
        self.kb, self.framework, self.is_async = kb, framework, is_async
        self.searches = []

    def __call__(self, asking, *found, **options):
        return getattr(self, self.framework)(asking, found, {"source_key": "source"} | options)

    def langchain(self, asking, found, options):
        def retrieve(text):
            self.searches.append(text)
            return [Document(text, id=id, metadata=metadata) for id, text, metadata in found]

        chain = NesyRunnable(RunnableLambda(retrieve), self.kb, **options)
        return asyncio.run(chain.ainvoke(asking)) if self.is_async else chain.invoke(asking)

    def llamaindex(self, asking, found, options):
        class Retriever(BaseRetriever):
            def _retrieve(_, bundle):  # noqa: N805
                self.searches.append(bundle.query_str)
                nodes = (TextNode(id_=id or "", text=t, metadata=m) for id, t, m in found)
                return [NodeWithScore(node=node) for node in nodes]

        engine = NesyQueryEngine(Retriever(), self.kb, **options)
        response = asyncio.run(engine.aquery(asking)) if self.is_async else engine.query(asking)
        return response.result


@pytest.fixture(params=["langchain", "llamaindex", "langchain async", "llamaindex async"])
def ask(request, kb):
    framework, _, mode = request.param.partition(" ")
    return Plugged(kb, framework, bool(mode))


def test_a_question_is_followed_up_without_retrieving_again(ask, policy):
    first = ask(policy.question, ("a", policy.unrelated, {}), ("b", policy.grant, {"page": 4}))
    assert (first.verdict, first.questions[0].text) == ("more", "How old are you?")
    assert first.reply(20).verdict == "no"
    last = first.reply("21")
    assert last.verdict == "yes"
    assert last.citations
    for citation in last.citations:
        assert (citation.document, citation.metadata) == ("b", {"page": 4})
        assert policy.grant[citation.start : citation.end] == citation.quote
    assert ask.searches == [policy.question]


def test_a_whole_case_is_decided(ask, policy):
    found = ("a", policy.text, {})
    case = {"id": 7, "question": policy.question, "scenario": "I am 30 years old."}
    first = ask(case, found)
    [question] = first.questions
    assert first.id == 7
    assert ask(Case(**case, facts={question.fact: False}), found).verdict == "yes"
    history = [{"question": question.text, "answer": "Yes"}]
    assert ask(case | {"history": history}, found).verdict == "no"


def test_the_story_reaches_the_retriever_only_by_choice(ask, policy):
    case = {"question": policy.question, "scenario": "I am 30."}
    ask(case)
    ask(case, search_with_story=True)
    assert ask.searches == [policy.question, f"{policy.question}\nI am 30."]


def test_chunks_of_one_source_are_one_document(ask, policy):
    def verdict(other_source):
        result = ask(
            {"question": policy.question, "scenario": "I am 30 years old."},
            ("a", policy.grant, {"source": Path("leave.md")}),
            ("b", policy.exclusion, {"source": other_source}),
        )
        return result.reply(True).verdict

    assert verdict("leave.md") == "no"
    assert verdict("other.md") == "conflict"


# A LlamaIndex node always has an id, and its retrievers return each id only once.
@pytest.mark.parametrize("ask", ["langchain", "langchain async"], indirect=True)
@pytest.mark.parametrize(
    ("id", "metadata", "names"),
    [
        (None, {"source": "leave.md"}, {"leave.md#1", "leave.md#2"}),
        ("same", {}, {"same#1", "same#2"}),
    ],
)
def test_chunks_with_no_id_of_their_own_are_told_apart(ask, policy, id, metadata, names):
    texts = (policy.grant, policy.exclusion)
    found = [(id, text, metadata | {"n": n}) for n, text in enumerate(texts)]
    result = ask({"question": policy.question, "scenario": "I am 30 years old."}, *found)
    cited = result.reply(False).citations
    assert {each.document for each in cited} == names
    assert all(texts[c.metadata["n"]][c.start : c.end] == c.quote for c in cited)
    assert result.reply(True).verdict == "no"


def test_a_made_up_name_is_never_another_chunks_id(ask, policy):
    result = ask(policy.question, (None, policy.grant, {}), ("passage#1", policy.unrelated, {}))
    assert result.questions[0].citation.document == "passage#1'"


def test_metadata_that_is_not_json_is_kept_in_json_form(ask, policy):
    class Owner:
        def __str__(self):
            return "the personnel office"

    circular = []
    circular.append(circular)
    given_and_kept = {
        "day": (date(2026, 3, 1), "2026-03-01"),
        "fee": (Decimal("1.10"), "1.10"),
        "score": (np.float32(0.5), 0.5),
        "vector": (np.array([1, 2]), [1, 2]),
        "missing": (float("nan"), None),
        "raw": (b"\xff", "_w=="),
        "tags": ({1: {"leave"}}, {"1": ["leave"]}),
        "owner": (Owner(), "the personnel office"),
        "circular": (circular, "[[...]]"),
        "file": ("caf\udce9", r"'caf\udce9'"),
    }
    metadata = {key: given for key, (given, _) in given_and_kept.items()}
    result = ask(policy.question, ("a", policy.grant, metadata)).reply(30)
    dumped = json.loads(result.model_dump_json())["citations"][0]["metadata"]
    assert dumped == {key: kept for key, (_, kept) in given_and_kept.items()}


def test_finding_nothing_does_not_fall_back_on_the_store(ask, kb, policy):
    kb.add_text("leave.md", policy.text)
    assert ask(policy.question).verdict == "irrelevant"
    assert ask(policy.question, ("picture", "", {})).verdict == "irrelevant"


def test_a_saved_conversation_brings_its_own_passages(ask, policy):
    saved = ask(policy.question, ("a", policy.grant, {})).reply(30).as_case()
    assert ask(json.loads(json.dumps(saved))).verdict == "yes"
    assert len(ask.searches) == 1


@pytest.mark.parametrize(
    ("case", "message"),
    [
        (" ", "needs a question"),
        ({"question": "Can I?", "senario": "x"}, "did you mean 'scenario'"),
        ({"question": "Can I?", "documents": ["a"]}, "retriever chooses"),
    ],
)
def test_a_faulty_case_is_refused_before_retrieval(ask, case, message):
    with pytest.raises(CaseError, match=message):
        ask(case)
    assert ask.searches == []


def test_nothing_connects_though_a_key_is_set(ask, policy, monkeypatch):
    ask({"question": policy.question, "scenario": "I like soup."}, ("a", policy.text, {}))
    attempts = []

    def refuse(*arguments, **_):
        attempts.append(arguments)
        raise OSError("no network in this test")

    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    case = {"question": policy.question, "scenario": "I am 44 years old."}
    assert ask(case, ("b", policy.grant, {})).verdict == "yes"
    assert attempts == []
