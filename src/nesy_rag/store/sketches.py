"""SQLite's approximate index: one bit for the sign of each dimension of each vector.

100,000 vectors take 150 MB to read and to scan. Their sketches take 5 MB.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Column, Connection, ForeignKey, LargeBinary, MetaData, Table, func, select

from nesy_rag.models.interfaces import Matrix
from nesy_rag.store.database import Neighbours
from nesy_rag.store.ranking import smallest
from nesy_rag.store.schema import chunks
from nesy_rag.store.scopes import Allowed, Ids

_KEPT_BY_SIGNS = 1_500
_SHORTLIST = 200

sketches = Table(
    "sketches",
    MetaData(),
    Column("id", ForeignKey(chunks.c.id, ondelete="CASCADE"), primary_key=True),
    Column("bits", LargeBinary, nullable=False),
)
# One row for all, since Python takes far longer over a row than SQLite does.
_ALL_IDS = func.coalesce(func.group_concat(sketches.c.id), "")
_ALL_BITS = func.group_concat(func.hex(sketches.c.bits), "")


def add_sketches(connection: Connection, ids: Sequence[int], vectors: Matrix) -> None:
    sketched = zip(ids, _sketched(vectors), strict=True)
    connection.execute(sketches.insert(), [{"id": i, "bits": b.tobytes()} for i, b in sketched])


@dataclass(frozen=True, slots=True, eq=False)
class Sketches(Neighbours):
    ids: Ids
    words: NDArray[np.uint64]
    """A column for each chunk, so that each word of all the sketches lies together."""

    def near(self, connection: Connection, vector: Matrix, allowed: Allowed) -> list[int]:
        """First by how many signs differ, then by the query's own values against the signs."""
        differing = np.zeros(len(self.ids), dtype=np.int16)
        for word, wanted in zip(self.words, _sketched(vector[None])[0], strict=True):
            differing += np.bitwise_count(word ^ wanted)
        if allowed.count < len(self.ids):
            differing[~allowed.among(self.ids)] = len(vector) + 1
        close = smallest(differing, min(_KEPT_BY_SIGNS, allowed.count))
        packed = np.ascontiguousarray(self.words[:, close].T).view(np.uint8)
        signs = np.unpackbits(packed, axis=1, count=len(vector)).astype(np.float32)
        closest = close[smallest(-np.einsum("ij,j", signs, vector), _SHORTLIST)]
        return [int(each) for each in self.ids[closest]]


def sketches_now(connection: Connection, count: int, earlier: Sketches | None) -> Sketches:
    """Reads only the sketches that are new since `earlier`. The store holds `count` in all."""
    newer = sketches.c.id > (int(earlier.ids.max()) if earlier else 0)
    listed, bits = connection.execute(select(_ALL_IDS, _ALL_BITS).where(newer)).one()
    parts = [earlier] if earlier else []
    if listed:
        ids = _ids(listed)
        words = np.frombuffer(bytes.fromhex(bits), dtype=np.uint64).reshape(len(ids), -1)
        parts.append(Sketches(ids, words.T))
    ids = np.concatenate([part.ids for part in parts])
    words = np.concatenate([part.words for part in parts], axis=1)
    if len(ids) > count:
        remain = np.isin(ids, _ids(connection.execute(select(_ALL_IDS)).scalar_one()))
        ids, words = ids[remain], words[:, remain]
    return Sketches(ids, np.ascontiguousarray(words))


def _ids(listed: str) -> Ids:
    return np.fromstring(listed, dtype=np.int64, sep=",")


def _sketched(vectors: Matrix) -> NDArray[np.uint64]:
    signs = np.pad(vectors > 0, ((0, 0), (0, -vectors.shape[1] % 64)))
    return np.packbits(signs, axis=1).view(np.uint64)
