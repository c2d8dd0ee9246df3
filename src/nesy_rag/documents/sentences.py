"""Prose → sentences."""

import re
from itertools import pairwise

from nesy_rag.documents.cues import cue_words
from nesy_rag.documents.inline import trimmed
from nesy_rag.documents.model import Prose

_STOP = re.compile(r"""[.?!]["')\]*]{0,3}(?= ["'(\[]?(?P<next>[^\W_]+|[$£€]))|[。！？][」』）]*""")
_BRACKETED = re.compile(r"\([^()]{1,300}\)|（[^（）]{1,300}）|「[^「」]{1,300}」")
_INITIALS = re.compile(r"(?:[^\W\d]\.)*[^\W\d]")
_LONGEST_ABBREVIATION = 12


def sentences_of(prose: Prose) -> tuple[Prose, ...]:
    text = prose.text
    # A stop inside brackets ends only the aside, unless it is the aside's last mark.
    asides = {i for aside in _BRACKETED.finditer(text) for i in range(*aside.span())[:-2]}
    ends = [
        stop.end()
        for stop in _STOP.finditer(text)
        if stop.start() not in asides and _ends_sentence(text, stop)
    ]
    parts = (trimmed(prose, start, end) for start, end in pairwise([0, *ends, len(text)]))
    return tuple(part for part in parts if part.text)


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    following = stop["next"]
    if following is None:
        return len(stop[0]) == 1
    if following.islower():
        return False
    if stop[0] != ".":
        return True
    before = text[max(0, stop.start() - _LONGEST_ABBREVIATION) : stop.start()]
    word = before.rpartition(" ")[2].lstrip("(\"'").lower()
    if word in cue_words("leading_abbreviations") or (word == before and word.isdigit()):
        return False
    if word in cue_words("abbreviations") or _INITIALS.fullmatch(word):
        is_initial = text.startswith(".", stop.end("next"))
        return following.lower() in cue_words("sentence_openers") and not is_initial
    return True
