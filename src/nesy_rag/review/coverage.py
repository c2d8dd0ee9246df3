"""What became of each sentence of a document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias, get_args

from nesy_rag.core.results import Frozen
from nesy_rag.documents.blocks import blocks_of
from nesy_rag.documents.model import Block, ItemList, Paragraph, Prose, Table
from nesy_rag.documents.sentences import sentences_of
from nesy_rag.language.cues import any_of, cue_file
from nesy_rag.store.records import StoredChunk, StoredDocument, StoredModule

# Most doubtful first.
Fate: TypeAlias = Literal["missed", "question", "rule", "none"]


class CoveredSentence(Frozen):
    text: str
    start: int
    end: int
    fate: Fate
    """`missed` looks like a rule, but none cites it. `question` is asked in its own words."""
    module: str


class Coverage(Frozen):
    document: str
    sentences: tuple[CoveredSentence, ...]
    """Most doubtful first."""
    counts: dict[Fate, int]
    warnings: tuple[str, ...]

    @property
    def doubts(self) -> int:
        return self.counts["missed"] + self.counts["question"] + len(self.warnings)


@dataclass(frozen=True, slots=True)
class _Cited:
    start: int
    end: int
    module: str
    is_verbatim: bool


def coverage_of(document: StoredDocument) -> Coverage:
    sentences = [each for chunk in document.chunks for each in _covered(chunk, document)]
    fates = get_args(Fate)
    return Coverage(
        document=document.name,
        sentences=tuple(sorted(sentences, key=lambda sentence: fates.index(sentence.fate))),
        counts={fate: sum(each.fate == fate for each in sentences) for fate in fates},
        warnings=tuple(
            f"{stored.module.name}: {warning}"
            for stored in document.modules
            for warning in warnings_of(stored)
        ),
    )


def missed_by(stored: StoredModule, document: StoredDocument) -> tuple[str, ...]:
    chunks = (document.chunk_by_key[key] for key in stored.chunks)
    sentences = (sentence for chunk in chunks for sentence in _covered(chunk, document))
    return tuple(sentence.text for sentence in sentences if sentence.fate == "missed")


def warnings_of(stored: StoredModule) -> tuple[str, ...]:
    """A rule with no conditions is common, and its read-back says so, so that is no doubt."""
    checked = (
        f"line {each.line}: {each.message}"
        for each in stored.module.warnings
        if not each.message.endswith("as it has no conditions")
    )
    return (*([stored.problem] if stored.problem else []), *checked)


def _covered(stored: StoredChunk, document: StoredDocument) -> Iterator[CoveredSentence]:
    modules = document.modules_by_chunk[stored.key]
    cited = list(_citations(stored.key, document))
    # Whoever approved a passage's rules has judged what they leave out.
    is_approved = all(each.approved_by for each in modules)
    for sentence in _sentences(blocks_of(stored.chunk.text)):
        start, end = sentence.source_span()
        own = [each for each in cited if each.start < end and start < each.end]
        fate: Fate = "none"
        if own:
            fate = "question" if any(each.is_verbatim for each in own) else "rule"
        elif not is_approved and _rule_words().search(sentence.text):
            fate = "missed"
        yield CoveredSentence(
            text=sentence.text,
            start=stored.chunk.start + start,
            end=stored.chunk.start + end,
            fate=fate,
            module=own[0].module if own else modules[0].module.name,
        )


def _citations(key: str, document: StoredDocument) -> Iterator[_Cited]:
    for stored in document.modules_by_chunk[key]:
        module = stored.module
        verbatim = {quote for fact in module.facts if fact.verbatim for quote in fact.quotes}
        for quote in module.quotes:
            if stored.chunks[quote.chunk] == key:
                yield _Cited(quote.start, quote.end, module.name, quote in verbatim)


def _sentences(blocks: Sequence[Block]) -> Iterator[Prose]:
    """A table's row counts as a sentence."""
    for block in blocks:
        match block:
            case Paragraph(prose):
                yield from _worded(sentences_of(prose))
            case ItemList(items):
                for item in items:
                    yield from _worded(sentences_of(item.prose))
                    yield from _sentences(item.blocks)
            case Table(rows=rows):
                yield from _worded([_joined(_worded(row)) for row in rows])


def _worded(proses: Sequence[Prose]) -> list[Prose]:
    return [prose for prose in proses if prose.text]


def _joined(cells: Sequence[Prose]) -> Prose:
    offsets = tuple(offset for cell in cells for offset in cell.offsets)
    return Prose(" | ".join(cell.text for cell in cells), offsets)


@cache
def _rule_words() -> re.Pattern[str]:
    return re.compile(any_of(cue_file(__package__, "coverage.toml")["rule_words"]), re.IGNORECASE)
