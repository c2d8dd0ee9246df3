"""The chunks that may speak to a question, by terms and by meaning."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from nesy_rag.language.terms import terms_of
from nesy_rag.models.interfaces import Embedder, Matrix
from nesy_rag.retrieval.asked import Asked
from nesy_rag.store.records import Match, Scope, StoredChunk, StoredDocument


class Searchable(Protocol):
    def by_terms(self, terms: Sequence[str], scope: Scope, limit: int) -> list[Match]: ...

    def by_vector(self, vector: Matrix, scope: Scope, limit: int) -> list[Match]: ...

    def load(self, name: str) -> StoredDocument | None: ...


@dataclass(frozen=True, slots=True)
class Hit:
    document: StoredDocument
    chunk: StoredChunk


def find_chunks(store: Searchable, asked: Asked, scope: Scope, embedder: Embedder) -> list[Hit]:
    rankings = [
        store.by_terms(terms_of(asked.question), scope, 20),
        store.by_vector(embedder.embed_queries([asked.question])[0], scope, 20),
    ]
    fused: Counter[Match] = Counter()
    for ranking in rankings:
        for rank, match in enumerate(ranking):
            fused[match] += 1000 // (5 + rank)
    return [
        Hit(document, chunk)
        for match, _ in fused.most_common(20)
        if (document := store.load(match.document))
        and (chunk := document.chunk_by_key.get(match.chunk))
    ]
