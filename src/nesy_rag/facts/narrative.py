"""A story cut into clauses, each with whom it is about and whether it is told as true."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from nesy_rag.documents.model import Prose
from nesy_rag.documents.sentences import sentences_of
from nesy_rag.facts.questions import SELF
from nesy_rag.facts.vocabulary import ideas_of, meaning_in, meanings_in, mentions, pattern
from nesy_rag.language.quantities import Quantity, quantities_in

WE = "we"
SOMEBODY = "somebody"
"""He or she, where nobody has been named."""

_SUBJECT = r"""
    (?:(?:neither|both)\s)?(?:(?P<we>
        (?:my|our)\s(?:\w+\s)?<persons>\s(?:and|nor)\s(?:i|me)\b | s?he\sand\si\b | (?:i|me)\sand\smy\b
      | we\b | (?:the|all|none|both|each|neither)\s(?:\w+\s)?of\sus\b | there\sare\s\w+\sof\sus\b
      | (?:my|our|the)\s(?:total\s)?(?:household|family)\b | our\b(?!\s(?:\w+\s)?<persons>|\s\w+-year))
  | (?:(?:my|our|the|his|her|their)\s(?:[\w-]+\s){0,2}?(?P<role><persons>))
  | (?P<young>(?:my|our)\s\w+-(?:year|month)-old\b)
  | (?P<self>i\b|im\b|my\b)
  | (?P<third>s?he\b|his\b|her\b|<someone>)
  | (?P<thing>(?:it|the|this|there|they|nobody)\b))
