"""Edited or approved modules whose passage changed, beside the text that stands there now."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from nesy_rag.asking.shelf import Source
from nesy_rag.core.results import Citation, Frozen
from nesy_rag.store.records import RetiredModule, StoredChunk, StoredDocument

_LEAST_LIKENESS = 0.4


class ToReview(Frozen):
    module: str
    document: str
    author: str
    approved_by: str | None
    prolog: str
    old_text: str
    new_text: tuple[Citation, ...]
    """Empty where the passage is gone."""
    successors: tuple[str, ...]
    """The modules that decide for the new text."""


def to_review_in(document: StoredDocument) -> Iterator[ToReview]:
    source = Source(document.name, document)
    for retired in document.retired:
        keys = dict.fromkeys(chunk.key for chunk in _successors(retired, document))
        modules = (each.module.name for key in keys for each in document.modules_by_chunk[key])
        yield ToReview(
            module=retired.name,
            document=document.name,
            author=retired.author,
            approved_by=retired.approved_by,
            prolog=retired.text,
            old_text="\n\n".join(retired.passages),
            new_text=tuple(map(source.whole_chunk, keys)),
            successors=tuple(dict.fromkeys(modules)),
        )


def _successors(retired: RetiredModule, document: StoredDocument) -> Iterator[StoredChunk]:
    for passage in retired.passages:
        words = passage.split()
        likeness = {
            stored: SequenceMatcher(None, words, stored.chunk.text.split()).quick_ratio()
            + _LEAST_LIKENESS * (stored.name == retired.name)
            for stored in document.chunks
        }
        if likeness[best := max(likeness, key=likeness.__getitem__)] >= _LEAST_LIKENESS:
            yield best
