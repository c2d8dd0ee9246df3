"""A story cut into clauses, each with whom it is about and whether it is told as true."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from nesy_rag.documents.model import Prose
from nesy_rag.documents.sentences import sentences_of
from nesy_rag.facts.narrative.granted import supposition_in
from nesy_rag.facts.narrative.subjects import SOMEBODY, WE, Cast, role_of
from nesy_rag.facts.wording.questions import SELF, THEY, Point
from nesy_rag.facts.wording.vocabulary import form, ideas_of, mentions, opens
from nesy_rag.language.quantities import Quantity, quantities_in

# No construction looks further than this from an amount.
_REACH = 120
# A longer run of words with no break is not one clause, and is left unread.
_LONGEST_CLAUSE = 600


@dataclass(frozen=True)
class Clause:
    source: str
    """The whole story or question that it stands in."""
    start: int
    end: int
    sentence: tuple[int, int]
    person: str | None
    """SELF, WE, SOMEBODY, a role such as "child", or None for a thing."""
    wished_from: int
    """Where a wish, a plan or a question begins; `end` if all of it is told as true."""
    quantities: tuple[Quantity, ...]
    is_asked: bool = False
    is_past: bool = False
    """It tells of a state that has ended: "I was a contractor until May"."""

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @property
    def told(self) -> str:
        """The part that is told as true."""
        return self.source[self.start : min(self.end, self.wished_from)]

    @property
    def quote(self) -> str:
        return form("connective").sub("", self.text).strip(" ,.;?")

    @cached_property
    def ideas(self) -> frozenset[str]:
        return ideas_of(self.text)

    def is_beside(self, other: "Clause") -> bool:
        return self.source is other.source and self.sentence == other.sentence

    def before(self, quantity: Quantity) -> str:
        return self.source[max(self.start, quantity.start - _REACH) : quantity.start]

    def after(self, quantity: Quantity) -> str:
        return self.source[quantity.end : min(self.end, quantity.end + _REACH)]


@dataclass(frozen=True)
class Narrative:
    clauses: tuple[Clause, ...]
    applicant: str
    """Whom "you" in our questions means."""
    speaker: str
    """The pronoun by which the story refers to them."""

    def is_about(self, clause: Clause, person: str | None) -> bool:
        """Whether the clause may speak of the subject of one of our questions."""
        if person in (None, THEY) or clause.person is None:
            return True
        if person == SELF:
            return clause.person in (self.applicant, WE)
        return clause.person in (person, SOMEBODY)

    def about(self, person: str | None) -> list[Clause]:
        return [clause for clause in self.clauses if self.is_about(clause, person)]


def narrative_of(story: str, question: str, our_points: Sequence[Point]) -> Narrative:
    """In "Can my aunt get help?", "you" means the aunt, unless our questions name her too."""
    asked_for = form("asked_for").match(question.strip())
    role = role_of(asked_for) if asked_for else None
    role = None if role in (SELF, WE, "authority") else role
    cast = Cast()
    asked = [each for clause in _clauses(question, cast) for each in _with_given_apart(clause)]
    clauses = (*_clauses(story, cast), *asked)
    if role and not any(role in point.roles for point in our_points):
        applicant = role
    elif any(each.person == SOMEBODY for each in clauses) and not _has_first_person(story):
        applicant = SOMEBODY
    else:
        applicant = SELF
    pronoun = form("gendered_pronoun").search(story)
    speaker = "I" if applicant == SELF else pronoun[0].lower() if pronoun else "he"
    return Narrative(clauses, applicant, speaker)


def _has_first_person(story: str) -> bool:
    return mentions("first_person", form("someone").sub("", story))


def quote_of(clauses: Sequence[Clause]) -> str:
    """One quote from the first of the clauses to the last that stands in the same text."""
    first = clauses[0]
    return replace(first, end=max(c.end for c in clauses if c.source is first.source)).quote


def _clauses(text: str, cast: Cast) -> Iterator[Clause]:
    # Of the same length as the text, so that offsets hold in both.
    plain = text.replace("’", "'")
    offsets = tuple(each.start() for each in re.finditer(r"\S|\s+", plain))
    for prose in sentences_of(Prose(re.sub(r"\s+", " ", plain), offsets)):
        first, last = sentence = prose.source_span()
        quantities = [
            replace(each, start=first + each.start, end=first + each.end)
            for each in quantities_in(plain[first:last])
        ]
        cuts = (
            cut
            for cut in form("clause_break").finditer(plain, first, last)
            if _cuts(cut, quantities)
        )
        edges = [first, *(edge for cut in cuts for edge in cut.span()), last]
        person, is_wish = None, False
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            if end - start > _LONGEST_CLAUSE:
                continue
            words = plain[start:end]
            # "Am a student" opens a story as "Am I a student" opens a question.
            may_ask = prose.text.endswith("?") or (start == first and opens("asked_for", words))
            is_asked = may_ask and opens("question_opening", words)
            continues = start > first and opens("continuation", words)
            person = person if continues else cast.subject_of(words)
            cast.note(words)
            wish = form("wishes").search(words)
            wished = start + wish.start() if wish else end
            wished = start if is_asked or (is_wish and continues) else wished
            is_wish = wished < end
            own = tuple(each for each in quantities if start <= each.start < end)
            is_past = mentions("ended", words) or opens(
                "but_now", plain[end : min(last, end + _REACH)]
            )
            yield Clause(text, start, end, sentence, person, wished, own, is_asked, is_past)


def _cuts(cut: re.Match[str], quantities: Sequence[Quantity]) -> bool:
    is_phrase = cut.string.startswith("because of ", cut.end())
    if is_phrase or mentions("half_a_subject", cut.string[max(0, cut.start() - 40) : cut.start()]):
        return False
    return not any(each.start <= cut.start() < each.end for each in quantities)


def _with_given_apart(clause: Clause) -> list[Clause]:
    """A question takes some things for granted: "Can I get it | as a contractor?"."""
    if not clause.is_asked:
        return [clause]
    given = form("taken_for_granted").search(clause.text) or supposition_in(clause.text)
    if not given:
        return [clause]
    cut = clause.start + given.start()
    subject = form("subject").match(clause.text, given.end() + 1)
    early = tuple(each for each in clause.quantities if each.start < cut)
    granted = replace(
        clause,
        start=cut,
        person=role_of(subject) if subject else clause.person,
        wished_from=clause.end,
        quantities=clause.quantities[len(early) :],
        is_asked=False,
    )
    return [replace(clause, end=cut, quantities=early), granted]
