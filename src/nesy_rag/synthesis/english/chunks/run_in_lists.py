"""A list that is run into its sentence: "You must: hold a licence; own a boat; and live here"."""

import re

from nesy_rag.documents.inline import trimmed
from nesy_rag.documents.model import Item, Prose

_COLON = re.compile(r":\s")
# Not one inside brackets.
_SEMICOLON = re.compile(r";\s(?![^()]*\))(?:(?:and/or|and|or),?\s)?")
_COMMA = re.compile(r"(?:,\s(?:(?:and|or)\s)?|\s(?:and|or)\s(?!.*,))(?![^()]*\))")
_LONGEST_BARE_ITEM = 4
_LABEL = re.compile(r"\s*\(?(?:[a-z]|[ivx]+|\d{1,2})\)\s")
_BEFORE_A_LABEL = re.compile(rf"(?:,|\band|\bor)\s(?={_LABEL.pattern})")


def run_in_list(sentence: Prose) -> tuple[Prose, tuple[Item, ...]]:
    """The lead-in and its items. A sentence that holds no list comes back whole."""
    colon = _COLON.search(sentence.text)
    marks = _joints(sentence.text, colon.end()) if colon else []
    if not colon or not marks or sentence.text.endswith(":"):
        return sentence, ()
    starts = [colon.end(), *(mark.end() for mark in marks)]
    ends = [*starts[1:], len(sentence.text)]
    items = (_item(sentence, start, end) for start, end in zip(starts, ends, strict=True))
    return trimmed(sentence, 0, colon.end()), tuple(items)


def _joints(text: str, start: int) -> list[re.Match[str]]:
    """Commas part only items that have labels, or short ones that the lead-in announces."""
    if marks := list(_SEMICOLON.finditer(text, start)):
        return marks
    if _LABEL.match(text, start):
        return list(_BEFORE_A_LABEL.finditer(text, start))
    are_short = all(len(item.split()) <= _LONGEST_BARE_ITEM for item in _COMMA.split(text[start:]))
    is_a_list = are_short and "," in text[start:] and "following" in text[:start]
    return list(_COMMA.finditer(text, start)) if is_a_list else []


def _item(sentence: Prose, start: int, end: int) -> Item:
    label = _LABEL.match(sentence.text, start, end)
    return Item("", trimmed(sentence, label.end() if label else start, end), ())
