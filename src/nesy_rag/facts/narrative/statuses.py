"""Common statuses in everyday words: "my wife" is married, and "laid off" is not working."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from nesy_rag.facts.narrative.clauses import Narrative
from nesy_rag.facts.wording.questions import SELF, Point
from nesy_rag.facts.wording.vocabulary import form, ideas_of, mentions, opens
from nesy_rag.language.cues import any_of, cue_file


def has_status(point: Point, narrative: Narrative) -> tuple[bool, str] | None:
    if point.person != SELF or not opens("asks_of_a_status", point.text):
        return None
    # Where a status holds is part of it, except for the right to work, which is national.
    ideas = ideas_of(form("authorized_where").sub("", point.positive))
    if ideas in _asked() and not point.limit:
        said = _as_asked(ideas, narrative)
    else:
        said = _denied_more_widely(point, narrative)
    return said and (said[0] != point.is_negated(), said[1])


def _denied_more_widely(point: Point, narrative: Narrative) -> tuple[bool, str] | None:
    """Somebody who is no veteran is not "a disabled veteran who served abroad"."""
    narrowed = form("narrowed_status").fullmatch(point.positive)
    if not narrowed or point.parts or mentions("not_narrowing", point.text):
        return None
    ideas = ideas_of(narrowed["status"])
    said = _as_asked(ideas, narrative) if ideas in _asked() and _asked()[ideas][1] else None
    return said if said and not said[0] else None


def _as_asked(ideas: frozenset[str], narrative: Narrative) -> tuple[bool, str] | None:
    status, asks_presence = _asked()[ideas]
    if any(_cue(status, "unless").search(clause.text) for clause in narrative.clauses):
        return None
    told = dict(_told(status, narrative))
    if len(told) != 1:
        return None
    ((holds, quote),) = told.items()
    return holds == asks_presence, quote


def _told(status: str, narrative: Narrative) -> Iterator[tuple[bool, str]]:
    for clause in reversed(narrative.clauses):
        words = "" if clause.is_past else clause.told
        denials = [range(*found.span())[1:] for found in form("denial").finditer(words)]
        is_theirs = clause.person is not None and narrative.is_about(clause, SELF)
        kinds = ["same", "yes", "no", "needs"] * is_theirs + ["has"] * (narrative.applicant == SELF)
        for kind in kinds:
            found = _cue(status, kind).search(words)
            if not found or not (kind == "has" or _is_said_of_the_subject(found)):
                continue
            is_denied = any(found.start() in denial for denial in denials)
            if kind == "same" or is_denied == (kind == "needs"):
                yield kind != "no" and not is_denied, clause.quote


def _is_said_of_the_subject(cue: re.Match[str]) -> bool:
    """As in "I am disabled", and not as in "I care for my disabled aunt"."""
    return opens("own_subject", cue[0]) or mentions("before_predicate", cue.string[: cue.start()])


@cache
def _asked() -> Mapping[frozenset[str], tuple[str, bool]]:
    return {
        ideas_of(words): (status, key == "asks")
        for status, cues in cue_file(__package__, "statuses.toml").items()
        for key in ("asks", "asks_not")
        for words in cues.get(key, ())
    }


@cache
def _cue(status: str, kind: str) -> re.Pattern[str]:
    phrases = cue_file(__package__, "statuses.toml")[status].get(kind)
    return re.compile(any_of(phrases) if phrases else "(?!)", re.IGNORECASE)
