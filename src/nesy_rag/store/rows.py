"""Records to rows, and back."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray
from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from nesy_rag.core.modules import Module
from nesy_rag.documents.model import Chunk, Document
from nesy_rag.models.interfaces import Matrix
from nesy_rag.store.records import RetiredModule, StoredChunk, StoredDocument, StoredModule

Row: TypeAlias = Mapping[Any, Any]

_MODULE = TypeAdapter(Module)
_RETIRED = TypeAdapter(tuple[RetiredModule, ...])


class DamageError(Exception):
    """A row is not what was written."""


def unpacked(packed: bytes, dtype: DTypeLike) -> NDArray[Any]:
    try:
        return np.frombuffer(packed, dtype=dtype)
    except (TypeError, ValueError) as error:
        raise DamageError("an index cannot be read") from error


def vector_from(packed: bytes | None) -> Matrix:
    return unpacked(packed or b"", "<f4")


def matrix_from(packed: Sequence[bytes]) -> Matrix:
    if len({len(each or b"") for each in packed}) != 1:
        raise DamageError("vectors are missing or cut short")
    return vector_from(b"".join(packed)).reshape(len(packed), -1)


def _packed(vectors: Matrix) -> bytes:
    return vectors.astype("<f4").tobytes()


def document_row(stored: StoredDocument, modules: Sequence[Row]) -> dict[str, Any]:
    return {
        "name": stored.name,
        "location": stored.location,
        "is_passage": stored.is_passage,
        "in_force_from": stored.in_force_from,
        "in_force_until": stored.in_force_until,
        "checksum": _checksum(stored.document.text, len(stored.chunks), modules),
        "page_starts": stored.document.page_starts,
        "to_review": len(stored.retired),
        "retired": _RETIRED.dump_json(stored.retired).decode(),
        "text": stored.document.text,
    }


def chunk_rows(document: StoredDocument, document_id: int) -> list[dict[str, Any]]:
    return [
        {
            "document_id": document_id,
            "key": stored.key,
            "wording": stored.wording,
            "name": stored.name,
            "start": stored.chunk.start,
            "length": len(stored.chunk.text),
            "headings": stored.chunk.headings,
            "terms": " ".join(stored.terms),
            "vector": _packed(stored.vector),
        }
        for stored in document.chunks
    ]


def module_rows(document: StoredDocument, document_id: int) -> list[dict[str, Any]]:
    return [
        {
            "document_id": document_id,
            "name": stored.module.name,
            "position": position,
            "chunks": stored.chunks,
            "author": stored.author,
            "fingerprint": stored.fingerprint,
            "problem": stored.problem,
            "approved_by": stored.approved_by,
            "claims": len(stored.module.claims),
            "checked": _MODULE.dump_json(stored.module).decode(),
            "claim_vectors": _packed(stored.claim_vectors),
        }
        for position, stored in enumerate(document.modules)
    ]


def fact_rows(document: StoredDocument, document_id: int) -> list[dict[str, Any]]:
    names = {fact.name for stored in document.modules for fact in stored.module.facts}
    return [{"name": name, "document_id": document_id} for name in sorted(names)]


def _checksum(text: str, chunks: int, modules: Sequence[Row]) -> int:
    """Over all that decides or is quoted: one flipped bit could move a threshold."""
    return zlib.crc32("".join([text, *(row["checked"] for row in modules)]).encode(), chunks)


def document_from(row: Row, chunks: Sequence[Row], modules: Sequence[Row]) -> StoredDocument:
    try:
        if row["checksum"] == _checksum(row["text"], len(chunks), modules):
            return _document_from(row, chunks, modules)
    except (AttributeError, TypeError, ValueError) as error:
        raise DamageError(f"{row['name']} cannot be read") from error
    raise DamageError(f"{row['name']} is not as it was saved")


def _document_from(row: Row, chunks: Sequence[Row], modules: Sequence[Row]) -> StoredDocument:
    return StoredDocument(
        document=Document(row["name"], row["text"], tuple(row["page_starts"])),
        chunks=tuple(_chunk_from(chunk, row["text"]) for chunk in chunks),
        modules=tuple(map(_module_from, modules)),
        retired=_RETIRED.validate_json(row["retired"]),
        location=row["location"],
        is_passage=row["is_passage"],
        in_force_from=row["in_force_from"],
        in_force_until=row["in_force_until"],
        revision=row["revision"],
    )


def version_text(stored: StoredDocument) -> str:
    """The document as JSON, without its vectors."""
    chunks = [each | {"vector": None} for each in chunk_rows(stored, 0)]
    modules = [each | {"claim_vectors": None} for each in module_rows(stored, 0)]
    undated = {"revision": 0, "in_force_from": None, "in_force_until": None}
    row = document_row(stored, modules) | undated
    return to_json([row, chunks, modules]).decode()


def version_from(text: str) -> StoredDocument:
    return document_from(*from_json(text))


def _chunk_from(row: Row, document_text: str) -> StoredChunk:
    start = row["start"]
    return StoredChunk(
        key=row["key"],
        wording=row["wording"],
        name=row["name"],
        chunk=Chunk(document_text[start : start + row["length"]], start, tuple(row["headings"])),
        terms=tuple(row["terms"].split()),
        vector=vector_from(row["vector"]),
    )


def _module_from(row: Row) -> StoredModule:
    vectors = vector_from(row["claim_vectors"])
    return StoredModule(
        module=_MODULE.validate_json(row["checked"]),
        chunks=tuple(row["chunks"]),
        author=row["author"],
        claim_vectors=vectors.reshape(row["claims"], len(vectors) // max(row["claims"], 1)),
        fingerprint=row["fingerprint"],
        problem=row["problem"],
        approved_by=row["approved_by"],
    )
