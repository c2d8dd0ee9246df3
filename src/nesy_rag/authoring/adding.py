"""Adding files: the documents first, then people's own modules."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from nesy_rag.authoring.compilers import compiling_with
from nesy_rag.authoring.editing import apply_edits
from nesy_rag.authoring.finding import MODULE_SUFFIX, files_in, name_of
from nesy_rag.authoring.links import broken_links
from nesy_rag.authoring.own_modules import Offered, read_module_file
from nesy_rag.authoring.report import Added, AddReport, Progress, WaitingError
from nesy_rag.authoring.revising import Compiling, revised, unsaved
from nesy_rag.authoring.updating import update
from nesy_rag.core.errors import DocumentError, LimitError, ModuleError
from nesy_rag.documents.model import Document
from nesy_rag.documents.reading import read_document
from nesy_rag.resources import Resources
from nesy_rag.store.records import StoredDocument, StoredModule


def add_paths(
    paths: Iterable[str | Path],
    compiling: Compiling,
    resources: Resources,
    report: AddReport,
    progress: Progress,
) -> None:
    """A file that is refused is reported, and the others are still added."""
    documents, module_files = sorted_files(paths, report)
    done = 0

    def add_one(file: Path) -> AddReport:
        def on_chunk(compiled: int, total: int) -> None:
            progress(file.name, done + compiled / total, len(documents))

        on_chunk(0, 1)
        its_report = AddReport()
        with reported(its_report):
            watched = replace(compiling, on_chunk=on_chunk)
            add_document(*document_in(file, resources), watched, resources, its_report)
        return its_report

    with ThreadPoolExecutor(compiling.documents_at_once) as pool:
        # A lone worker would only keep Ctrl-C from reaching the work.
        for its_report in (pool.map if compiling.documents_at_once > 1 else map)(
            add_one, documents
        ):
            report.extend(its_report)
            done += 1
    add_module_files(module_files, compiling, resources, report)


def sorted_files(paths: Iterable[str | Path], report: AddReport) -> tuple[list[Path], list[Path]]:
    """The documents, and the modules."""
    files = files_in(paths, report)
    return (
        [file for file in files if file.suffix.lower() != MODULE_SUFFIX],
        [file for file in files if file.suffix.lower() == MODULE_SUFFIX],
    )


@contextmanager
def reported(report: AddReport) -> Iterator[None]:
    try:
        yield
    except (DocumentError, LimitError, ModuleError) as error:
        report.errors.append(str(error))
    except WaitingError as error:
        report.waiting.append(str(error))


def document_in(file: Path, resources: Resources) -> tuple[Document, str]:
    """The document, and where it was read from."""
    document = read_document(file, name_of(file))
    location = os.path.realpath(file)
    if (printable := location.encode(errors="replace").decode()) != location:
        raise DocumentError(f"{printable}: its path is not valid text; rename it")
    # One file reached by two paths is one document, under the name that it came in with.
    name = next(iter(resources.store.read_from(location)), document.name)
    return replace(document, name=name), location


def add_unfiled(document: Document, resources: Resources, progress: Progress) -> AddReport:
    def on_chunk(compiled: int, total: int) -> None:
        progress(document.name, compiled / total, 1)

    report = AddReport()
    compiling = replace(compiling_with(resources), on_chunk=on_chunk)
    add_document(document, None, compiling, resources, report)
    return report


def add_document(
    document: Document,
    location: str | None,
    compiling: Compiling,
    resources: Resources,
    report: AddReport,
) -> None:
    compiled: tuple[StoredModule, ...] = ()

    def revise(earlier: StoredDocument) -> StoredDocument:
        nonlocal compiled
        new, compiled = revised(earlier, document, compiling, resources)
        if not new.chunks:
            raise DocumentError(f"{document.name}: it holds no text")
        return replace(new, location=location or earlier.location)

    earlier, new = update(resources.store, document.name, revise, new=unsaved(document.name))
    report.documents.append(
        Added(
            document=document.name,
            status="unchanged" if new is earlier else "updated" if earlier.revision else "added",
            chunks=len(new.chunks),
            compiled=len(compiled),
            claims=sum(len(stored.module.claims) for stored in new.modules),
        )
    )
    report.warnings += _warnings(earlier, new, compiled, resources)


def _warnings(
    earlier: StoredDocument,
    new: StoredDocument,
    compiled: Sequence[StoredModule],
    resources: Resources,
) -> Iterator[str]:
    troubled = defaultdict(list)
    for stored in compiled:
        if stored.problem:
            troubled[stored.problem].append(stored.module.name)
    for problem, names in troubled.items():
        where = (
            f"all {len(names)} chunks" if len(names) == len(new.chunks) > 1 else ", ".join(names)
        )
        yield f"{new.name} ({where}): {problem}"
    for retired in new.retired:
        if retired not in earlier.retired:
            yield (
                f"{new.name}: the passage behind {retired.name} has changed, so that module no "
                "longer decides. It is kept: see `nesy-rag rules review`"
            )
    for caller, claim in broken_links(new, resources.store):
        yield f"{new.name}: {caller} calls {claim}, which no longer exists"


def add_module_files(
    files: Sequence[Path], compiling: Compiling, resources: Resources, report: AddReport
) -> None:
    by_document: dict[str, list[Offered]] = defaultdict(list)
    for file in files:
        with reported(report):
            resources.store.refresh()
            offered = read_module_file(file, resources)
            by_document[offered.document].append(offered)
    for name, edits in by_document.items():
        with reported(report):
            apply_edits(name, edits, compiling, resources, report)
