"""Keys and module names that stay the same while a document changes around a chunk."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from pathlib import PurePosixPath

from nesy_rag.core.digest import digest
from nesy_rag.documents.blocks import blocks_of
from nesy_rag.documents.model import Block, Chunk, ItemList, Paragraph, Table
from nesy_rag.prolog.checker import is_reserved

_WORDS_IN_A_NAME = 6


def wording_of(chunk: Chunk) -> str:
    """Equal for chunks that differ only in headings, markup or line ends."""
    return digest(_skeleton(blocks_of(chunk.text)))


def _skeleton(blocks: Sequence[Block]) -> list[object]:
    parts: list[object] = []
    for block in blocks:
        match block:
            case Paragraph(prose):
                parts.append(prose.text)
            case ItemList(items):
                parts.append([(it.label, it.prose.text, _skeleton(it.blocks)) for it in items])
            case Table(header, rows):
                parts.append([[cell.text for cell in row] for row in (header, *rows)])
    return parts


def keys_of(document: str, chunks: Sequence[Chunk], wordings: Sequence[str]) -> list[str]:
    """Only chunks that repeat each other depend on the outer headings and on their order."""
    contents = [(c.headings[-1:], wording) for c, wording in zip(chunks, wordings, strict=True)]
    repeats = Counter(contents)
    seen: Counter[object] = Counter()
    keys = []
    for chunk, content in zip(chunks, contents, strict=True):
        seen[chunk.headings, content] += 1
        place = (chunk.headings, seen[chunk.headings, content]) if repeats[content] > 1 else ()
        keys.append(digest(document, content, place))
    return keys


def name_prefix(document: str) -> str:
    stem = "_".join(_words(PurePosixPath(document).stem)[:_WORDS_IN_A_NAME])
    return stem if stem[:1].isalpha() else f"document_{stem}".rstrip("_")


def module_names(
    prefix: str, chunks: Mapping[str, Chunk], earlier: Mapping[str, str], taken: Collection[str]
) -> list[str]:
    """A name for each chunk, by key: the one it had, or else the first free one that fits."""
    used = {*taken, *(earlier[key] for key in chunks if key in earlier)}
    candidates: dict[str, Iterator[str]] = {}
    names = []
    for key, chunk in chunks.items():
        if key in earlier:
            names.append(earlier[key])
            continue
        base = prefix if len(chunks) == 1 else f"{prefix}_{_section_name(prefix, chunk)}"
        numbered = candidates.setdefault(base, _numbered(base))
        names.append(next(n for n in numbered if n not in used and not is_reserved(n)))
        used.add(names[-1])
    return names


def _section_name(prefix: str, chunk: Chunk) -> str:
    heading = _words(" ".join(chunk.headings[-1:]))[:_WORDS_IN_A_NAME]
    return "section" if set(heading) <= set(prefix.split("_")) else "_".join(heading)


def _numbered(base: str) -> Iterator[str]:
    yield base
    yield from (f"{base}_{number}" for number in count(2))


def _words(text: str) -> list[str]:
    unaccented = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return [word[:24] for word in re.findall(r"[a-z0-9]+", unaccented.lower())]
