"""Calls from one module to another module's claims."""

from collections.abc import Iterator

from nesy_rag.store.records import StoredDocument
from nesy_rag.store.store import Store


def broken_links(document: StoredDocument, store: Store) -> Iterator[tuple[str, str]]:
    """Each (caller, claim) where this version of the document calls a claim that is nowhere."""
    for stored in document.modules:
        for used in stored.module.uses:
            if not _exists(used, document, store):
                yield stored.module.name, used


def _exists(claim: str, document: StoredDocument, store: Store) -> bool:
    name = claim.partition(":")[0]
    owner = document if name in document.module_by_name else store.with_module(name)
    if owner is None or (owner is not document and owner.name == document.name):
        return False
    return any(each.id == claim for each in owner.module_by_name[name].module.claims)
