"""The terms of a document and its chunks, worked out once for every question."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from nesy_rag.language.terms import terms_of, terms_one_slip_from
from nesy_rag.retrieval.gist import Terms, heading_terms
from nesy_rag.retrieval.names import acronyms_of, file_title
from nesy_rag.store.records import StoredChunk, StoredDocument

DOCUMENTS_REMEMBERED = 256
_SHORTEST_ROOT = 4
_LONGEST_ENDING = 3


@dataclass(frozen=True)
class Vocabulary:
    chunks: int
    length: int
    """In terms."""
    chunk_counts: Mapping[str, int]
    """For each term, the number of chunks that hold it."""
    acronyms: Mapping[str, Terms]
    titles: tuple[Terms, ...]
    """The terms of the outermost heading and of the file's name."""
    compounds: Mapping[str, Terms]
    """Neighbours in a heading, by their spelling as one word."""
    term_lines: str
    """The terms of each chunk on a line, with a space on either side of each."""

    def rarity(self, term: str) -> float:
        """1 for a term in one chunk at most, falling toward 0 for one in all of many."""
        return 1 - (self.chunk_counts.get(term, 1) - 1) / self.chunks

    def has_phrase(self, terms: Terms) -> bool:
        return f" {' '.join(terms)} " in self.term_lines

    def spellings(self, word: str, term: str) -> list[Terms]:
        """The ways in which this document may write a word of the question, which has this term."""
        found = [(term,), *filter(None, [self.acronyms.get(term), self.compounds.get(term)])]
        if len(found) == 1 and term not in self.chunk_counts:
            found += [(near,) for near in terms_one_slip_from(word) if near in self.chunk_counts]
        return found

    def inflections(self, term: str) -> list[Terms]:
        """The terms that differ only in their ending, for a language that is not stemmed."""
        if len(term) <= _SHORTEST_ROOT:
            return []
        root = term[: max(_SHORTEST_ROOT, len(term) - _LONGEST_ENDING)]
        return [(other,) for other in self.chunk_counts if other.startswith(root)]

    def short_form(self, terms: Terms) -> str | None:
        """The acronym or the one word that the document writes for these terms."""
        short = self._acronyms_by_name.get(terms, "".join(terms))
        return short if short in self.chunk_counts else None

    @cached_property
    def _acronyms_by_name(self) -> Mapping[Terms, str]:
        return {name: short for short, name in self.acronyms.items() if short in self.chunk_counts}


@dataclass(frozen=True, slots=True)
class ChunkVocabulary:
    counts: Mapping[str, int]
    headings: tuple[Terms, ...]
    """Those that name a topic, outermost first."""


@lru_cache(maxsize=DOCUMENTS_REMEMBERED)
def vocabulary_of(document: StoredDocument) -> Vocabulary:
    chunks = document.chunks
    headings = dict.fromkeys(heading for stored in chunks for heading in stored.chunk.headings)
    outermost = {stored.chunk.headings[0] for stored in chunks if stored.chunk.headings}
    titles = [*outermost] if len(outermost) == 1 else []
    if not document.is_passage:
        titles.append(file_title(document.name))
    return Vocabulary(
        chunks=len(chunks),
        length=sum(len(stored.terms) for stored in chunks),
        chunk_counts=Counter(term for stored in chunks for term in set(stored.terms)),
        acronyms=acronyms_of("\n".join(each.chunk.text for each in chunks), [*titles, *headings]),
        titles=tuple(filter(None, map(heading_terms, titles))),
        term_lines="\n".join(f" {' '.join(stored.terms)} " for stored in chunks),
        compounds={
            "".join(pair): pair
            for name in (*titles, *headings)
            for pair in pairwise(terms_of(name))
        },
    )


@lru_cache(maxsize=4096)
def chunk_vocabulary(stored: StoredChunk) -> ChunkVocabulary:
    headings = tuple(filter(None, map(heading_terms, stored.chunk.headings)))
    return ChunkVocabulary(Counter(stored.terms), headings)
