"""BM25 over the chunks' terms, with the same scores on every database.

PostgreSQL's own ranking ignores how rare a term is, and both it and SQLite's visit every matching
row, which takes too long for a common word. Here a row packs one term's entries for a whole block
of chunks, and NumPy scores them.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import log
from struct import Struct

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, bindparam, select

from nesy_rag.store.rows import unpacked
from nesy_rag.store.schema import postings

_CHUNKS_IN_A_BLOCK = 8192
_ENTRY = np.dtype([("offset", "<u2"), ("count", "u1"), ("length", "<u2")])
_PACK_ENTRY = Struct("<HBH").pack
_LONGEST_TERM = 100
_TERMS_A_QUERY = 5_000
_SATURATION = 1.2
_LENGTH_WEIGHT = 0.75

_OF_TERMS = postings.select().where(postings.c.term.in_(bindparam("terms", expanding=True)))
_IN_BLOCK = select(postings.c.term, postings.c.entries).where(
    postings.c.block == bindparam("block"), postings.c.term.in_(bindparam("terms", expanding=True))
)
_ONE_ROW = (postings.c.term == bindparam("its_term"), postings.c.block == bindparam("its_block"))
_UPDATE = postings.update().where(*_ONE_ROW)
_DELETE = postings.delete().where(*_ONE_ROW)


@dataclass(frozen=True, slots=True, eq=False)
class Scores:
    """What one term adds to the score of each chunk that holds it."""

    ids: NDArray[np.int64]
    scores: NDArray[np.float64]


def scores_of(
    connection: Connection, terms: Collection[str], chunks: int, mean_length: float
) -> dict[str, Scores]:
    blocks = defaultdict(list)
    for term, block, packed in connection.execute(_OF_TERMS, {"terms": [*map(_key, terms)]}).all():
        blocks[term].append((block, packed))
    return {term: _scores(blocks[_key(term)], chunks, mean_length) for term in terms}


def _scores(blocks: Sequence[tuple[int, bytes]], chunks: int, mean_length: float) -> Scores:
    entries = unpacked(b"".join(packed for _, packed in blocks), _ENTRY)
    firsts = np.array([block * _CHUNKS_IN_A_BLOCK for block, _ in blocks], dtype=np.int64)
    ids = firsts.repeat([len(packed) // _ENTRY.itemsize for _, packed in blocks])
    rarity = max(log((chunks - len(entries) + 0.5) / (len(entries) + 0.5)), 1e-6)
    count = entries["count"].astype(np.float64)
    damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT / mean_length * entries["length"])
    return Scores(ids + entries["offset"], rarity * (_SATURATION + 1) * count / (count + damping))


def reindex(
    connection: Connection, added: Mapping[int, Sequence[str]], removed: Mapping[int, Sequence[str]]
) -> None:
    """Both map a chunk's id to its terms."""
    new: dict[int, dict[str, bytearray]] = defaultdict(lambda: defaultdict(bytearray))
    gone: dict[int, list[int]] = defaultdict(list)
    for chunk, terms in added.items():
        block, offset = divmod(chunk, _CHUNKS_IN_A_BLOCK)
        for term, count in Counter(map(_key, terms)).items():
            new[block][term] += _PACK_ENTRY(offset, min(count, 0xFF), min(len(terms), 0xFFFF))
    for chunk, terms in removed.items():
        block, offset = divmod(chunk, _CHUNKS_IN_A_BLOCK)
        gone[block].append(offset)
        for term in terms:
            new[block].setdefault(_key(term), bytearray())
    for block, entries in new.items():
        _rewrite(connection, block, entries, gone[block])


def _rewrite(
    connection: Connection, block: int, new: Mapping[str, bytearray], gone: Sequence[int]
) -> None:
    terms = list(new)
    stays = np.ones(_CHUNKS_IN_A_BLOCK, dtype=bool)
    stays[list(gone)] = False
    old: dict[str, bytes] = {}
    for at in range(0, len(terms), _TERMS_A_QUERY):
        some = {"block": block, "terms": terms[at : at + _TERMS_A_QUERY]}
        for term, packed in connection.execute(_IN_BLOCK, some).all():
            entries = unpacked(packed, _ENTRY)
            old[term] = entries[stays[entries["offset"]]].tobytes() if gone else packed
    inserts, updates, deletes = [], [], []
    for term in terms:
        packed = old.get(term, b"") + new[term]
        if term not in old:
            inserts.append({"term": term, "block": block, "entries": packed})
        elif packed:
            updates.append({"its_term": term, "its_block": block, "entries": packed})
        else:
            deletes.append({"its_term": term, "its_block": block})
    for statement, rows in ((postings.insert(), inserts), (_UPDATE, updates), (_DELETE, deletes)):
        if rows:
            connection.execute(statement, rows)


def _key(term: str) -> str:
    return term[:_LONGEST_TERM]
