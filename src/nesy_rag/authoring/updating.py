"""Changing one stored document while other writers may be doing the same."""

import os
from collections.abc import Callable
from dataclasses import fields

from nesy_rag.authoring.finding import name_of
from nesy_rag.core.errors import NotFoundError
from nesy_rag.store.database import ConflictError
from nesy_rag.store.records import StoredDocument
from nesy_rag.store.store import Store

_ATTEMPTS = 20


def stored_document(store: Store, name: str) -> StoredDocument:
    """The document of this name, or the one that was read from this path."""
    if stored := store.load(name) or store.load(name_of(name)):
        return stored
    for other in store.read_from(os.path.realpath(name)) if name.isprintable() else ():
        return stored_document(store, other)
    raise NotFoundError(f"{name} is not in the store; `nesy-rag list` shows what is")


def update(
    store: Store,
    name: str,
    change: Callable[[StoredDocument], StoredDocument],
    *,
    new: StoredDocument | None = None,
) -> tuple[StoredDocument, StoredDocument]:
    """The document before and after: one and the same object if nothing changed.

    `change` starts again from the other writer's version if one got there first. It starts from
    `new` where there is no such document.
    """
    for _ in range(_ATTEMPTS):
        store.refresh()
        earlier = (new and (store.load(name) or new)) or stored_document(store, name)
        later = change(earlier)
        if all(getattr(earlier, f.name) == getattr(later, f.name) for f in fields(earlier)):
            return earlier, earlier
        supersedes = earlier.revision and _wording(earlier) != _wording(later)
        try:
            return earlier, store.save(later, earlier=earlier if supersedes else None)[0]
        except ConflictError:
            continue
    raise ConflictError(f"{name}: other writers keep changing it; try again")


def _wording(stored: StoredDocument) -> tuple[str, ...]:
    return stored.document.text, *(each.module.text for each in stored.modules)
