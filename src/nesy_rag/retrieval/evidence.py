"""The signs that a chunk speaks to a question, as numbers for the scorer to weigh."""

from collections.abc import Container, Sequence
from itertools import pairwise
from math import exp, log, log1p
from typing import NamedTuple

import numpy as np

from nesy_rag.models.interfaces import Embedder
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.gist import Terms
from nesy_rag.retrieval.names import is_acronym
from nesy_rag.retrieval.search import Hit
from nesy_rag.retrieval.similarity import can_read, nearness
from nesy_rag.retrieval.topic import Lookup
from nesy_rag.retrieval.vocabulary import chunk_vocabulary, vocabulary_of
from nesy_rag.store.records import StoredDocument

_LARGEST_POOL = 16
_LONG_DOCUMENT = 150
# The usual nearness of a chunk that holds every word of the question.
_NEARNESS_OF_ALL_WORDS = 0.75


class Evidence(NamedTuple):
    """A story or a history can only add to it: their absence is no sign of anything."""

    nearness: float
    pool: float
    """The more candidates there are, the likelier it is that one fits by chance."""
    words_found: float
    words_missing: float
    """Counts for more in a long document, which has had its chance to use them."""
    only_owner_found: float
    """It shares a name with the question, as a handbook does its firm's, and no telling word."""
    act_found: float
    duty_found: float
    """The question asks about a duty, and the chunk lays one down."""
    phrase_found: float
    telling_share: float
    """The share found of the words that set a chunk apart from the rest of its document."""
    acronym_found: float
    unknown_name: float
    """The question names something that the document never does."""
    altered_name: float
    """The words of a name do not stand together: it may be a similar name of another thing."""
    long_name_found: float
    all_in_headings: float
    heading_said: float
    heading_named: float
    sole_topic_said: float
    """The question says the whole title, and no heading narrows it."""
    vague_and_offered: float
    vague_and_told: float
    story_share: float
    history_share: float
    constant: float = 1.0


def evidence_for(asked: Asked, hits: Sequence[Hit], embedder: Embedder) -> list[Evidence]:
    documents = {
        document: _InDocument(asked, document) for document in {hit.document for hit in hits}
    }
    if can_read(asked.question, embedder):
        vectors = np.stack([hit.chunk.vector for hit in hits])
        near = nearness(asked.question, vectors, embedder).tolist()
    else:
        shares = (documents[hit.document].share_found(hit) for hit in hits)
        near = [_NEARNESS_OF_ALL_WORDS * share for share in shares]
    pool = log(min(len(hits), _LARGEST_POOL))
    return [
        documents[hit.document].evidence(hit, own, pool)
        for hit, own in zip(hits, near, strict=True)
    ]


class _InDocument:
    """What holds for every chunk of one document."""

    def __init__(self, asked: Asked, document: StoredDocument) -> None:
        vocabulary, words = vocabulary_of(document), asked.topic.words
        self.asked = asked
        self.lookup = Lookup(asked.topic, vocabulary)
        self.weights = np.array([word.weight for word in words])
        self.names = np.array([word.is_name for word in words], dtype=bool)
        self.rarity = np.array([vocabulary.rarity(word.term) for word in words])
        self.acronyms = self.names & np.array([is_acronym(w.text) for w in words], dtype=bool)
        self.length = log1p(min(vocabulary.length, _LONG_DOCUMENT)) / log1p(_LONG_DOCUMENT)
        self.title_said = any(self.lookup.share_said(title) == 1 for title in vocabulary.titles)
        known = np.array(self.lookup.found(vocabulary.chunk_counts)) > 0
        self.unknown_name = bool((self.names & ~known).any())
        runs = [name for name in asked.topic.names if len(name) > 1]
        self.long_names = [name for name in runs if vocabulary.has_phrase(name)]
        self.altered_name = any(
            not vocabulary.short_form(name) and not all(map(vocabulary.has_phrase, pairwise(name)))
            for name in runs
        )

    def share_found(self, hit: Hit) -> float:
        return self.lookup.share_found(chunk_vocabulary(hit.chunk).counts)

    def evidence(self, hit: Hit, near: float, pool: float) -> Evidence:
        chunk, topic = chunk_vocabulary(hit.chunk), self.asked.topic
        found = np.array(self.lookup.found(chunk.counts))
        plain = self.weights * ~self.names
        heading = chunk.headings[-1] if chunk.headings else ()
        heading_said = self.lookup.share_said(heading) == 1
        heading_named = heading_said and bool(self.names @ self.lookup.found(heading))
        no_key_word = (plain == 1).any() and not found[plain == 1].any()
        in_headings = {term for each in chunk.headings for term in each}
        offers = any(term in chunk.counts for term in cues.terms("wording.offering"))
        demands = any(term in chunk.counts for term in cues.terms("wording.demanding"))
        vagueness = exp(-1.5 * topic.weight)
        story = damped_share(self.asked.story_terms, chunk.counts)
        history = damped_share(self.asked.history_terms, chunk.counts)
        return Evidence(
            nearness=near,
            pool=pool,
            words_found=log1p(plain @ found),
            words_missing=log1p(plain @ (1 - found)) * self.length**2,
            only_owner_found=no_key_word and bool(self.names @ found) and not heading_named,
            act_found=0 if topic.act is None else found[topic.act],
            duty_found=self.asked.stance.demanded and demands,
            phrase_found=not set(pairwise(topic.terms)).isdisjoint(pairwise(hit.chunk.terms)),
            telling_share=self.share_found(hit),
            acronym_found=float((found * self.acronyms * self.rarity).max(initial=0)),
            unknown_name=self.unknown_name,
            altered_name=self.altered_name,
            long_name_found=any(map(in_headings.issuperset, self.long_names)),
            all_in_headings=bool(topic.words) and all(self.lookup.found(in_headings)),
            heading_said=heading_said,
            heading_named=heading_named,
            sole_topic_said=self.title_said and len(chunk.headings) <= 1,
            vague_and_offered=offers * vagueness,
            vague_and_told=(story + history) * vagueness,
            story_share=story,
            history_share=history,
        )


def damped_share(terms: Terms, among: Container[str]) -> float:
    """Damped, so that one chance word of a short story counts for little."""
    return sum(term in among for term in terms) / (len(terms) + 2)
