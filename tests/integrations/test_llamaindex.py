import asyncio

import pytest
from llama_index.core import Document, MockEmbedding, QueryBundle, Settings, VectorStoreIndex
from llama_index.core.schema import NodeRelationship, TextNode
from llama_index.core.tools import QueryEngineTool

from nesy_rag.integrations.llamaindex import NesyQueryEngine


class CountingEmbedding(MockEmbedding):
    queries: int = 0

    def _get_query_embedding(self, query):
        self.queries += 1
        return super()._get_query_embedding(query)


@pytest.fixture
def embedder():
    return CountingEmbedding(embed_dim=2)


@pytest.fixture
def engine(kb, policy, embedder, monkeypatch):
    for default in ("llm", "embed_model"):
        used = property(lambda _, name=default: pytest.fail(f"the default {name} was used"))
        monkeypatch.setattr(type(Settings), default, used)
    source = {NodeRelationship.SOURCE: Document(text=policy.text).as_related_node_info()}
    nodes = [
        TextNode(id_="grant", text=policy.grant, relationships=source, metadata={"page": 4}),
        TextNode(id_="exclusion", text=policy.exclusion, relationships=source),
        TextNode(id_="soup", text=policy.unrelated),
    ]
    index = VectorStoreIndex(nodes, embed_model=embedder)
    return NesyQueryEngine(index.as_retriever(similarity_top_k=3), kb)


def test_nodes_of_one_document_decide_together_and_the_cited_are_its_sources(engine, policy):
    first = engine.query({"question": policy.question, "scenario": "I am 30 years old."})
    assert first.metadata == {"verdict": "more"}
    refused = first.reply("yes")
    assert refused.metadata == {"verdict": "no"}
    assert str(refused) == refused.result.answer
    assert "exclusion" in [each.node_id for each in refused.source_nodes]
    allowed = asyncio.run(first.areply("no"))
    sources = {each.node_id: each for each in allowed.source_nodes}
    assert (allowed.result.verdict, set(sources)) == ("yes", {"grant", "exclusion"})
    assert sources["grant"].metadata == {"page": 4}
    assert sources["grant"].score == pytest.approx(1)


def test_a_bundle_keeps_its_embedding(engine, policy, embedder):
    assert engine.query(QueryBundle(policy.question, embedding=[1, 1])).result.verdict == "more"
    assert embedder.queries == 0
    engine.query(policy.question)
    assert embedder.queries == 1


def test_as_a_tool_it_tells_an_agent_what_to_ask(engine, policy):
    output = QueryEngineTool.from_defaults(engine).call(policy.question)
    assert "How old are you?" in output.content
    assert engine.get_prompts() == {}
