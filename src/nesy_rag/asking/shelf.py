"""The modules that a question can reach, each with the text that it cites."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import JsonValue

from nesy_rag.core.errors import CaseError
from nesy_rag.core.modules import Quote
from nesy_rag.core.results import Citation
from nesy_rag.store.records import StoredDocument, StoredModule
from nesy_rag.store.store import Store


@dataclass(frozen=True, slots=True)
class Source:
    """A document or a passage, under the name that citations give it."""

    name: str
    stored: StoredDocument
    metadata: dict[str, JsonValue] | None = None

    def citation(self, start: int, end: int) -> Citation:
        document = self.stored.document
        return Citation(
            document=self.name,
            quote=document.text[start:end],
            start=start,
            end=end,
            page=document.page_at(start),
            metadata=self.metadata,
        )

    def whole_chunk(self, key: str) -> Citation:
        chunk = self.stored.chunk_by_key[key].chunk
        return self.citation(chunk.start, chunk.start + len(chunk.text))


@dataclass(frozen=True, slots=True)
class Shelved:
    stored: StoredModule
    source: Source
    document: str
    """The same for all the passages of one document."""

    def cite(self, quote: Quote) -> Citation:
        start = self.source.stored.chunk_by_key[self.stored.chunks[quote.chunk]].chunk.start
        return self.source.citation(start + quote.start, start + quote.end)


@dataclass(frozen=True)
class Shelf:
    store: Store
    passages: Sequence[StoredDocument] | None = None
    """An outside retriever's passages as documents, where the case brought some."""
    parts: Mapping[str, Source] = field(default_factory=dict)
    """The passage that each of their chunks belongs to, by key."""

    def source_of(self, document: StoredDocument, chunk: str) -> Source:
        return self.parts.get(chunk) or Source(document.name, document)

    def modules_for(
        self, claims: Iterable[str], documents: Iterable[StoredDocument]
    ) -> dict[str, Shelved]:
        """The modules of these claims and of all that they call, through any number of hops.

        They come from the documents in hand where they can, so that no proof mixes two versions.
        """
        in_hand = list(dict.fromkeys([*documents, *(self.passages or ())]))
        homes = {name: each for each in reversed(in_hand) for name in each.module_by_name}
        found: dict[str, Shelved] = {}
        wanted = list(claims)
        for claim in wanted:
            name = claim.partition(":")[0]
            if name not in homes and (stored_in := self.store.with_module(name)):
                homes = dict.fromkeys(stored_in.module_by_name, stored_in) | homes
            if name not in homes:
                raise CaseError(f"there is no module {name}, so {claim} cannot run")
            stored = homes[name].module_by_name[name]
            if all(each.id != claim for each in stored.module.claims):
                raise CaseError(f"there is no claim {claim}")
            if name not in found:
                source = self.source_of(homes[name], stored.chunks[0])
                found[name] = Shelved(stored, source, homes[name].name)
                wanted += stored.module.uses
        return found
