"""An outside retriever's passages: compiled on first sight, and kept by their text."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from nesy_rag.authoring.curation import rechecked
from nesy_rag.authoring.revising import Compiling, revised, unsaved
from nesy_rag.core.digest import digest
from nesy_rag.documents.model import Document
from nesy_rag.resources import Resources
from nesy_rag.store.database import ConflictError
from nesy_rag.store.records import StoredChunk, StoredDocument, StoredModule


def compiled_passages(
    texts: Sequence[str], compiling: Compiling, resources: Resources
) -> list[StoredDocument]:
    store = resources.store
    by_text: dict[str, StoredDocument] = {}
    changed = []
    for text in dict.fromkeys(texts):
        name = f"passage_{digest(text)[:16]}"
        stored = store.load(name) or unsaved(name, is_passage=True)
        if not stored.revision or not all(
            m.is_curated or compiling.keeps(m) for m in stored.modules
        ):
            stored, _ = revised(stored, Document(name, text), compiling, resources)
            changed.append(stored)
        by_text[text] = stored
    if changed:
        # Whoever saved the same text first compiled it just as well.
        with suppress(ConflictError):
            by_text |= {saved.document.text: saved for saved in store.save(*changed)}
    wordings = {chunk.wording for stored in by_text.values() for chunk in stored.chunks}
    originals = [
        original
        for name in store.with_wording(wordings)
        if (original := store.load(name)) and any(map(_is_worth_borrowing, original.modules))
    ]
    return [_with_borrowed(by_text[text], originals, resources) for text in texts]


def _is_worth_borrowing(stored: StoredModule) -> bool:
    return stored.is_curated or not stored.is_built_in


def _with_borrowed(
    passage: StoredDocument, originals: Sequence[StoredDocument], resources: Resources
) -> StoredDocument:
    """Where a passage repeats a stored document, that document's better rules decide."""
    for original in originals:
        own = {key for stored in passage.modules if stored.is_curated for key in stored.chunks}
        borrowed = [m for m in _borrowed(passage, original, resources) if own.isdisjoint(m.chunks)]
        covered = {key for stored in borrowed for key in stored.chunks}
        rest = [stored for stored in passage.modules if covered.isdisjoint(stored.chunks)]
        passage = replace(passage, modules=(*borrowed, *rest))
    return passage


def _borrowed(
    passage: StoredDocument, original: StoredDocument, resources: Resources
) -> Iterator[StoredModule]:
    here = {
        twins[0].key: chunk.key
        for chunk in passage.chunks
        if len(twins := [other for other in original.chunks if _repeats(chunk, other)]) == 1
    }
    for stored in original.modules:
        if all(key in here for key in stored.chunks):
            keys = tuple(here[key] for key in stored.chunks)
            if module := rechecked(
                stored.module.text, keys, passage.chunk_by_key, resources.prolog
            ):
                yield replace(stored, module=module, chunks=keys)


def _repeats(chunk: StoredChunk, original: StoredChunk) -> bool:
    heading = chunk.chunk.headings[-1:]
    return chunk.wording == original.wording and heading in ((), original.chunk.headings[-1:])
