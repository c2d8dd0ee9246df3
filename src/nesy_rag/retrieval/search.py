"""The chunks that may speak to a question, by terms and by meaning."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from nesy_rag.language.terms import terms_of
from nesy_rag.models.interfaces import Embedder, Matrix
from nesy_rag.retrieval.asked import Asked
from nesy_rag.store.records import Match, Scope, StoredChunk, StoredDocument

_CANDIDATES = 16
_RANK_OFFSET = 5
_HINT_WEIGHT = 0.6
_MOST_TERMS = 32


class Searchable(Protocol):
    def by_terms(self, terms: Sequence[str], scope: Scope, limit: int) -> list[Match]: ...

    def by_vector(self, vector: Matrix, scope: Scope, limit: int) -> list[Match]: ...

    def load(self, name: str) -> StoredDocument | None: ...


@dataclass(frozen=True, slots=True)
class Hit:
    document: StoredDocument
    chunk: StoredChunk
    relevance: float = 0.0
    """The log of the odds that it speaks to the question, once that has been judged."""


def find_chunks(store: Searchable, asked: Asked, scope: Scope, embedder: Embedder) -> list[Hit]:
    """Candidates, by reciprocal rank fusion. Paraphrases and the story are weaker hints."""
    topic = asked.topic
    paraphrases = (term for word in topic.words for way in word.paraphrases for term in way)
    vector = embedder.embed_queries([asked.question])[0]
    rankings = [(1.0, store.by_vector(vector, scope, _CANDIDATES))]
    for weight, terms in (
        (1.0, topic.terms or terms_of(asked.question)),
        (_HINT_WEIGHT, (*topic.terms, *paraphrases, *asked.story_terms)[:_MOST_TERMS]),
    ):
        rankings.append((weight, store.by_terms(terms, scope, _CANDIDATES)))
    fused: dict[Match, float] = defaultdict(float)
    for weight, ranking in rankings:
        for rank, match in enumerate(ranking):
            fused[match] += weight / (_RANK_OFFSET + rank)
    return [
        Hit(document, document.chunk_by_key[match.chunk])
        for match in sorted(fused, key=fused.__getitem__, reverse=True)[:_CANDIDATES]
        if (document := store.load(match.document))
    ]
