"""Where a person lives or works. Entailment models do not know that Leeds is in England."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from nesy_rag.facts.narrative.clauses import Narrative
from nesy_rag.facts.narrative.subjects import WE
from nesy_rag.facts.wording.questions import Point
from nesy_rag.facts.wording.vocabulary import form, ideas_listed, ideas_of, mentions, opens
from nesy_rag.language.cues import any_of, cue_file

_RELATIONS = {"residing": "live", "working": "work"}


@dataclass(frozen=True, slots=True)
class _Atlas:
    pattern: re.Pattern[str]
    places: Mapping[str, str]
    """By each of their names."""
    parents: Mapping[str, str]

    def named_in(self, text: str) -> list[tuple[str, ...]]:
        """Each place with those around it, innermost first."""
        names = (" ".join(name.replace("-", " ").split()) for name in self.pattern.findall(text))
        return [tuple(self._outwards(self.places[name])) for name in names]

    def _outwards(self, place: str | None) -> Iterator[str]:
        while place:
            yield place
            place = self.parents.get(place)


@cache
def _atlas() -> _Atlas:
    table = cue_file(__package__, "places.toml")
    written = [*table, *(inner for inside in table.values() for inner in inside)]
    places = {name: each.split("/")[0] for each in written for name in each.split("/")}
    parents = {
        inner.split("/")[0]: outer.split("/")[0] for outer in table for inner in table[outer]
    }
    return _Atlas(re.compile(any_of(places)), places, parents)


def in_place(point: Point, narrative: Narrative) -> tuple[bool, str] | None:
    """For a question that asks only whether somebody lives, or works, in a place that we know."""
    relation = next((name for name in _RELATIONS if mentions(name, point.text)), None)
    if relation is None or point.limit:
        return None
    atlas = _atlas()
    asked = atlas.named_in(point.text)
    words = form("persons").sub(" ", atlas.pattern.sub(" ", point.positive))
    rest = ideas_of(words) - ideas_listed("place_words")
    if not asked or rest - {_RELATIONS[relation]}:
        return None
    wanted = max(asked, key=len)
    if any(each[0] not in wanted for each in asked):
        return None
    told = _places_told(relation, point, narrative)
    verdicts = {_is_inside(place, wanted): quote for place, quote in told}
    verdicts.pop(None, None)
    if len(verdicts) != 1:
        return None
    ((inside, quote),) = verdicts.items()
    return inside != (point.is_negated() != ("outside" in point.text)), quote


def _places_told(
    relation: str, point: Point, narrative: Narrative
) -> Iterator[tuple[tuple[str, ...], str]]:
    # A child or a partner lives where "we" do.
    at_home = point.person in ("child", "partner") and relation == "residing"
    for previous, clause in zip([None, *narrative.clauses], narrative.clauses, strict=False):
        if not (narrative.is_about(clause, point.person) or (at_home and clause.person == WE)):
            continue
        cue = form(relation).search(words := clause.told)
        if not cue or mentions("left_behind", words) or mentions("negators", words[: cue.end()]):
            continue
        place = form("place_ends").split(words[cue.end() :])[0]
        if cue[0] == "resident":
            place += words[: cue.start()]
        elif previous and previous.source is clause.source and opens("where_living", words):
            place, clause = previous.told, replace(clause, start=previous.start)
        named = _atlas().named_in(place)
        # "Buffalo, Wyoming" is not the Buffalo that we know.
        known = [each for each in named if named[-1][0] in each]
        if known:
            yield max(known, key=len), clause.quote


def _is_inside(place: tuple[str, ...], wanted: tuple[str, ...]) -> bool | None:
    return True if wanted[0] in place else None if place[0] in wanted else False
