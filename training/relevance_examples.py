"""Questions with their candidate chunks, from which the relevance scorer learns."""

import csv
import json
import random
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path, PurePath
from urllib.parse import urlsplit

from nesy_rag.documents.chunking import chunks_of
from nesy_rag.documents.model import Document
from nesy_rag.documents.reading import read_document
from nesy_rag.models.interfaces import Embedder
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.indexing import chunk_terms, chunk_text
from nesy_rag.retrieval.search import Hit, find_chunks
from nesy_rag.store.records import Scope, StoredChunk, StoredDocument
from nesy_rag.store.store import Store

QUESTIONS = Path(__file__).with_name("relevance_questions.tsv")
POLICIES = Path(__file__).with_name("relevance_policies.toml")


@dataclass(frozen=True)
class Example:
    kind: str
    group: str
    """The page or document that the question was written for. A fold holds whole groups."""
    asked: Asked
    hits: list[Hit]
    source: str | None
    """The document that answers it, or None where none does."""
    section: str = ""
    also_right: frozenset[str] = frozenset()

    def is_right(self, hit: Hit) -> bool:
        headings = " ".join(hit.chunk.chunk.headings)
        in_section = self.section.lower() in headings.lower()
        return hit.document.name in {self.source, *self.also_right} and in_section


def indexed(document: Document, embedder: Embedder, *, is_passage: bool) -> StoredDocument:
    chunks = chunks_of(document.text)
    vectors = embedder.embed_passages([chunk_text(chunk) for chunk in chunks])
    stored = []
    for number, (chunk, vector) in enumerate(zip(chunks, vectors, strict=True)):
        key = f"{document.name}#{number}"
        terms = chunk_terms(chunk, "" if is_passage else document.name)
        stored.append(StoredChunk(key, key, key, chunk, terms, vector))
    return StoredDocument(document, tuple(stored), (), is_passage=is_passage)


def sharc_examples(file: Path, embedder: Embedder) -> Iterator[Example]:
    """Each question among passages that include its own, and among passages that do not.

    Both come with and without the story and the history, so that their absence tells nothing.
    """
    rows = json.loads(file.read_text(encoding="utf-8"))
    page_of = {row["snippet"]: row["source_url"] for row in rows}
    passages = {
        text: indexed(Document(f"passage {number}", text), embedder, is_passage=True)
        for number, text in enumerate(page_of)
    }
    chance = random.Random(0)

    def hits(*texts: str) -> list[Hit]:
        chosen = [passages[text] for text in chance.sample(texts, len(texts))]
        return [Hit(document, chunk) for document in chosen for chunk in document.chunks]

    for row in rows:
        if row["answer"] == "Irrelevant":
            continue
        page, own = row["source_url"], row["snippet"]
        history = [(x["follow_up_question"], x["follow_up_answer"]) for x in row["history"]]
        told = Asked(row["question"], row["scenario"], history)
        elsewhere = [text for text, other in page_of.items() if other != page]
        site = urlsplit(page).netloc
        nearby = [text for text in elsewhere if urlsplit(page_of[text]).netloc == site]
        for kind, asked in (("passages", told), ("passages, bare", Asked(told.question))):
            others = chance.sample(elsewhere, 2)
            yield Example(kind, page, asked, hits(own, *others), passages[own].name)
            others = chance.sample(elsewhere, 3)
            yield Example(kind, page, asked, hits(*others), None)
        asked = chance.choice([told, Asked(told.question)])
        if asked.topic.words:
            yield Example("one passage", page, asked, hits(own), passages[own].name)
            yield Example("one passage", page, asked, hits(chance.choice(elsewhere)), None)
        siblings = [text for text, other in page_of.items() if other == page and text != own][:4]
        if siblings:
            also = frozenset(passages[text].name for text in siblings)
            found = hits(own, *siblings)
            yield Example("passages of one page", page, asked, found, passages[own].name, "", also)
        if nearby:
            others = [chance.choice(nearby), *chance.sample(elsewhere, 2)]
            yield Example("passages, same site", page, asked, hits(*others), None)


def short_policy_examples(embedder: Embedder) -> Iterator[Example]:
    """Each question asked of its policy, as a stored document and as an outside passage."""
    for number, policy in enumerate(tomllib.loads(POLICIES.read_text("utf-8"))["policy"]):
        for kind, is_passage in (("short policy", False), ("short policy, as passage", True)):
            document = indexed(
                Document(str(number), policy["text"]), embedder, is_passage=is_passage
            )
            hits = [Hit(document, chunk) for chunk in document.chunks]
            for source, label in ((document.name, "answered"), (None, "unanswered")):
                for question in policy[label]:
                    yield Example(kind, document.name, Asked(question), hits, source)


def folder_examples(
    folder: Path, skipped: Sequence[str], cases: Path, store: Store, embedder: Embedder
) -> Iterator[Example]:
    """Each question asked of the folder, of one document, and of all but its own document."""
    names = [path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*.*"))]
    names = [name for name in names if name not in skipped]
    documents = (read_document(folder / name, name) for name in names)
    store.save(*(indexed(document, embedder, is_passage=False) for document in documents))
    everything = Scope(date.today())
    for example in _labelled(names, cases):
        if example.source not in (*names, None):
            continue
        hits = find_chunks(store, example.asked, everything, embedder)
        yield replace(example, hits=hits)
        # A store of one document: the right one or, for a near miss, the nearest.
        alone = replace(everything, documents=frozenset({example.source or hits[0].document.name}))
        hits = find_chunks(store, example.asked, alone, embedder)
        yield replace(example, kind="one document", hits=hits)
        if example.source:
            rest = replace(everything, documents=frozenset(names) - {example.source})
            hits = find_chunks(store, example.asked, rest, embedder)
            yield replace(example, kind="folder, document removed", hits=hits, source=None)


def _labelled(names: Sequence[str], cases: Path) -> Iterator[Example]:
    by_stem = {PurePath(name).stem: name for name in names}
    with QUESTIONS.open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t", restval=""):
            source = None if row["document"] == "none" else by_stem[row["document"]]
            asked = Asked(row["question"], row["scenario"])
            yield Example("folder", source or asked.question, asked, [], source, row["section"])
    for case in map(json.loads, cases.read_text(encoding="utf-8").splitlines()):
        asked, source = Asked(case["question"], case.get("scenario", "")), case.get("source")
        yield Example("folder, cases", source or asked.question, asked, [], source)
