"""ShARC's passages, compiled as an outside retriever's would be."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace

from nesy_rag import KnowledgeBase
from nesy_rag.evaluation.trees import Branch, Passage, Tree
from nesy_rag.retrieval.search import Hit
from nesy_rag.store.records import StoredDocument
from nesy_rag.store.store import open_store


def compiled(passages: Sequence[Passage]) -> list[StoredDocument]:
    with tempfile.TemporaryDirectory() as folder, KnowledgeBase(folder) as base:
        for number, passage in enumerate(passages):
            base.add_text(str(number), passage.text)
        store = open_store(folder)
        stored = [each for n in range(len(passages)) if (each := store.load(str(n)))]
        store.close()
    return [replace(document, is_passage=True) for document in stored]


def hits_in(*documents: StoredDocument) -> list[Hit]:
    return [Hit(document, chunk) for document in documents for chunk in document.chunks]


def questions_of(tree: Tree) -> Iterator[str]:
    if isinstance(tree, Branch):
        yield from (tree.question, *questions_of(tree.yes), *questions_of(tree.no))
