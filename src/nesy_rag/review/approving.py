"""An owner's decisions on modules and documents."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from nesy_rag.authoring.compilers import compiling_with
from nesy_rag.authoring.curation import retirement_of
from nesy_rag.authoring.revising import revised
from nesy_rag.authoring.updating import stored_document, update
from nesy_rag.core.errors import DocumentError, NotFoundError
from nesy_rag.resources import Resources
from nesy_rag.review.selecting import module_named, modules_named
from nesy_rag.store.records import PERSON, StoredDocument, StoredModule
from nesy_rag.store.store import Store


def set_approval(names: Sequence[str], by: str | None, store: Store) -> list[str]:
    """Approve modules, or with no approver make them drafts again. Returns those that changed."""
    changed: list[str] = []
    for document, modules in list(modules_named(names, store)) if names else ():
        wanted = [stored for stored in modules if bool(stored.approved_by) != bool(by)]
        update(store, document.name, partial(_approved, wanted=wanted, by=by))
        changed += [stored.module.name for stored in wanted]
    return changed


def _approved(
    document: StoredDocument, wanted: Sequence[StoredModule], by: str | None
) -> StoredDocument:
    seen = {stored.module.name: stored.module.text for stored in wanted}
    for name, text in seen.items():
        if name not in document.module_by_name or document.module_by_name[name].module.text != text:
            raise DocumentError(f"{name} changed just now; read it again first")
    return replace(
        document,
        modules=tuple(
            replace(stored, approved_by=by) if stored.module.name in seen else stored
            for stored in document.modules
        ),
        # An approval of the new rule supersedes that of the old. An edit stays until dismissed.
        retired=tuple(
            each
            for each in document.retired
            if not (by and each.name in seen and each.author != PERSON)
        ),
    )


def reset(name: str, resources: Resources) -> None:
    """Compile a module's passage anew. An edit that this drops is kept for review."""

    def without(document: StoredDocument) -> StoredDocument:
        _, stored = module_named(name, resources.store)
        kept = (retirement_of(stored, document),) if stored.author == PERSON else ()
        bare = replace(
            document,
            modules=tuple(each for each in document.modules if each.module.name != name),
            retired=(*document.retired, *kept),
        )
        return revised(bare, document.document, compiling_with(resources), resources)[0]

    update(resources.store, module_named(name, resources.store)[0].name, without)


def dismiss(name: str, store: Store) -> None:
    """Delete for good the modules of this name that wait for review."""

    def without(document: StoredDocument) -> StoredDocument:
        return replace(document, retired=tuple(r for r in document.retired if r.name != name))

    waiting = (stored_document(store, each.name) for each in store.summaries() if each.to_review)
    owners = [document for document in waiting if any(r.name == name for r in document.retired)]
    if not owners:
        raise NotFoundError(f"no module {name} waits for review")
    for document in owners:
        update(store, document.name, without)


def set_in_force(name: str, first: date | None, last: date | None, store: Store) -> None:
    if first and last and first > last:
        raise DocumentError(
            f"{name} cannot be in force from {first} until {last}, which is earlier"
        )
    update(store, name, lambda now: replace(now, in_force_from=first, in_force_until=last))
