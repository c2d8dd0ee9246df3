"""One of our questions beside a question in other words, and how alike the two are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from nesy_rag.core.modules import DynamicFact
from nesy_rag.core.values import Bounds, FactType, Scalar
from nesy_rag.facts.exchanges.contrasts import is_another_matter, is_outside_it, stood_for
from nesy_rag.facts.measures import implied_type
from nesy_rag.facts.wording.likeness import cover, missing, opposed
from nesy_rag.facts.wording.questions import THEY, Point, point_of
from nesy_rag.facts.wording.vocabulary import form, ideas_listed, ideas_of, opens

SAME = 0.6
"""The score above which words alone show a match."""
_SHORT = 3


@dataclass(frozen=True)
class Target:
    """One of our facts, or one part of its question."""

    fact: DynamicFact
    point: Point

    @property
    def whole(self) -> Point:
        return point_of(self.fact.question)

    @cached_property
    def type(self) -> FactType:
        return implied_type(self.fact.type, self.fact.question)

    @cached_property
    def wording(self) -> frozenset[str]:
        """Every idea by which somebody who read the source might ask for it."""
        cited = (quote.text for quote in self.fact.quotes)
        return ideas_of(" ".join([self.fact.question, *cited]))


def targets_of(facts: Sequence[DynamicFact]) -> Iterator[Target]:
    for fact in facts:
        whole = point_of(fact.question)
        parts = whole.parts if fact.type.kind == "bool" else ()
        yield from (Target(fact, point) for point in (whole, *parts))


@dataclass(frozen=True)
class Pair:
    theirs: Point
    target: Target
    cosine: float

    @property
    def ours(self) -> Point:
        return self.target.point

    @cached_property
    def said(self) -> frozenset[str]:
        said = self.theirs.ideas | ideas_of(self.theirs.text + self.theirs.asides)
        return self.ours.as_named(said | stood_for(self.theirs, self.ours))

    @cached_property
    def opposed(self) -> frozenset[str]:
        found = frozenset[str]().union(*opposed(self.theirs.ideas, self.ours.ideas))
        if is_outside_it(self.theirs, self.ours) or is_outside_it(self.ours, self.theirs):
            found |= ideas_of("outside")
        return found

    @cached_property
    def unsaid(self) -> frozenset[str]:
        """Our ideas that their question lacks."""
        return missing(self.ours.ideas, self.said) - self.opposed

    @cached_property
    def added(self) -> frozenset[str]:
        """Their ideas that neither our question nor its source has."""
        added = missing(self.theirs.ideas, self.theirs.as_named(self.target.wording))
        return added - self.opposed - stood_for(self.ours, self.theirs) - self._thing

    @property
    def _thing(self) -> frozenset[str]:
        """Their "the loan" or "you export", where our question has only "it", or a purpose."""
        if not (found := form("about_the_thing").match(self.theirs.text)):
            return frozenset()
        if opens("about_it", self.ours.text):
            return ideas_of(found[1] or found[2])
        return (
            ideas_of(found[1] or "") if opens("asks_for_a_purpose", self.ours.text) else frozenset()
        )

    @cached_property
    def ours_covered(self) -> float:
        return 1 - len(self.unsaid) / max(1, len(self.ours.ideas))

    @cached_property
    def theirs_covered(self) -> float:
        """Words found only in the source count for half."""
        theirs = self.theirs.ideas
        beyond = missing(theirs, self.theirs.as_named(self.ours.ideas)) - self.opposed
        return 1 - (len(self.added) + len(beyond)) / max(1, 2 * len(theirs))

    @cached_property
    def score(self) -> float:
        covers = self.ours_covered, self.theirs_covered
        if not (self.ours.ideas and self.theirs.ideas):
            covers = (float(self.ours.ideas == self.theirs.ideas),) * 2
        return ((sum(covers) + max(covers)) / 3 + self.cosine) / 2

    @property
    def is_comparable(self) -> bool:
        """Not about different people or numbers, nor about only some of the other's parts."""
        theirs, ours = self.theirs, self.ours
        people = {theirs.person, ours.person} - {None, THEY}
        if len(people) > 1 and set(theirs.roles) != set(ours.roles):
            return False
        if is_another_matter(theirs, ours) or is_another_matter(ours, theirs):
            return False
        if _has_number(self.unsaid) and _has_number(self.added):
            return False
        is_wished = (self.unsaid | self.added) & ideas_of("want apply")
        if (
            is_wished
            and len(ours.ideas & self.said) <= _SHORT
            and any(_is_a_state(point) for point in (theirs, ours))
        ):
            return False
        if ours.own and not cover(ours.own, self.said):
            return False
        known = theirs.as_named(ideas_of(ours.text + ours.asides))
        return len(_touched(ours, self.said)) < 2 and len(_touched(theirs, known)) < 2

    @property
    def substitutes(self) -> bool:
        """Each has words that the other lacks: a paraphrase, or a sibling in the same list."""
        return bool(self.unsaid and self.added)

    @property
    def is_qualified(self) -> bool:
        """One of them is about a relative's, a former or a refused state."""
        relatives = form("relative_of").findall(f"{self.theirs.text} {self.ours.text}")
        qualifiers = ideas_listed("qualifiers") | ideas_of(" ".join(relatives))
        return bool((self.unsaid | self.added) & qualifiers)

    @property
    def says_enough(self) -> bool:
        """Whether their yes may stand for ours, though it leaves some of our words out."""
        least = 0.7 if False in _touched(self.ours, self.said) else 0.5
        return self.ours_covered >= least and not _narrows(self.unsaid, self.ours)

    @property
    def asks_no_more(self) -> bool:
        """Whether their no may stand for ours. It may not where they add a relative clause."""
        clause = form("relative_clause").search(self.theirs.text)
        if (
            clause
            and cover(ideas_of(clause[0]), ideas_of(self.ours.text + self.ours.asides)) < 0.25
        ):
            return False
        if self.ours.deciding and _touched(self.ours, self.said) == {False} and not self.added:
            return False
        return self.theirs_covered >= 0.5 and not _narrows(self.added, self.theirs)

    @property
    def cites_their_limit(self) -> bool:
        numbers = {idea for idea in ideas_of(self.theirs.text) if idea[0].isdigit()}
        return bool(numbers) and numbers <= self.target.wording


def _is_a_state(point: Point) -> bool:
    return opens("asks_of_a_state", point.text) and not point.ideas & ideas_of("want apply")


def _narrows(extra: frozenset[str], point: Point) -> bool:
    """Whether a question's extra words must be heeded: a number, or half of a short question."""
    is_short = len(point.ideas) <= _SHORT
    return _has_number(extra) or (is_short and bool(extra - ideas_listed("framing_words")))


def _has_number(ideas: frozenset[str]) -> bool:
    return any(idea[0].isdigit() for idea in ideas)


def _touched(point: Point, ideas: frozenset[str]) -> set[bool]:
    """For the parts of a question, whether the ideas hold any of their own words."""
    return {cover(part.own, ideas) > 0 for part in point.parts if part.own}


@dataclass(frozen=True, slots=True)
class Link:
    """What a yes and a no to their question each say of a target. None is nothing."""

    pair: Pair
    score: float
    if_yes: Scalar | Bounds | None = None
    if_no: Scalar | Bounds | None = None


def link_as_asked(
    pair: Pair, score: float, if_so: Scalar | Bounds | None, if_not: Scalar | Bounds | None
) -> Link:
    """Yes and no change places where their question is negated."""
    negated = pair.theirs.is_negated(pair.ours.ideas)
    return Link(pair, score, *((if_not, if_so) if negated else (if_so, if_not)))
