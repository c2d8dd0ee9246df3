import asyncio

import pytest
from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.runnables import RunnableLambda
from langchain_core.tracers.run_collector import RunCollectorCallbackHandler
from langchain_core.vectorstores import InMemoryVectorStore

from nesy_rag import CaseError, Result
from nesy_rag.integrations.langchain import NesyRunnable


@pytest.fixture
def chain(kb, policy):
    documents = [Document(policy.grant), Document(policy.unrelated)]
    store = InMemoryVectorStore.from_documents(documents, DeterministicFakeEmbedding(size=8))
    return NesyRunnable(store.as_retriever(), kb)


def test_it_composes_batches_and_streams(chain, policy):
    def case(age):
        return {"question": policy.question, "scenario": f"I am {age} years old."}

    verdicts = RunnableLambda(case) | chain | (lambda result: result.verdict)
    assert verdicts.batch([20, 21]) == ["no", "yes"]
    assert asyncio.run(verdicts.abatch([21, 20])) == ["yes", "no"]
    assert list(verdicts.stream(21)) == ["yes"]
    failed, decided = chain.batch(["", policy.question], return_exceptions=True)
    assert (type(failed), decided.verdict) == (CaseError, "more")


@pytest.mark.parametrize("is_async", [False, True])
def test_the_retrieval_is_traced_inside_its_run(chain, policy, is_async):
    collector = RunCollectorCallbackHandler()
    config = {"callbacks": [collector], "tags": ["mine"]}
    if is_async:
        asyncio.run(chain.ainvoke(policy.question, config))
    else:
        chain.invoke(policy.question, config)
    [run] = collector.traced_runs
    [child] = run.child_runs
    assert (run.name, child.run_type) == ("NesyRunnable", "retriever")
    assert "mine" in child.tags


def test_it_describes_its_input_and_output(chain):
    assert chain.OutputType is Result
    assert "verdict" in chain.get_output_jsonschema()["properties"]
    assert {"type": "string"} in chain.get_input_jsonschema()["anyOf"]
