"""The documents and modules that a name stands for."""

from collections.abc import Iterator, Sequence

from nesy_rag.authoring.updating import stored_document
from nesy_rag.core.errors import NotFoundError
from nesy_rag.review.coverage import missed_by
from nesy_rag.store.records import StoredDocument, StoredModule
from nesy_rag.store.store import Store


def documents_named(names: Sequence[str], store: Store) -> Iterator[StoredDocument]:
    """With no names, every document and every compiled passage."""
    return (stored_document(store, name) for name in names or store.names())


def module_named(name: str, store: Store) -> tuple[StoredDocument, StoredModule]:
    if (document := store.with_module(name)) is None:
        raise NotFoundError(f"there is no module {name}; `nesy-rag rules show` lists them")
    return document, document.module_by_name[name]


def modules_named(
    names: Sequence[str], store: Store
) -> Iterator[tuple[StoredDocument, Sequence[StoredModule]]]:
    """A name is a module's, or a document's and then stands for its modules worth reading."""
    for name in names or store.names():
        if not store.load(name) and (document := store.with_module(name)):
            yield document, [document.module_by_name[name]]
        else:
            document = stored_document(store, name)
            yield document, [m for m in document.modules if _is_worth_reading(m, document)]


def _is_worth_reading(stored: StoredModule, document: StoredDocument) -> bool:
    """It holds rules, or perhaps should."""
    return bool(stored.module.claims or stored.is_curated or missed_by(stored, document))
