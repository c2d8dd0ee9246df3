"""The files that paths and folders stand for."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from nesy_rag.authoring.report import AddReport
from nesy_rag.documents.reading import SUFFIXES

MODULE_SUFFIX = ".pl"
# Hidden files, and the lock files that Word leaves beside an open document.
_NOT_DOCUMENTS = (".", "~$")


def name_of(path: str | Path) -> str:
    return Path(os.path.normpath(path)).as_posix()


def files_in(paths: Iterable[str | Path], report: AddReport) -> list[Path]:
    files: dict[str, Path] = {}
    for path in map(Path, paths):
        found = list(_walk(path, report)) if os.path.isdir(path) else [path]  # noqa: PTH112
        if not found:
            report.errors.append(f"{path}: the folder holds no documents or modules")
        for file in found:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def _walk(folder: Path, report: AddReport) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        report.errors.append(f"{error.filename}: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith(_NOT_DOCUMENTS))
        for name in sorted(name for name in names if not name.startswith(_NOT_DOCUMENTS)):
            path = Path(parent, name)
            if path.suffix.lower() in {*SUFFIXES, MODULE_SUFFIX}:
                yield path
            else:
                report.warnings.append(f"{path}: skipped, since no reader takes this kind of file")
