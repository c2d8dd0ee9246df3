import pytest

from nesy_rag.core.modules import Claim, Module
from nesy_rag.documents.chunking import chunks_of
from nesy_rag.documents.model import Document
from nesy_rag.models.embedders import load_embedder
from nesy_rag.models.entailment import load_entailment
from nesy_rag.models.settings import EmbedderSettings
from nesy_rag.retrieval.indexing import chunk_terms, chunk_text, claim_text
from nesy_rag.store.records import StoredChunk, StoredDocument, StoredModule


@pytest.fixture(scope="session")
def embedder():
    return load_embedder(EmbedderSettings())


@pytest.fixture(scope="session")
def entailment():
    return load_entailment()


@pytest.fixture(scope="session")
def indexed(embedder):
    """Makes a stored document, with rules that do not depend on any compiler.

    A line `name role: outcome` is a claim of its section; `role!` marks one with no condition.
    """

    def index(text, name="policy.md", *, embedder=embedder):
        chunks, modules = [], []
        for number, chunk in enumerate(chunks_of(text)):
            key = f"{name}#{number}"
            vector = embedder.embed_passages([chunk_text(chunk)])[0]
            chunks.append(StoredChunk(key, key, key, chunk, chunk_terms(chunk, name), vector))
            claims = tuple(_claims(key, chunk.text))
            vectors = embedder.embed_passages([claim_text(each, chunk, "prose") for each in claims])
            module = Module(key, name, "", (), claims, (), (), ())
            modules.append(StoredModule(module, (key,), "test", vectors))
        return StoredDocument(Document(name, text), tuple(chunks), tuple(modules))

    return index


def _claims(module, text):
    for line in text.splitlines():
        head, _, outcome = line.partition(": ")
        name, _, role = head.partition(" ")
        if role.removesuffix("!") in ("grants", "requires", "excludes", "defines"):
            clause = f"{name}." if role.endswith("!") else f"{name} :- condition(true)."
            yield Claim(module, name, role.removesuffix("!"), outcome, (), clause)
