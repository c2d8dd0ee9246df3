"""Which documents and chunks a search may return."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, and_, or_, select

from nesy_rag.store.records import Scope
from nesy_rag.store.schema import chunks, documents

Ids: TypeAlias = NDArray[np.int64]


def within(scope: Scope) -> ColumnElement[bool]:
    named = [] if scope.documents is None else [documents.c.name.in_(scope.documents)]
    return and_(~documents.c.is_passage, _out_of_force(scope).is_not(True), *named)


def _out_of_force(scope: Scope) -> ColumnElement[bool]:
    return or_(documents.c.in_force_from > scope.today, documents.c.in_force_until < scope.today)


@dataclass(frozen=True, slots=True, eq=False)
class Allowed:
    """The chunks in a scope. Without named documents, it is shorter to list those outside it."""

    scope: Scope
    count: int
    listed: Ids

    def among(self, ids: Ids) -> NDArray[np.bool_]:
        return np.isin(ids, self.listed, invert=self.scope.documents is None)


def allowed_in(connection: Connection, scope: Scope, indexed_chunks: int) -> Allowed:
    is_open = scope.documents is None
    listed = and_(~documents.c.is_passage, _out_of_force(scope)) if is_open else within(scope)
    of_those = chunks.c.document_id.in_(select(documents.c.id).where(listed))
    ids = np.array(connection.scalars(select(chunks.c.id).where(of_those)).all(), dtype=np.int64)
    return Allowed(scope, indexed_chunks - len(ids) if is_open else len(ids), ids)
