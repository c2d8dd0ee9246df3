"""Parts → Markdown that `blocks` reads back as the same parts."""

import logging
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from nesy_rag.documents.cues import cue_words
from nesy_rag.documents.inline import has_markup
from nesy_rag.documents.labels import label_of
from nesy_rag.documents.masking import masked
from nesy_rag.documents.model import Document
from nesy_rag.documents.readers.parts import PAGE_BREAK, Grid, Omission, Part, Text, Title

_SPACES = re.compile(rf"[^\S{PAGE_BREAK}]+")
_UNPRINTED = re.compile(r"[\0-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ud800-\udfff]")
_SPECIAL = re.compile(r"[\\`*_\[\]~{}&]")
_OPENS_HIDDEN = re.compile(r"\{[{%]|<!--|<script|<style")
_OPENS_BLOCK = re.compile(r"[#>]|```|~~~|:::|[-=+|:*_~ ]{3,}$")
_SAME_INDENT = 7.0


def document_of(name: str, found: Iterable[Part | Omission]) -> Document:
    parts: list[Part] = []
    for part in found:
        if isinstance(part, Omission):
            logging.getLogger(__name__).warning("%s: %s", name, part.warning)
        else:
            parts.append(part)
    pages = "".join(_blocks(parts)).lstrip("\n").split(PAGE_BREAK)
    return Document(name, "".join(pages), tuple(accumulate(map(len, pages[:-1]))))


def _blocks(parts: Iterable[Part]) -> Iterator[str]:
    indents: list[float] = []
    breaks, after_item, started = "", False, False
    for part in parts:
        is_item = False
        if isinstance(part, Grid):
            block = _table(part)
        else:
            leading, words = _split_leading_breaks(part.text)
            breaks += leading
            if not words or words.lower() in cue_words("contents_titles"):
                continue
            if isinstance(part, Title):
                block = f"{'#' * min(part.level, 6)} {_escaped(words)}"
            else:
                block, is_item = _line(part, words, indents)
        if not isinstance(part, Text):
            indents.clear()
        gap = "\n" if started and not (is_item and after_item) else ""
        yield f"{gap}{breaks}{block}\n"
        breaks, after_item, started = "", is_item, True


def _line(part: Text, words: str, indents: list[float]) -> tuple[str, bool]:
    """A paragraph or an item, nested under the open items, whose `indents` are updated."""
    label = part.label
    if not label and (typed := label_of(words)):
        label, words = typed.text or "-", words[typed.width :].lstrip(" ")
    if label or words.lower().strip(",") not in cue_words("connectives"):
        while indents and part.indent < indents[-1] + _SAME_INDENT:
            indents.pop()
    margin = "    " * len(indents)
    words = _escaped(words)
    if not label:
        return margin + ("\\" if _OPENS_BLOCK.match(words) else "") + words, False
    indents.append(part.indent)
    for line in (f"{label} {words}", f"{label}  {words}"):
        if label_of(line):
            return margin + line, True
    return f"{margin}- {label} {words}", True


def _table(grid: Grid) -> str:
    width = max(map(len, grid.rows))
    lines: list[str] = []
    for row in grid.rows:
        cells = [_split_leading_breaks(cell) for cell in row]
        padding = " |" * (width - len(row)) if not lines else ""
        words = " | ".join(_escaped(words) for _, words in cells)
        lines.append(f"{''.join(leading for leading, _ in cells)}| {words} |{padding}")
    return "\n".join([lines[0], "|" + " --- |" * width, *lines[1:]])


def _split_leading_breaks(text: str) -> tuple[str, str]:
    text = _SPACES.sub(" ", _UNPRINTED.sub("", text))
    words = text.lstrip(" " + PAGE_BREAK)
    return PAGE_BREAK * text.count(PAGE_BREAK, 0, len(text) - len(words)), words.rstrip(" ")


def _escaped(words: str) -> str:
    """Escape only text that would be misread, so that nearly every quote reads as it was typed."""
    flat = words.replace(PAGE_BREAK, "")
    if has_markup(flat) or _OPENS_HIDDEN.search(flat) or masked(flat) != flat:
        words = _SPECIAL.sub(r"\\\g<0>", words).replace("<", "&lt;")
    return words.replace("|", "\\|")
