"""Calls from one module to another module's claims."""

from collections import defaultdict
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


def split_outcomes(before: StoredDocument, after: StoredDocument) -> Iterator[str]:
    """Rewording an outcome in one module parts it from its conditions in the others."""
    was, now = _outcomes(before), _outcomes(after)
    reworded = [outcome for outcome in now if outcome not in was]
    for outcome, modules in was.items():
        stayed = now.get(outcome, [])
        left = [name for name in modules if name not in stayed]
        if reworded and left and set(stayed) & set(modules):
            yield (
                f"{', '.join(left)} no longer speaks of “{outcome}”, but {', '.join(stayed)} still "
                "does. Rules are weighed together only where they word their outcome alike."
            )


def _outcomes(document: StoredDocument) -> dict[str, list[str]]:
    """The modules that speak of each outcome."""
    modules = defaultdict(list)
    for stored in document.modules:
        for outcome in dict.fromkeys(claim.outcome.casefold() for claim in stored.module.claims):
            modules[outcome].append(stored.module.name)
    return modules
