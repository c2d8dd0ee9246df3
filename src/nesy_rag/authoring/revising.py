"""A new version of a stored document, compiling only the chunks that changed."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from nesy_rag.authoring.curation import carried_over
from nesy_rag.authoring.freshness import fingerprint_of, is_fresh
from nesy_rag.authoring.indexing import (
    NOT_EMBEDDED,
    indexed_chunks,
    with_claim_vectors,
    with_vectors,
)
from nesy_rag.documents.model import Document
from nesy_rag.resources import Resources
from nesy_rag.store.records import StoredChunk, StoredDocument, StoredModule
from nesy_rag.synthesis.assignments import assign
from nesy_rag.synthesis.compiler import Assignment, Compiled


@dataclass(frozen=True, slots=True)
class Compiling:
    compile: Callable[[Sequence[Assignment]], Iterator[Compiled]]
    keeps: Callable[[StoredModule], bool]
    """Whether a draft whose chunk has not changed can stay."""
    documents_at_once: int = 1
    on_chunk: Callable[[int, int], None] = lambda _done, _total: None


def unsaved(name: str, *, is_passage: bool = False) -> StoredDocument:
    return StoredDocument(Document(name, ""), chunks=(), modules=(), is_passage=is_passage)


def revised(
    earlier: StoredDocument, document: Document, compiling: Compiling, resources: Resources
) -> tuple[StoredDocument, tuple[StoredModule, ...]]:
    """The new version, not yet saved, and the modules that had to be compiled for it."""
    chunks = earlier.chunks
    if document != earlier.document:
        chunks = indexed_chunks(document, earlier, resources)
    by_key = {stored.key: stored for stored in chunks}
    curated, retired = carried_over(earlier, by_key, resources.prolog)
    assignments = _assignments(document, chunks, curated, is_passage=earlier.is_passage)
    drafts, pending = _sorted_out(
        assignments, earlier, compiling, is_same_text=document == earlier.document
    )
    with ThreadPoolExecutor(1) as beside:
        # The embedder needs no interpreter lock, so it can use the core that compiling leaves idle.
        embedded = beside.submit(with_vectors, chunks, resources.chunk_embedder)
        compiled = _compiled(pending, compiling)

    place = {key: position for position, key in enumerate(by_key)}
    modules = sorted([*curated, *drafts, *compiled], key=lambda stored: place[stored.chunks[0]])
    new = replace(
        earlier,
        document=document,
        chunks=embedded.result(),
        modules=with_claim_vectors(modules, by_key, resources),
        retired=tuple(retired),
    )
    return new, compiled


def _assignments(
    document: Document,
    chunks: Sequence[StoredChunk],
    curated: Sequence[StoredModule],
    *,
    is_passage: bool,
) -> dict[str, Assignment]:
    """By key, for each chunk that no curated module covers."""
    covered = {key for stored in curated for key in stored.chunks}
    replaced = {stored.name for stored in chunks if stored.key in covered}
    offered = {claim.id for stored in curated for claim in stored.module.claims}

    def linked(assignment: Assignment) -> Assignment:
        uses = tuple(
            used
            for used in assignment.uses
            if used.module not in replaced or f"{used.module}:{used.claim}" in offered
        )
        return replace(assignment, uses=uses, is_retrieved=is_passage and len(chunks) == 1)

    assignments = assign(document.name, [c.chunk for c in chunks], [c.name for c in chunks])
    return {
        stored.key: linked(assignment)
        for stored, assignment in zip(chunks, assignments, strict=True)
        if stored.key not in covered
    }


def _sorted_out(
    assignments: dict[str, Assignment],
    earlier: StoredDocument,
    compiling: Compiling,
    *,
    is_same_text: bool,
) -> tuple[list[StoredModule], dict[str, Assignment]]:
    """The drafts that can stay, and the assignments that are left."""
    drafts = []
    pending = {}
    for key, assignment in assignments.items():
        draft = earlier.module_by_name.get(assignment.module)
        is_unchanged = (
            draft
            and draft.chunks == (key,)
            and is_fresh(draft, assignment, is_same_text=is_same_text)
        )
        if draft and is_unchanged and compiling.keeps(draft):
            drafts.append(draft)
        else:
            pending[key] = assignment
    return drafts, pending


def _compiled(pending: dict[str, Assignment], compiling: Compiling) -> tuple[StoredModule, ...]:
    keys = {assignment.module: key for key, assignment in pending.items()}
    compiled = []
    for result in compiling.compile(list(pending.values())) if pending else ():
        compiled.append(
            StoredModule(
                module=result.module,
                chunks=(keys[result.assignment.module],),
                author=result.author,
                claim_vectors=NOT_EMBEDDED,
                fingerprint=fingerprint_of(result.assignment, result.author),
                problem=result.problem,
            )
        )
        compiling.on_chunk(len(compiled), len(pending))
    return tuple(compiled)
