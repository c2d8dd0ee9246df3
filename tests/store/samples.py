"""Stored documents that need neither Prolog nor a model."""

import zlib
from dataclasses import replace
from datetime import date

import numpy as np
from sqlalchemy import select

from nesy_rag.core.digest import digest
from nesy_rag.core.modules import Claim, Module
from nesy_rag.documents.model import Chunk, Document
from nesy_rag.store.records import Scope, StoredChunk, StoredDocument, StoredModule
from nesy_rag.store.schema import metadata

EVERYTHING = Scope(date(2026, 6, 1))


def vector_of(text, dimensions=48):
    vector = np.random.default_rng(zlib.crc32(text.encode())).normal(size=dimensions)
    return (vector / np.linalg.norm(vector)).astype(np.float32)


def document(name, *lines, vectors=None, **fields):
    """A chunk and a module for each line. A chunk's key is its line."""
    chunks, modules, start = [], [], 0
    for number, line in enumerate(lines):
        module = f"{name}_{digest(line)[:12]}"
        vector = vector_of(line) if vectors is None else vectors[number]
        chunk = Chunk(line, start, ("Title",))
        chunks.append(StoredChunk(line, digest(line), module, chunk, tuple(line.split()), vector))
        claim = Claim(module, "can", "grants", line, (), "can.")
        checked = Module(module, name, f"% {line}", (), (claim,), (), (), ())
        modules.append(StoredModule(checked, (line,), "built-in", vector[None]))
        start += len(line) + 1
    text = Document(name, "\n".join(lines))
    return StoredDocument(text, tuple(chunks), tuple(modules), **fields)


def revise(store, name, *lines):
    earlier = store.load(name)
    return store.save(replace(document(name, *lines), revision=earlier.revision), earlier=earlier)


def keys(matches):
    return [match.chunk for match in matches]


def rows_of(store):
    """Every row of every table."""
    with store.database.transaction() as connection:
        return {
            table.name: sorted(map(repr, connection.execute(select(table))))
            for table in metadata.sorted_tables
        }
