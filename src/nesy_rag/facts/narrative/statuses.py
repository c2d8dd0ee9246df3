"""Common statuses in everyday words: "my wife" is married, and "laid off" is not working."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from nesy_rag.facts.narrative.clauses import Narrative
from nesy_rag.facts.wording.questions import SELF, Point
from nesy_rag.facts.wording.vocabulary import form, ideas_of, mentions, opens
from nesy_rag.language.cues import any_of, cue_file


def has_status(point: Point, narrative: Narrative) -> tuple[bool, str] | None:
    is_present = point.person == SELF and opens("asks_of_now", point.text)
    # Where a status holds is part of it, except for the right to work, which is national.
    ideas = ideas_of(form("authorized_where").sub("", point.positive))
    if not is_present or point.limit or ideas not in _asked():
        return None
    status, asks_presence = _asked()[ideas]
    if any(_cue(status, "unless").search(clause.text) for clause in narrative.clauses):
        return None
    told = dict(_told(status, narrative))
    if len(told) != 1:
        return None
    ((holds, quote),) = told.items()
    return (holds == asks_presence) != point.is_negated(), quote


def _told(status: str, narrative: Narrative) -> Iterator[tuple[bool, str]]:
    for clause in reversed(narrative.clauses):
        words = "" if clause.is_past else clause.told
        denials = [range(*found.span())[1:] for found in form("denial").finditer(words)]
        is_theirs = clause.person is not None and narrative.is_about(clause, SELF)
        kinds = ["same", "yes", "no"] * is_theirs + ["has"] * (narrative.applicant == SELF)
        for kind in kinds:
            found = _cue(status, kind).search(words)
            if not found or not (kind == "has" or _is_said_of_the_subject(found)):
                continue
            is_denied = any(found.start() in denial for denial in denials)
            if kind == "same" or not is_denied:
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
