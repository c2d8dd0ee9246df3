"""Chunks and modules with their terms and vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from nesy_rag.authoring.identity import keys_of, module_names, name_prefix, wording_of
from nesy_rag.core.errors import LimitError
from nesy_rag.documents.chunking import chunks_of
from nesy_rag.documents.model import Chunk, Document
from nesy_rag.models.interfaces import Embedder, Matrix
from nesy_rag.resources import Resources
from nesy_rag.retrieval.indexing import chunk_terms, chunk_text, claim_text
from nesy_rag.store.records import PERSON, StoredChunk, StoredDocument, StoredModule

NOT_EMBEDDED: Matrix = np.empty((0, 0), dtype=np.float32)


def indexed_chunks(
    document: Document, earlier: StoredDocument, resources: Resources
) -> tuple[StoredChunk, ...]:
    # A passage may keep its byte-order mark, which offsets count but Markdown must not see.
    text = document.text.removeprefix("\ufeff")
    mark = len(document.text) - len(text)
    try:
        chunks = [replace(chunk, start=chunk.start + mark) for chunk in chunks_of(text)]
    except LimitError as error:
        raise LimitError(f"{document.name}: {error}") from error
    wordings = [wording_of(chunk) for chunk in chunks]
    keys = keys_of(document.name, chunks, wordings)
    by_key = dict(zip(keys, chunks, strict=True))
    names = _names(document.name, by_key, earlier, resources)
    vectors = {(each.chunk.text, each.chunk.headings): each.vector for each in earlier.chunks}
    return tuple(
        StoredChunk(
            key=key,
            wording=wording,
            name=name,
            chunk=chunk,
            terms=chunk_terms(chunk, document.name),
            vector=vectors.get((chunk.text, chunk.headings), NOT_EMBEDDED),
        )
        for key, wording, name, chunk in zip(keys, wordings, names, chunks, strict=True)
    )


def with_vectors(chunks: Sequence[StoredChunk], embedder: Embedder) -> tuple[StoredChunk, ...]:
    """The chunks, with vectors for those that were `NOT_EMBEDDED`."""
    new = [stored for stored in chunks if not len(stored.vector)]
    texts = [chunk_text(stored.chunk) for stored in new]
    vectors = dict(zip(new, _embedded(texts, embedder), strict=True))
    return tuple(
        replace(stored, vector=vectors[stored]) if stored in vectors else stored
        for stored in chunks
    )


def _names(
    document: str, chunks: Mapping[str, Chunk], earlier: StoredDocument, resources: Resources
) -> list[str]:
    prefix = name_prefix(document)
    people_s = {
        stored.module.name
        for stored in earlier.modules
        if stored.author == PERSON and all(key in chunks for key in stored.chunks)
    }
    return module_names(
        prefix,
        chunks,
        earlier={stored.key: stored.name for stored in earlier.chunks},
        taken=resources.store.module_names(prefix, outside=document) | people_s,
    )


def with_claim_vectors(
    modules: Sequence[StoredModule], chunks: Mapping[str, StoredChunk], resources: Resources
) -> tuple[StoredModule, ...]:
    """The modules, with vectors for those that were `NOT_EMBEDDED`."""
    new = [stored for stored in modules if len(stored.claim_vectors) != len(stored.module.claims)]
    texts = [
        claim_text(claim, chunks[stored.chunks[0]].chunk, resources.claim_form)
        for stored in new
        for claim in stored.module.claims
    ]
    ends = list(accumulate(len(stored.module.claims) for stored in new))
    each = np.split(_embedded(texts, resources.claim_embedder), ends)
    vectors = dict(zip(new, each, strict=False))
    return tuple(
        replace(stored, claim_vectors=vectors[stored]) if stored in vectors else stored
        for stored in modules
    )


def _embedded(texts: Sequence[str], embedder: Embedder) -> Matrix:
    return embedder.embed_passages(texts) if texts else NOT_EMBEDDED
