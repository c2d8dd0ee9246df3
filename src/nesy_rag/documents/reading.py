"""A file → a Document."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from stat import S_ISREG

from nesy_rag.core.errors import DocumentError, LimitError
from nesy_rag.core.limits import DOCUMENT_CHARACTERS, FILE_BYTES, refuse_above
from nesy_rag.documents.model import Document
from nesy_rag.documents.readers.plain import decoded
from nesy_rag.documents.readers.writing import document_of

_TEXT_SUFFIXES = frozenset({".md", ".markdown", ".mdx", ".txt", ".text"})
# Named, not imported, so that a format's library is loaded only for a file of that format.
_READERS = {".pdf": "pdf.reader", ".docx": "docx", ".html": "html", ".htm": "html"}
_WORD_PROCESSOR_SUFFIXES = frozenset({".doc", ".odt", ".pages", ".rtf"})

SUFFIXES = _TEXT_SUFFIXES.union(_READERS)
"""In lower case; a file's own may be in any."""


def read_document(path: Path, name: str) -> Document:
    with _named(name):
        status = path.stat()
        if not S_ISREG(status.st_mode):
            raise DocumentError("it is not a file")
        _refuse_unreadable(path.suffix.lower(), status.st_size)
        return _read(path.read_bytes(), path.suffix.lower(), name)


def read_bytes(data: bytes, name: str) -> Document:
    """The extension of `name` tells the format."""
    suffix = Path(name).suffix.lower()
    with _named(name):
        _refuse_unreadable(suffix, len(data))
        return _read(data, suffix, name)


@contextmanager
def _named(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DocumentError(f"cannot read {name}: {(error.strerror or '').lower()}") from error
    except (DocumentError, LimitError) as error:
        raise type(error)(f"cannot read {name}: {error}") from error


def _refuse_unreadable(suffix: str, size: int) -> None:
    if suffix in _WORD_PROCESSOR_SUFFIXES:
        raise DocumentError(f"the {suffix} format is not supported; save it as .docx or .pdf")
    if suffix not in SUFFIXES:
        raise DocumentError(f"its extension is not one of {', '.join(sorted(SUFFIXES))}")
    if not size:
        raise DocumentError("it is empty")
    refuse_above(FILE_BYTES, size, what="it", unit="bytes")


def _read(data: bytes, suffix: str, name: str) -> Document:
    if suffix in _TEXT_SUFFIXES:
        document = Document(name, decoded(data))
    else:
        reader = import_module(f"nesy_rag.documents.readers.{_READERS[suffix]}")
        document = document_of(name, reader.parts_of(data))
    if not document.text.strip():
        raise DocumentError("it is empty of text")
    refuse_above(DOCUMENT_CHARACTERS, len(document.text), what="it", unit="characters")
    return document