"""
_BREAK = rf"""
    [;\n]\s* | [.!?]\s+(?=(?-i:[a-z])) | ,?\s(?=but\s|because\s|although\s|though\s|whereas\s)
  | (?:,\s|,?\s(?=(?:and|so|while)\s))
    (?=(?:(?:and|so|while|where)\s)?
        (?:(?:i|we|he|she|it|they|there)\b(?!,|\sare\sboth)|who\s|which\s
          |(?:my|our|the|his|her)\s(?:[\w-]+\s){{1,3}}(?:<auxiliaries>|<story_verbs>)
          |(?<=and\s)(?:<auxiliaries>|<story_verbs>|never\b|\w+n't\b|\$)))
"""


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

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @property
    def quote(self) -> str:
        return pattern(r"^(?:and|but|so)\s").sub("", self.text).strip(" ,.;")

    @cached_property
    def ideas(self) -> frozenset[str]:
        return frozenset(ideas_of(self.text))

    def before(self, quantity: Quantity) -> str:
        return self.source[max(self.start, quantity.start - 200) : quantity.start]

    def after(self, quantity: Quantity) -> str:
        return self.source[quantity.end : min(self.end, quantity.end + 200)]


@dataclass(frozen=True)
class Narrative:
    clauses: tuple[Clause, ...]
    applicant: str
    """Whom "you" in our questions means."""
    speaker: str
    """The pronoun by which the story refers to them."""

    def is_about(self, clause: Clause, person: str | None) -> bool:
        """Whether the clause may speak of the subject of one of our questions."""
        if person is None or clause.person is None:
            return True
        if person == SELF:
            return clause.person in (self.applicant, WE)
        return clause.person in (person, SOMEBODY)


def narrative_of(story: str, question: str, our_questions: Sequence[str]) -> Narrative:
    asked_for = pattern(rf"<auxiliaries>\s(?:{_SUBJECT})").match(question.strip())
    role = _role(asked_for) if asked_for else None
    role = role if role not in (SELF, WE) else None
    clauses = [*_clauses(story, role), *_clauses(question, role)]
    addressed = {role for each in our_questions for role, _ in meanings_in("persons", each)}
    people = [clause.person for clause in clauses if clause.person]
    if role and role not in addressed:
        applicant = role
    elif SOMEBODY in people and not mentions("first_person", story):
        applicant = SOMEBODY
    else:
        applicant = SELF
    pronoun = pattern(r"\b(?:s?he)\b").search(story)
    speaker = "I" if applicant == SELF else pronoun[0].lower() if pronoun else "he"
    return Narrative(tuple(clauses), applicant, speaker)


def is_english(text: str) -> bool:
    letters = [letter for letter in text if letter.isalpha()]
    if sum(letter.isascii() for letter in letters) < 0.8 * len(letters):
        return False
    foreign, english = (pattern(f"<{name}>").findall(text) for name in ("foreign", "english"))
    return len(foreign) <= len(english)


def _clauses(text: str, last_named: str | None) -> Iterator[Clause]:
    quantities = quantities_in(text)
    inside = {at for each in quantities for at in range(each.start, each.end)}
    # The same length as the text, so that offsets hold in both.
    plain = text.replace("’", "'")
    person: str | None = None
    for prose in sentences_of(Prose(plain, tuple(range(len(plain))))):
        first, last = sentence = prose.source_span()
        cuts = [
            each for each in pattern(_BREAK).finditer(plain, first, last) if _cuts(each, inside)
        ]
        edges = [first, *(edge for cut in cuts for edge in cut.span()), last]
        person, wishing = None, False
        for start, end in list(pairwise(edges))[::2]:
            words = plain[start:end]
            subject = pattern(rf"(?<![\w'])(?:{_SUBJECT})").search(words)
            continues = pattern(
                r"(?:and|but)\s(?:<auxiliaries>|<story_verbs>|never\b|\w+n't\b)"
            ).match(words)
            if words.startswith("who "):
                person = last_named
            elif not continues:
                person = _opening_person(words, subject, last_named)
            for role, _ in meanings_in("persons", words):
                if not pattern(r"(?:i'm|i\sam|\bs?he's|\bis)\san?\b").search(words):
                    last_named = role
            wished = (
                start
                if wishing and continues
                else start
                + _wish_in(
                    words, prose.text.endswith("?") and (start == first or bool(_asks(words)))
                )
            )
            wishing = wished < end
            own = tuple(each for each in quantities if start <= each.start < end)
            yield Clause(text, start, end, sentence, person, wished, own)


def _cuts(found: re.Match[str], inside: set[int]) -> bool:
    """ "My wife and I" is one subject, and "between 3 and 5" one amount."""
    text = found.string
    joint = pattern(r"(?:^|[.,!?]\s|\bbut\s)(?:(?:my|our)\s(?:\w+\s)?<persons>|s?he)$")
    return found.start() not in inside and not joint.search(
        text[max(0, found.start() - 60) : found.start()]
    )


def _opening_person(
    words: str, subject: re.Match[str] | None, last_named: str | None
) -> str | None:
    named = pattern(
        r"(?-i:[A-Z][a-z]+)(?:\s(?-i:[A-Z][a-z]+))?(?:,\s\d+,)?\s(?:is|has|lives|works|earns|was)\s"
    ).match(words)
    if named and not (subject and subject.start() == 0):
        return SOMEBODY if pattern(r"\d|an?\s|lives|works|earns").search(words) else None
    if subject is None:
        return None
    role = _role(subject)
    return (last_named or SOMEBODY) if role == SOMEBODY else role


def _role(subject: re.Match[str]) -> str | None:
    if subject["role"]:
        return str(meaning_in("persons", subject["role"]))
    groups = {"we": WE, "young": "child", "self": SELF, "third": SOMEBODY}
    return next((role for group, role in groups.items() if subject[group]), None)


def _asks(words: str) -> re.Match[str] | None:
    return pattern(
        r"(?:(?:so|but|and)\s)?(?:<auxiliaries>\s(?:i|we|my|it|s?he|you)\b|<question_words>)"
    ).match(words)


def _wish_in(words: str, is_question: bool) -> int:
    if is_question:
        return 0
    wish = pattern("<wishes>").search(words)
    return wish.start() if wish else len(words)


def given_in_question(clause: Clause) -> Clause | None:
    """What a question takes for granted: the "as a contractor" of "Can I get it as a contractor?"."""
    if clause.wished_from != clause.start or not clause.source[: clause.sentence[1]].endswith("?"):
        return None
    given = pattern(
        r"\b(?:as(?=\san?\s)|(?:if|when|since|now\sthat|while)(?=\s(?:i|we|my|s?he|it)\b))"
    )
    if not (found := given.search(clause.text)):
        return None
    start = clause.start + found.start()
    subject = pattern(rf"\s(?:{_SUBJECT})").match(clause.text, found.end())
    person = _role(subject) if subject else clause.person
    own = tuple(each for each in clause.quantities if each.start >= start)
    return replace(clause, start=start, person=person, wished_from=clause.end, quantities=own)
