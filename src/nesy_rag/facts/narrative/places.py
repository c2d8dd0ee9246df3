"""Where a person lives or works. Entailment models do not know that Leeds is in England."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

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

    def knowing(self, name: str) -> "_Atlas":
        """With one more place, of which nothing is known but its name."""
        pattern = re.compile(f"{any_of([name])}|{self.pattern.pattern}")
        return _Atlas(pattern, {**self.places, _key(name): name}, self.parents)

    def named_in(self, text: str) -> list[tuple[str, ...]]:
        """Each place with those around it, innermost first."""
        return [self.around(name) for name in self.pattern.findall(text)]

    def around(self, name: str) -> tuple[str, ...]:
        return tuple(self._outwards(self.places[_key(name)]))

    def _outwards(self, place: str | None) -> Iterator[str]:
        while place:
            yield place
            place = self.parents.get(place)


def _key(name: str) -> str:
    return " ".join(name.replace("-", " ").replace("’", "'").split())


@cache
def _atlas() -> _Atlas:
    table = cue_file(__package__, "places.toml")
    written = [*table, *(inner for inside in table.values() for inner in inside)]
    places = {name: each.split("/")[0] for each in written if each for name in each.split("/")}
    parents = {
        inner.split("/")[0]: outer.split("/")[0] for outer in table for inner in table[outer]
    }
    return _Atlas(re.compile(any_of(places)), places, parents)


@lru_cache(maxsize=256)
def _atlas_with(name: str) -> _Atlas:
    return _atlas().knowing(name)


def in_place(point: Point, narrative: Narrative) -> tuple[bool, str] | None:
    """For a question that asks only whether somebody lives, or works, in a place."""
    relation = next((name for name in _RELATIONS if mentions(name, point.text)), None)
    if relation is None or point.limit:
        return None
    atlas = _atlas()
    is_known = bool(atlas.named_in(point.text))
    if not is_known and len(point.names) == 1:
        atlas = _atlas_with(point.names[0])
    asked = atlas.named_in(point.text)
    words = form("persons").sub(" ", atlas.pattern.sub(" ", point.positive))
    rest = ideas_of(words) - ideas_listed("place_words")
    if not asked or rest - {_RELATIONS[relation]}:
        return None
    wanted = max(asked, key=len)
    if any(each[0] not in wanted for each in asked):
        return None
    told = _places_told(relation, point, narrative, atlas)
    verdicts = {_is_inside(place, wanted): quote for place, quote in told}
    verdicts.pop(None, None)
    if len(verdicts) != 1:
        return None
    ((inside, quote),) = verdicts.items()
    # A place that the atlas lacks may lie in any other, and West Marlow may not lie in Marlow.
    if not is_known and not (inside and wanted[0] in form("proper_name").findall(quote)):
        return None
    return inside != (point.is_negated() != ("outside" in point.text)), quote


def with_places_as_asked(point: Point, text: str) -> str:
    """The text with "Leeds" put as "England", where that is what the question names."""
    atlas = _atlas()
    asked = {atlas.around(name)[0]: name for name in atlas.pattern.findall(point.text)}

    def as_asked(found: re.Match[str]) -> str:
        return next((asked[each] for each in atlas.around(found[0]) if each in asked), found[0])

    # What is denied of a town may be true of its country.
    return text if not asked or mentions("negators", text) else atlas.pattern.sub(as_asked, text)


def _places_told(
    relation: str, point: Point, narrative: Narrative, atlas: _Atlas
) -> Iterator[tuple[tuple[str, ...], str]]:
    # A child or a partner lives where "we" do.
    at_home = point.person in ("child", "partner") and relation == "residing"
    for previous, clause in zip([None, *narrative.clauses], narrative.clauses, strict=False):
        is_ours = at_home and clause.person == WE
        is_ours |= relation == "residing" and mentions("living_with_me", clause.told)
        if not (is_ours or narrative.is_about(clause, point.person)) or clause.is_past:
            continue
        words = clause.told
        place = _place_in(relation, words)
        if previous and previous.source is clause.source and opens("where_living", words):
            place, clause = previous.told, replace(clause, start=previous.start)
            place = place if relation == "residing" else ""
        named = atlas.named_in(place)
        # "Buffalo, Wyoming" is not the Buffalo that we know.
        known = [each for each in named if named[-1][0] in each or each[0] not in _atlas().places]
        if known:
            yield max(known, key=len), clause.quote


def _place_in(relation: str, words: str) -> str:
    """The words of a clause that say where."""
    if relation == "residing" and (home := form("named_by_place").search(words)):
        before, place = words[: home.start()], home[1]
    elif cue := form(relation).search(words):
        before, place = words[: cue.end()], form("place_ends").split(words[cue.end() :])[0]
    else:
        return ""
    is_denied = mentions("negators", before) or mentions("left_behind", before + place)
    return "" if is_denied else place


def _is_inside(place: tuple[str, ...], wanted: tuple[str, ...]) -> bool | None:
    return True if wanted[0] in place else None if place[0] in wanted else False
