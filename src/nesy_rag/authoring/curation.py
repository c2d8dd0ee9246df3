"""Carrying people's edits and approvals over to a new version of a document."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from nesy_rag.authoring.indexing import NOT_EMBEDDED
from nesy_rag.core.errors import ModuleError
from nesy_rag.core.modules import Module
from nesy_rag.prolog.checker import check
from nesy_rag.prolog.engine import Prolog
from nesy_rag.store.records import RetiredModule, StoredChunk, StoredDocument, StoredModule


def carried_over(
    earlier: StoredDocument, chunks: Mapping[str, StoredChunk], prolog: Prolog
) -> tuple[list[StoredModule], list[RetiredModule]]:
    """The curated modules whose passages still stand, and those that wait for review."""
    kept: list[StoredModule] = []
    retired: list[RetiredModule] = []
    for stored in (each for each in earlier.modules if each.is_curated):
        as_it_was = retirement_of(stored, earlier)
        if _passages(stored.chunks, chunks) == as_it_was.passages:
            kept.append(stored)
        elif module := rechecked(stored.module.text, stored.chunks, chunks, prolog):
            kept.append(replace(stored, module=module))
        else:
            retired.append(as_it_was)
    for waiting in earlier.retired:
        if revived := _revived(waiting, earlier, kept, chunks, prolog):
            kept.append(revived)
        else:
            retired.append(waiting)
    return kept, retired


def retirement_of(stored: StoredModule, document: StoredDocument) -> RetiredModule:
    return RetiredModule(
        name=stored.module.name,
        text=stored.module.text,
        chunks=stored.chunks,
        passages=_passages(stored.chunks, document.chunk_by_key),
        outcomes=tuple(claim.outcome for claim in stored.module.claims),
        author=stored.author,
        approved_by=stored.approved_by,
    )


def rechecked(
    text: str, keys: Sequence[str], chunks: Mapping[str, StoredChunk], prolog: Prolog
) -> Module | None:
    """The module with its quotes found anew, where the same words have other markup."""
    passages = _passages(keys, chunks)
    if len(passages) < len(keys):
        return None
    try:
        return check(prolog, text, file="", chunks=passages)
    except ModuleError:
        return None


def _revived(
    waiting: RetiredModule,
    earlier: StoredDocument,
    kept: Sequence[StoredModule],
    chunks: Mapping[str, StoredChunk],
    prolog: Prolog,
) -> StoredModule | None:
    """A retired module decides again when this version puts its passage back."""
    if all(key in earlier.chunk_by_key for key in waiting.chunks):
        return None
    name_is_taken = any(
        c.name == waiting.name and c.key not in waiting.chunks for c in chunks.values()
    )
    if name_is_taken or any(
        other.module.name == waiting.name or set(other.chunks) & set(waiting.chunks)
        for other in kept
    ):
        return None
    if module := rechecked(waiting.text, waiting.chunks, chunks, prolog):
        return StoredModule(
            module, waiting.chunks, waiting.author, NOT_EMBEDDED, approved_by=waiting.approved_by
        )
    return None


def _passages(keys: Sequence[str], chunks: Mapping[str, StoredChunk]) -> tuple[str, ...]:
    return tuple(chunks[key].chunk.text for key in keys if key in chunks)
