"""One of our questions beside a question in other words, and how alike the two are."""

from dataclasses import dataclass
from functools import cached_property

from nesy_rag.facts.exchanges.contrasts import (
    in_place_of_a_pronoun,
    is_about_another,
    is_another_matter,
    is_outside_it,
    named_for_short,
    stood_for,
)
from nesy_rag.facts.exchanges.targets import Target
from nesy_rag.facts.wording.likeness import cover, has_number, missing, opposed
from nesy_rag.facts.wording.questions import THEY, Point
from nesy_rag.facts.wording.vocabulary import form, ideas_listed, ideas_of, opens

SAME = 0.6
"""The score above which words alone show a match."""
_SHORT = 3
_MUCH = 0.4


@dataclass(frozen=True, eq=False)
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
        # A short name is ambiguous where the passage names another such thing.
        name = named_for_short(self.theirs, self.ours)
        if name and name.isdisjoint(self.target.in_other_names):
            said |= name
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
        stood_in = stood_for(self.ours, self.theirs) | self._thing | self._antecedent
        return added - self.opposed - stood_in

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
    def beyond(self) -> frozenset[str]:
        """Their ideas that our question lacks."""
        return (
            missing(self.theirs.ideas, self.theirs.as_named(self.ours.ideas))
            - self.opposed
            - self._antecedent
        )

    @cached_property
    def _antecedent(self) -> frozenset[str]:
        """What the passage names, and our question calls "one" or "it"."""
        named = in_place_of_a_pronoun(self.theirs, self.ours)
        return named if named <= ideas_of(self.target.origin.text) else frozenset()

    @cached_property
    def asked_as_you(self) -> frozenset[str]:
        """Our "the tenant", where they ask of "you" and the passage has no other "you"."""
        is_you = opens("about_you", self.theirs.text) and self.target.origin.is_impersonal
        return ideas_of(self.ours.subject) if is_you else frozenset()

    @cached_property
    def theirs_covered(self) -> float:
        """Words found only in the source count for half."""
        return 1 - (len(self.added) + len(self.beyond)) / max(1, 2 * len(self.theirs.ideas))

    @cached_property
    def score(self) -> float:
        covers = self.ours_covered, self.theirs_covered
        if not (self.ours.ideas and self.theirs.ideas):
            covers = (float(self.ours.ideas == self.theirs.ideas),) * 2
        return ((sum(covers) + max(covers)) / 3 + self.cosine) / 2

    @property
    def is_comparable(self) -> bool:
        """Not about different people or numbers, nor about only some of their parts."""
        theirs, ours = self.theirs, self.ours
        people = {theirs.person, ours.person} - {None, THEY}
        if len(people) > 1 and set(theirs.roles) != set(ours.roles):
            return False
        if is_about_another(theirs, ours) and not self.asked_as_you:
            return False
        if is_another_matter(theirs, ours) or is_another_matter(ours, theirs):
            return False
        if has_number(self.unsaid) and has_number(self.added):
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
        return len(_touched(theirs, known)) < 2

    @cached_property
    def skips_a_part(self) -> bool:
        """It asks some of our alternatives or conjuncts, and not the others."""
        return len(_touched(self.ours, self.said)) == 2

    @property
    def differs_in_negation(self) -> bool:
        theirs, ours = self.theirs, self.ours
        return theirs.is_negated(theirs.ideas) ^ ours.is_negated(ours.ideas) ^ bool(self.opposed)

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
    def may_say_too_little(self) -> bool:
        """Whether the words that they leave out are of a kind that a yes cannot do without."""
        # Their "it" may be the thing that the passage is about: "Is it electric?".
        named = self.target.topic if opens("about_it", self.theirs.text) else self.asked_as_you
        return self.is_qualified or self._narrows(self.unsaid - named, self.ours)

    @property
    def may_ask_more(self) -> bool:
        """Whether their no may be a no to something that we do not ask."""
        clause = form("relative_clause").search(self.theirs.text)
        if (
            clause
            and cover(ideas_of(clause[0]), ideas_of(self.ours.text + self.ours.asides)) < 0.25
        ):
            return True
        if self.ours.deciding and _touched(self.ours, self.said) == {False} and not self.added:
            return True
        return self.is_qualified or self._narrows(self.added - self.target.background, self.theirs)

    def _narrows(self, extra: frozenset[str], point: Point) -> bool:
        """Whether a question's extra words must be heeded: a number, or a large share of it."""
        words = extra - ideas_listed("framing_words")
        is_pinned = self.shares_a_number and not self.substitutes
        if has_number(extra) or (words and len(point.ideas) <= _SHORT and not is_pinned):
            return True
        particular = words - self.target.repeated - ideas_of(point.subject)
        is_much = len(particular) >= max(2, _MUCH * len(point.ideas))
        return is_much and not (self.substitutes or point.deciding)

    @cached_property
    def shares_a_number(self) -> bool:
        return has_number(ideas_of(self.theirs.text) & ideas_of(self.ours.text))

    @property
    def cites_their_limit(self) -> bool:
        numbers = {idea for idea in ideas_of(self.theirs.text) if idea[0].isdigit()}
        return bool(numbers) and numbers <= self.target.wording


def _is_a_state(point: Point) -> bool:
    return opens("asks_of_a_state", point.text) and not point.ideas & ideas_of("want apply")


def _touched(point: Point, ideas: frozenset[str]) -> set[bool]:
    """For the parts of a question, whether the ideas hold any of their own words."""
    return {cover(part.own, ideas) > 0 for part in point.parts if part.own}
