"""A case's passages, gathered into the documents that they are parts of."""

from collections import defaultdict
from collections.abc import Sequence

from nesy_rag.asking.case import Passage
from nesy_rag.asking.shelf import Shelf, Source
from nesy_rag.documents.model import Document
from nesy_rag.store.records import StoredDocument
from nesy_rag.store.store import Store


def shelf_of(
    passages: Sequence[Passage], compiled: Sequence[StoredDocument], store: Store
) -> Shelf:
    """A text that comes twice is cited under its first id."""
    sources: dict[str, Source] = {}
    groups: dict[str | int, list[Source]] = defaultdict(list)
    for position, (passage, stored) in enumerate(zip(passages, compiled, strict=True)):
        source = sources.setdefault(stored.name, Source(passage.id, stored, passage.metadata))
        group = groups[position if passage.document is None else passage.document]
        if all(other is not source for other in group):
            group.append(source)
    distinct = {tuple(map(id, group)): (key, group) for key, group in groups.items()}
    return Shelf(
        store,
        passages=[_document(key, group) for key, group in distinct.values()],
        parts={chunk.key: each for each in sources.values() for chunk in each.stored.chunks},
    )


def _document(name: str | int, parts: Sequence[Source]) -> StoredDocument:
    if isinstance(name, int):
        return parts[0].stored
    ruling = [part for part in parts if not any(m.is_stand_in for m in part.stored.modules)]
    parts = ruling or parts
    return StoredDocument(
        Document(name, text=""),
        chunks=tuple(chunk for part in parts for chunk in part.stored.chunks),
        modules=tuple(module for part in parts for module in part.stored.modules),
        is_passage=True,
    )
