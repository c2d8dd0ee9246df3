"""Headings: those that Markdown marks, and those that plain text only suggests."""

import re

from nesy_rag.documents.cues import cue_words
from nesy_rag.documents.inline import prose_of
from nesy_rag.documents.lines import Line, line_at, next_with_text
from nesy_rag.documents.model import Heading

_HASHES = re.compile(r"#{1,6}(?:\s|$|(?=[A-Z][a-z]|[^\x00-\x7f]))(?!of )")
_UNDERLINE = re.compile(r"={3,}|-{3,}|~{3,}")
_DIVISION = re.compile(r"(\w+) (?:\d+|[IVX]+|[A-Z])\b|第\w{1,4}[章節条]")
_LONGEST_TITLE = 80
_MOST_WORDS = 10


def marked_heading(text: str, line: Line) -> Heading | None:
    hashes = _HASHES.match(line.text)
    if not hashes:
        return None
    unclosed = line.text.rstrip("#")
    end = line.start + len(unclosed) if unclosed.endswith(" ") else line.end
    start = line.start + hashes.end()
    return Heading(hashes[0].count("#"), prose_of(text, start, max(start, end)))


def underlined_heading(text: str, line: Line, below: Line) -> Heading | None:
    """A rule under a whole sentence or a bullet is only a rule."""
    if not _UNDERLINE.fullmatch(below.text) or len(line.text) > 2 * _LONGEST_TITLE:
        return None
    if below.text[0] != "=" and (line.ends_with(".。") or (line.label and not line.label.text)):
        return None
    return Heading("=-~".index(below.text[0]) + 1, prose_of(text, line.start, line.end))


def has_marked_sections(lines: list[Line]) -> bool:
    """An author who marks headings below the title means no other line to be one."""
    marks = [line.text for line in lines if _HASHES.match(line.text)]
    return len(marks) > 1 or any(mark.startswith("##") for mark in marks)


def suggested_heading(text: str, lines: list[Line], index: int) -> Heading | None:
    """A title that stands alone, above text that it could head."""
    line = lines[index]
    if len(line.text) > _LONGEST_TITLE or (line.label and not line.label.text):
        return None
    after = next_with_text(lines, index)
    before, below = line_at(lines, next_with_text(lines, index, -1)), line_at(lines, after)
    if line_at(lines, index - 1).text or not below.text or before.ends_with(":,;"):
        return None
    prose = prose_of(text, line.start, line.end)
    title = prose.text.removeprefix(line.label.text).strip() if line.label else prose.text
    if not is_title(title) or (below.text[0].islower() and not below.label):
        return None
    level = _level(line, title, below, apart=after > index + 1)
    if level and not before.text and not line.label:
        level = 1
    return Heading(level, prose) if level else None


def is_title(words: str) -> bool:
    """Whether `words` name a topic, as opposed to stating a rule or beginning one."""
    parts = words.lower().split()
    if not parts or len(parts) > _MOST_WORDS or not words[0].isalpha() or words[0].islower():
        return False
    if parts[0] in cue_words("question_words"):
        return words[-1] not in ".,;:"
    unfinished = words[-1] in ".,;:!?。、" or parts[-1] in cue_words("connectives")
    return not unfinished and "|" not in words and cue_words("statement_words").isdisjoint(parts)


def _level(line: Line, title: str, below: Line, *, apart: bool) -> int | None:
    if line.label:
        style = line.label.places[0].style
        has_sibling = below.label and below.label.places[0].style == style
        if has_sibling and below.label and below.label.places[0].number > 1:
            return None
        wraps = not apart and len(line.text) > _LONGEST_TITLE // 2
        if wraps or style not in ("1.", "I.", "1.1", "1.1.1"):
            return None
        return 2 + style.rstrip(".").count(".")
    division = _DIVISION.match(title)
    if division and (not division[1] or division[1].lower() in cue_words("divisions")):
        return 2 if apart or len(title) <= _LONGEST_TITLE // 2 else None
    if title.isupper() and len(title) > 3:
        return 2
    if line.text.startswith("**") and line.text.endswith("**"):
        return 3
    if title.endswith("?") and len(title) <= _LONGEST_TITLE // 2 and not below.ends_with("?"):
        return 3
    above_prose = below.ends_with(".:?。") or len(below.text) > _LONGEST_TITLE // 2
    opens_text = line.margin == 0
    plain = apart and not any(map(str.isdigit, title)) and len(title.split()) <= 6
    return 3 if plain and (opens_text or (above_prose and not below.label)) else None
