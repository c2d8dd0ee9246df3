from datetime import date

import numpy as np
import pytest

from nesy_rag.language.cues import cue_file
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.relevance import relevant_chunks
from nesy_rag.retrieval.search import Hit, find_chunks
from nesy_rag.store.records import Scope
from nesy_rag.store.store import open_store

DOCUMENTS = {
    "norvik.md": """# Norvik handbook
## Parental leave
You can take paid parental leave if you have worked at Norvik for at least 12 months.
## Bicycles
Norvik lends a bicycle to staff who live within ten miles of the office.
## Conferences
Norvik pays for one conference a year if your manager approves it.""",
    "tenant_hardship_relief_fund.md": """# Tenant Hardship Relief Fund
You qualify if you rent your home and have lost a third of your income.""",
    "ferry_pass.md": "You can have one if you live on the island all year and are over 60.",
    "allotments.md": """# Allotments
Residents may rent a plot to grow vegetables if they have no garden.""",
    "kaigi.md": """# 会議室規程
## 第1条 予約
社員は、前日までに申請した場合、会議室を予約することができる。
## 第2条 飲食
会議室での飲食は禁止する。""",
    "bicicletas.md": """# Préstamo de herramientas
Los socios pueden llevarse un taladro durante tres días si dejan una fianza.""",
}


class Crowded:
    """The same embedder with every vector pulled one way, so that all cosines are above 0.7."""

    identity = "crowded"

    def __init__(self, inner):
        self.inner = inner

    def embed_queries(self, texts):
        vectors = self.inner.embed_queries(texts)
        return np.hstack([vectors / 2, np.full((len(texts), 1), 0.75**0.5, dtype=np.float32)])

    embed_passages = embed_queries


@pytest.fixture(scope="module", params=["default", "crowded"])
def best(request, embedder, indexed, tmp_path_factory):
    """The last heading or the name of the best chunk for a question, or None."""
    embedder = Crowded(embedder) if request.param == "crowded" else embedder
    store = open_store(tmp_path_factory.mktemp("store"))
    store.save(*(indexed(text, name, embedder=embedder) for name, text in DOCUMENTS.items()))

    def of(question, story=""):
        asked = Asked(question, story)
        found = find_chunks(store, asked, Scope(date(2025, 1, 1)), embedder)
        for hit in relevant_chunks(asked, found, embedder):
            return (hit.document.name, *hit.chunk.chunk.headings)[-1]
        return None

    yield of
    store.close()


@pytest.mark.parametrize(
    ("question", "heading"),
    [
        ("Can I take parental leave?", "Parental leave"),
        ("Can I take maternity leave at Norvik?", "Parental leave"),
        ("Will Norvik lend me a bike?", "Bicycles"),
        ("Will Norvik pay for a confrence?", "Conferences"),
        ("Do I qualify for THRF?", "Tenant Hardship Relief Fund"),
        ("Can I get a ferry pass?", "ferry_pass.md"),
        ("Can I get an allotment in Easton?", "Allotments"),
        ("会議室を予約できますか？", "第1条 予約"),
        ("¿Puedo llevarme un taladro?", "Préstamo de herramientas"),
    ],
)
def test_the_chunk_that_answers_comes_first(best, question, heading):
    assert best(question) == heading


@pytest.mark.parametrize("story", ["", "I have worked at Norvik for two years and rent my home."])
@pytest.mark.parametrize(
    "question",
    [
        "Will Norvik pay for my internet?",
        "Does Norvik offer a pension?",
        "Can I get the Farm Disaster Relief Fund?",
        "Can I renew my passport online?",
        "退職金はもらえますか？",
        "¿Puedo cobrar el paro?",
    ],
)
def test_a_question_that_nothing_answers_finds_nothing(best, question, story):
    assert best(question, story) is None


@pytest.fixture
def passages(indexed):
    names = ["tenant_hardship_relief_fund.md", "ferry_pass.md", "allotments.md"]
    documents = [indexed(DOCUMENTS[name], f"{number}") for number, name in enumerate(names)]
    return [Hit(document, chunk) for document in documents for chunk in document.chunks]


@pytest.mark.parametrize(
    ("asked", "name"),
    [
        (Asked("Am I eligible?", "I am 70 and live on the island all year."), "1"),
        (
            Asked(
                "Am I eligible?",
                history=[("Are you a resident?", "Yes"), ("Do you have a garden?", "No")],
            ),
            "2",
        ),
    ],
)
def test_what_else_was_said_settles_a_vague_question(passages, embedder, asked, name):
    assert relevant_chunks(asked, passages, embedder)[0].document.name == name


@pytest.mark.parametrize(
    "question", ["Can I apply?", "Would this scheme suit me?", "Can I get this allowance?"]
)
def test_a_question_that_names_nothing_is_about_the_only_document(passages, embedder, question):
    assert relevant_chunks(Asked(question), passages[:1], embedder)


def test_a_kind_that_is_not_pointed_at_is_a_topic(passages, embedder):
    assert not relevant_chunks(Asked("Can I get a certificate?"), passages[:1], embedder)


def test_a_story_or_a_history_never_counts_against_a_chunk():
    weights = cue_file("nesy_rag.retrieval", "relevance.toml")
    assert min(weights["story_share"], weights["history_share"]) > 0


@pytest.mark.parametrize("question", ["", "?", "the", "🙂", "a " * 900, "Can I " + "x" * 1900])
def test_a_question_with_no_words_to_speak_of_is_no_fault(best, question):
    assert best(question) is None
