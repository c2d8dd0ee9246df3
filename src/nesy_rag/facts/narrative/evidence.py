"""Some words of a story beside a yes/no question, and what the words alone show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from nesy_rag.facts.wording.likeness import cover, has_number, missing, opposed
from nesy_rag.facts.wording.questions import SELF, Point
from nesy_rag.facts.wording.vocabulary import (
    form,
    ideas_listed,
    ideas_of,
    mentions,
    opens,
    table,
)

_MOST_OF_IT = 0.4


@dataclass(frozen=True)
class Evidence:
    point: Point
    premise: str
    hypothesis: str
    quote: str
    cosine: float
    rivals: tuple["Evidence", ...] = ()
    """The evidence on the other questions, which may account for the same words better."""

    @cached_property
    def said(self) -> frozenset[str]:
        return self.point.as_named(ideas_of(self.premise))

    @cached_property
    def shared(self) -> frozenset[str]:
        return self.point.ideas - missing(self.point.ideas, self.said)

    @cached_property
    def denied(self) -> frozenset[str]:
        words = " ".join(found[0] for found in form("denial").finditer(self.premise))
        return self.point.as_named(ideas_of(words))

    @cached_property
    def is_denied(self) -> bool:
        """Whether the story negates words that it shares with the question."""
        return cover(self.point.ideas, self.denied) > 0

    @cached_property
    def may_deny(self) -> bool:
        """Whether a no has grounds in the words. To say what a thing is denies other kinds."""
        asks_the_kind = opens("asks_what_it_is", self.point.text)
        return self.is_denied or self.point.is_negated() or self.names_a_rival or asks_the_kind

    @cached_property
    def spares_an_alternative(self) -> bool:
        """Whether the story denies some of the question's alternatives, and not the others."""
        are_denied = {cover(part.own, self.denied) > 0 for part in self.point.parts if part.own}
        return self.point.deciding and len(are_denied) == 2

    @cached_property
    def denies_only_a_modifier(self) -> bool:
        """ "I cannot travel" says nothing of travel insurance."""
        thing = form("asks_for_a_compound").fullmatch(self.point.text)
        return bool(thing and self.is_denied and missing(ideas_of(thing[1]), self.said))

    @cached_property
    def omits_the_other_person(self) -> bool:
        """ "I work" does not say that both you and your spouse do."""
        both = form("two_subjects").fullmatch(self.point.text)
        is_of_both = both is not None and both[2].lower() == "and"
        return is_of_both and not mentions("speaks_of_both", self.premise)

    @cached_property
    def lacks_the_name(self) -> bool:
        """Only its name tells that "it" is the Winter Fuel Payment."""
        name = self.point.name_ideas
        asks_for_name = bool(name) and opens("asks_what_it_is", self.point.text)
        return asks_for_name and cover(name, self.said) < _MOST_OF_IT

    @cached_property
    def names_another(self) -> bool:
        """Whether the story has a name that only overlaps ours: Child Benefit, Housing Benefit."""
        ours = [ideas_of(name) for name in self.point.names]
        theirs = [ideas_of(name) for name in form("proper_name").findall(self.premise)]
        heads = [ideas_of(name.split()[-1]) for name in self.point.names]
        if any(one & self.said and head - self.said for one, head in zip(ours, heads, strict=True)):
            return True
        named = self.point.as_named(frozenset().union(*theirs))
        return any(
            one & other and one - named and other - self.point.ideas
            for one in ours
            for other in theirs
        )

    @cached_property
    def names_a_rival(self) -> bool:
        return has_a_rival(self.point.ideas, self.said)

    @cached_property
    def omits_a_restriction(self) -> bool:
        """Whether the story is silent on a clause that narrows the question: "…that is public"."""
        restriction = form("restriction").search(self.point.text)
        ideas = ideas_of(restriction[1]) - ideas_listed("framing_words") if restriction else None
        return bool(ideas and cover(ideas, self.said) < _MOST_OF_IT)

    @cached_property
    def lacks_a_number(self) -> bool:
        return has_number(ideas_of(self.point.text) - self.said)

    @cached_property
    def is_about_a_sibling(self) -> bool:
        """Words on a rent-stabilized flat are not evidence on a rent-controlled one."""
        ideas = self.point.ideas
        if self.names_another and self.point.person == SELF:
            return True
        return (
            not self.is_denied
            and self.shared < ideas
            and any(
                other.premise == self.premise
                and other.shared > self.shared
                and 2 * len(ideas & other.point.ideas) >= max(len(ideas), len(other.point.ideas))
                and not ideas <= other.point.ideas
                for other in self.rivals
            )
        )

    @cached_property
    def _against_rivals(self) -> list[float]:
        """Words that every question has tell little, and a clause mostly answers its nearest."""
        ideas = self.point.ideas
        theirs = frozenset().union(*(each.point.ideas for each in self.rivals))
        beside = [self, *(each for each in self.rivals if each.premise == self.premise)]
        return [
            cover(ideas - theirs, self.said),
            bool(self.shared) and self.shared <= theirs,
            max(each.cosine for each in beside) - self.cosine,
            max(cover(each.point.ideas, each.said) for each in beside) - cover(ideas, self.said),
        ]

    @cached_property
    def cues(self) -> list[float]:
        """What the words alone show."""
        point, said = self.point, self.said
        unsaid = point.ideas - self.shared
        shared, covered = len(self.shared), cover(point.ideas, said)
        names = point.name_ideas
        other_names = ideas_of(" ".join(form("proper_name").findall(self.premise))) - point.ideas
        is_flipped = self.is_denied != point.is_negated(said)
        return [
            self.cosine,
            covered,
            is_flipped,
            mentions("negators", self.premise),
            is_flipped * covered,
            not unsaid,
            not shared,
            min(shared, 4) / 4,
            min(len(unsaid), 4) / 4,
            bool(names) and not names & unsaid,
            bool(names & unsaid),
            bool(names & unsaid and other_names),
            bool(opposed(point.ideas, said)),
            self.lacks_a_number,
            point.person == SELF,
            self.names_a_rival,
            self.omits_a_restriction,
            cover(point.last_word_ideas, said),
            opens("asks_what_it_is", point.text),
            min(len(point.ideas), 8) / 8,
            bool(point.parts),
            mentions("sweeping", self.premise),
            *self._against_rivals,
        ]


def among_rivals(found: Sequence[Evidence]) -> list[Evidence]:
    """A question is no rival of its own parts."""
    return [
        replace(each, rivals=tuple(other for other in found if _are_apart(each.point, other.point)))
        for each in found
    ]


def _are_apart(one: Point, other: Point) -> bool:
    return one != other and one not in other.parts and other not in one.parts


def has_a_rival(asked: frozenset[str], said: frozenset[str]) -> bool:
    """Whether the story has another of a set of which one holds: monthly, for annual."""
    return any(
        (ours := kinds & asked) and not ours & said and kinds & said
        for kinds in map(ideas_of, table("rivals"))
    )
