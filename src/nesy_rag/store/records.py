"""A document with everything made from it: the unit that is saved and loaded whole."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from nesy_rag.core.modules import Module
from nesy_rag.documents.model import Chunk, Document
from nesy_rag.models.interfaces import Matrix

PERSON = "person"
BUILT_IN = "built-in"


@dataclass(frozen=True, slots=True, eq=False)
class StoredChunk:
    key: str
    """Names the chunk by its words and headings, so it survives changes elsewhere."""
    wording: str
    """A digest of its words without headings or markup, by which an outside passage finds it."""
    name: str
    """The name of the module that a compiler writes for it."""
    chunk: Chunk
    terms: tuple[str, ...]
    vector: Matrix


@dataclass(frozen=True, slots=True, eq=False)
class StoredModule:
    module: Module
    chunks: tuple[str, ...]
    """The keys of the chunks whose rules it holds, in the order that `Quote.chunk` counts."""
    author: str
    """A compiler's name, or `PERSON` for a module that someone wrote or edited."""
    claim_vectors: Matrix
    """One row for each of `module.claims`."""
    fingerprint: str = ""
    """A digest of the assignment that it was compiled from."""
    problem: str | None = None
    approved_by: str | None = None

    @property
    def is_built_in(self) -> bool:
        return self.author == BUILT_IN

    @property
    def is_stand_in(self) -> bool:
        """No rule was found in its passage, which it only puts to the person."""
        return self.is_built_in and self.problem is not None and bool(self.module.claims)

    @property
    def is_curated(self) -> bool:
        """A person vouches for it, so no compiler may replace it."""
        return self.author == PERSON or self.approved_by is not None


@dataclass(frozen=True, slots=True)
class RetiredModule:
    """An edited or approved module whose passage changed. It decides nothing until reviewed."""

    name: str
    text: str
    chunks: tuple[str, ...]
    passages: tuple[str, ...]
    """The text of those chunks as it was."""
    outcomes: tuple[str, ...]
    """The outcome of each of its claims."""
    author: str
    approved_by: str | None


@dataclass(frozen=True, eq=False)
class StoredDocument:
    document: Document
    chunks: tuple[StoredChunk, ...]
    modules: tuple[StoredModule, ...]
    retired: tuple[RetiredModule, ...] = ()
    location: str | None = None
    """The absolute path of the file that it was read from."""
    is_passage: bool = False
    """It came from an outside retriever, and is never searched."""
    in_force_from: date | None = None
    in_force_until: date | None = None
    revision: int = 0
    """The store's revision when this was saved; 0 for a document that never was."""

    @property
    def name(self) -> str:
        return self.document.name

    @cached_property
    def chunk_by_key(self) -> Mapping[str, StoredChunk]:
        return {stored.key: stored for stored in self.chunks}

    @cached_property
    def outdated(self) -> tuple[RetiredModule, ...]:
        """The retired modules whose passage is gone, as against edits that were only set aside."""
        texts = {stored.chunk.text for stored in self.chunks}
        return tuple(each for each in self.retired if not texts.issuperset(each.passages))

    @cached_property
    def module_by_name(self) -> Mapping[str, StoredModule]:
        return {stored.module.name: stored for stored in self.modules}

    @cached_property
    def modules_by_chunk(self) -> Mapping[str, tuple[StoredModule, ...]]:
        found: dict[str, tuple[StoredModule, ...]] = dict.fromkeys(self.chunk_by_key, ())
        for stored in self.modules:
            for key in stored.chunks:
                found[key] += (stored,)
        return found


@dataclass(frozen=True, slots=True)
class Scope:
    """Which documents a search may return."""

    today: date
    documents: frozenset[str] | None = None


@dataclass(frozen=True, slots=True)
class Match:
    """A chunk that a search found."""

    document: str
    chunk: str
    """Its key."""


@dataclass(frozen=True, slots=True)
class Summary:
    """One line of the list of documents."""

    name: str
    chunks: int
    claims: int
    approved: int
    """How many of its `modules` are."""
    modules: int
    to_review: int
    in_force_from: date | None
    in_force_until: date | None
