"""Taking in modules that a person wrote or edited."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from nesy_rag.authoring.indexing import NOT_EMBEDDED
from nesy_rag.authoring.module_files import IN_THE_STORE, parse_file, same_text
from nesy_rag.core import limits
from nesy_rag.core.diagnostics import Diagnostic
from nesy_rag.core.errors import DocumentError, ModuleError
from nesy_rag.core.modules import Module, Quote
from nesy_rag.prolog.checker import check, header
from nesy_rag.resources import Resources
from nesy_rag.store.records import PERSON, StoredDocument, StoredModule
from nesy_rag.store.store import Store


@dataclass(frozen=True, slots=True)
class Offered:
    """The text of a module, not yet checked."""

    file: str
    text: str
    name: str
    document: str
    is_file: bool = True

    def refusal(self, near: str, message: str) -> ModuleError:
        """An error at the first line that holds `near`."""
        line = self.text.count("\n", 0, max(self.text.find(near), 0)) + 1
        return ModuleError([Diagnostic("error", self.file, line, message)])


def read_module_file(path: Path, resources: Resources) -> Offered:
    try:
        size = path.stat().st_size
        limits.refuse_above(limits.FILE_BYTES, size, what=str(path), unit="bytes")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise DocumentError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise DocumentError(f"{path}: it is not UTF-8 text; save it as UTF-8") from error
    name, source = header(resources.prolog, text, file=str(path))
    document = _document_at(source, path, name, resources.store)
    offered = Offered(str(path), text, name, document or source)
    if document is None:
        raise offered.refusal(
            "source(", f"{source} (relative to this file) is not in the store; add it as well"
        )
    return offered


def _document_at(source: str, file: Path, module: str, store: Store) -> str | None:
    if names := store.read_from(os.path.realpath(file.parent / source)):
        return names[0]
    # The document has no file, or a folder was moved since the module was exported.
    owner = store.with_module(module)
    if owner and PurePosixPath(owner.name).name == PurePosixPath(source).name:
        return owner.name
    return source if store.load(source) else None


def accepted(
    offered: Offered, document: StoredDocument, resources: Resources
) -> StoredModule | str | None:
    """The checked module; or None where it is no edit; or else why it is passed over."""
    file = parse_file(offered.text, document.name)
    current = document.module_by_name.get(offered.name)
    if current and same_text(current.module.text, file.text):
        return None
    # An untouched export of an edit is still a person's work, which a new store lacks.
    if file.is_untouched and (file.was_compiled or (current and current.author == PERSON)):
        if current and current.author == PERSON:
            return (
                f"{offered.file} is as it was exported, so the edit in the store stays. "
                f"To drop that edit: nesy-rag rules reset {offered.name}"
            )
        return None
    if any(same_text(retired.text, file.text) for retired in document.outdated):
        return f"{offered.file} was written for a passage that has changed, and waits for review"
    is_only_copy = offered.is_file and current and current.fingerprint == IN_THE_STORE
    if current and is_only_copy and not file.began_as(current):
        raise offered.refusal(
            "module(",
            f"this would undo an edit that was made in the store. Export that and change it, or "
            f"set it aside: nesy-rag rules reset {offered.name}",
        )

    keys = list(current.chunks) if current else []
    if not (file.was_compiled and current):
        keys += [key for key in document.chunk_by_key if key not in keys]
    module, cited = _checked(offered, keys, document, resources)
    if not cited and not current:
        raise offered.refusal("module(", "the module cites nothing, so it has no passage")
    stored = StoredModule(
        module=replace(module, text=file.text, source=document.name),
        chunks=cited or tuple(keys[:1]),
        author=PERSON,
        claim_vectors=NOT_EMBEDDED,
        fingerprint="" if offered.is_file else IN_THE_STORE,
    )
    _refuse_taken_name(offered, stored, document, resources.store)
    return stored


def _checked(
    offered: Offered, keys: Sequence[str], document: StoredDocument, resources: Resources
) -> tuple[Module, tuple[str, ...]]:
    """The module and the keys of the chunks that it cites, which its quotes then count in."""
    texts = [document.chunk_by_key[key].chunk.text for key in keys]
    module = check(resources.prolog, offered.text, file=offered.file, chunks=texts)
    cited = sorted({quote.chunk for quote in module.quotes})

    def counted(quotes: tuple[Quote, ...]) -> tuple[Quote, ...]:
        return tuple(replace(quote, chunk=cited.index(quote.chunk)) for quote in quotes)

    module = replace(
        module,
        quotes=counted(module.quotes),
        facts=tuple(replace(fact, quotes=counted(fact.quotes)) for fact in module.facts),
        claims=tuple(replace(claim, quotes=counted(claim.quotes)) for claim in module.claims),
    )
    return module, tuple(keys[index] for index in cited)


def _refuse_taken_name(
    offered: Offered, stored: StoredModule, document: StoredDocument, store: Store
) -> None:
    elsewhere = offered.name in store.module_names(offered.name, outside=document.name)
    if elsewhere or any(
        chunk.name == offered.name and chunk.key not in stored.chunks for chunk in document.chunks
    ):
        owner = "another document" if elsewhere else "another passage of this document"
        raise offered.refusal("module(", f"the name {offered.name} belongs to {owner}")


def with_modules(document: StoredDocument, own: Sequence[StoredModule]) -> StoredDocument:
    """The document with these in place of their earlier selves and of their chunks' drafts."""
    names = {stored.module.name for stored in own}
    covered = {key for stored in own for key in stored.chunks}
    others = (
        stored
        for stored in document.modules
        if stored.module.name not in names
        and (stored.author == PERSON or covered.isdisjoint(stored.chunks))
    )
    return replace(document, modules=(*others, *own))
