"""Writing each module to a `.pl` file."""

import os
from collections.abc import Iterable
from pathlib import Path

from nesy_rag.authoring.module_files import file_text, parse_file, same_text
from nesy_rag.core.errors import DocumentError
from nesy_rag.store.records import StoredDocument, StoredModule


def export(documents: Iterable[StoredDocument], folder: Path, *, overwrite: bool) -> list[Path]:
    """Write every module, or none if that would overwrite an edit that the store lacks."""
    files = {
        folder / f"{stored.module.name}.pl": (stored, document)
        for document in documents
        for stored in document.modules
    }
    try:
        edited = [str(path) for path in files if not overwrite and _holds_edit(path, *files[path])]
        if edited:
            raise DocumentError(
                f"nothing was exported, since the store lacks the edits in {', '.join(edited)}. "
                "Add those files first, or pass --overwrite."
            )
        folder.mkdir(parents=True, exist_ok=True)
        for path, (stored, document) in files.items():
            path.write_text(file_text(stored, _source(document, folder)), "utf-8", newline="\n")
    except OSError as error:
        raise DocumentError(f"cannot write to {error.filename}: {error.strerror}") from error
    return list(files)


def _source(document: StoredDocument, folder: Path) -> str:
    if document.location is None:
        return document.name
    # Where the whole project was moved, the name still leads to the file.
    is_moved = not Path(document.location).exists() and Path(document.name).is_file()
    file = Path(document.name).resolve() if is_moved else document.location
    return Path(os.path.relpath(file, folder.resolve())).as_posix()


def _holds_edit(path: Path, stored: StoredModule, document: StoredDocument) -> bool:
    if not path.exists():
        return False
    file = parse_file(path.read_text("utf-8-sig", errors="replace"), document.name)
    known = [stored.module.text, *(retired.text for retired in document.retired)]
    return not file.is_untouched and not any(same_text(file.text, text) for text in known)
