"""A file → a Document."""

from pathlib import Path

from nesy_rag.core.errors import DocumentError
from nesy_rag.documents.model import Document

SUFFIXES = frozenset({".md", ".markdown", ".txt"})


def read_document(path: Path, name: str) -> Document:
    try:
        return Document(name, path.read_bytes().decode("utf-8-sig"))
    except (OSError, UnicodeDecodeError) as error:
        raise DocumentError(f"{name}: {error}") from error
