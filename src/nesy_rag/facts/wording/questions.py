"""What a question asks: of whom, of which things, with what polarity and against which limit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from nesy_rag.facts.wording.coordination import Connective, parts_of
from nesy_rag.facts.wording.vocabulary import (
    form,
    ideas_of,
    meaning_in,
    meanings_in,
    mentions,
    opens,
    table,
)
from nesy_rag.language.phrases import phrase
from nesy_rag.language.quantities import Quantity, quantities_in
from nesy_rag.language.rewording import clause_of_question

SELF = "self"
THEY = "they"
"""Somebody whom the question does not name."""


_DEEPEST = 3
_LONGEST_SUBJECT = 5
_WORDS_BEFORE_THE_VERB = 7


@dataclass(frozen=True)
class Point:
    """Something that is asked. "Do you live in Ohio or Utah?" is a point with two parts."""

    text: str
    own_words: str = ""
    """Of a part: the words that the other parts do not share."""
    asides: str = ""
    """What stood in brackets, which a paraphrase may keep or drop."""
    depth: int = 0

    @cached_property
    def _coordination(self) -> tuple[tuple["Point", ...], Connective]:
        parts, connective = parts_of(self.text) if self.depth < _DEEPEST else ([], "and")
        points = (
            Point(each.question, each.own_words, self.asides, self.depth + 1) for each in parts
        )
        return tuple(points), connective

    @property
    def parts(self) -> tuple["Point", ...]:
        return self._coordination[0]

    def with_parts(self) -> Iterator["Point"]:
        yield self
        for part in self.parts:
            yield from part.with_parts()

    @property
    def deciding(self) -> bool:
        """The value of one part that settles the whole: true under "or", false under "and"."""
        return bool(self.parts) and self._coordination[1] == "or"

    @cached_property
    def _quantities(self) -> tuple[Quantity, ...]:
        return quantities_in(self.text)

    @cached_property
    def limit(self) -> Quantity | None:
        """The one amount that it tests. The 2 of "a level 2 permit" is a name."""
        amounts = [each for each in self._quantities if each.compared] or self._quantities
        # "Did you earn over $900 within the last 12 months?" tests the earnings.
        amounts = [each for each in amounts if not self._is_a_window(each)] or amounts
        if len(amounts) != 1 or not (only := amounts[0]).tests:
            return None
        is_age = only.end == len(self.text) and mentions(
            "said_of_a_person", self.text[: only.start]
        )
        return only if only.kind != "number" or only.compared or is_age else None

    def _is_a_window(self, amount: Quantity) -> bool:
        return amount.kind == "duration" and opens("window_of_time", self.text[amount.start :])

    @cached_property
    def without_limit(self) -> str:
        limit = self.limit
        return f"{self.text[: limit.start]} {self.text[limit.end :]}" if limit else self.text

    @cached_property
    def _negators(self) -> list[re.Match[str]]:
        return [
            found
            for found in form("negators").finditer(self.text)
            if not any(each.start <= found.start() < each.end for each in self._quantities)
        ]

    def is_negated(self, against: frozenset[str] = frozenset()) -> bool:
        """A negation past the main verb counts only against words that say what it denies."""
        counted = [
            found
            for found in self._negators
            if self._negates_the_verb(found) or against & self._denied_by(found)
        ]
        return len(counted) % 2 == 1

    def _denied_by(self, negator: re.Match[str]) -> frozenset[str]:
        reach = 1 if negator[0].lower() == "non" else 3
        return ideas_of(" ".join(self.text[negator.end() :].split()[:reach]))

    def _negates_the_verb(self, negator: re.Match[str]) -> bool:
        before = self.text[: negator.start()]
        # "Are you camping without a permit?" does not deny the camping.
        if negator[0].lower() == "without" and ideas_of(before):
            return False
        is_early = len(before.split()) <= _WORDS_BEFORE_THE_VERB
        return is_early and not mentions("subordinator", before) and negator[0].lower() != "non"

    @cached_property
    def positive(self) -> str:
        """The text without its negations."""
        text = self.text
        for found in reversed(self._negators):
            kept = table("affirmed").get(found[0].lower(), "")
            text = text[: found.start()] + kept + text[found.end() :]
        return " ".join(text.split())

    @cached_property
    def ideas(self) -> frozenset[str]:
        """Without those of its limit and its negations."""
        return ideas_of(form("negators").sub(" ", self.without_limit))

    @cached_property
    def name_ideas(self) -> frozenset[str]:
        return ideas_of(" ".join(self.names))

    @cached_property
    def last_word_ideas(self) -> frozenset[str]:
        return ideas_of(self.positive.rpartition(" ")[2])

    @cached_property
    def takes_wishes(self) -> bool:
        """Whether a story's wish or plan may answer it."""
        return self.person != SELF or mentions("prospective", self.text)

    @cached_property
    def own(self) -> frozenset[str]:
        return ideas_of(self.own_words)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(form("proper_name").findall(self.text))

    @cached_property
    def person(self) -> str | None:
        """Its subject: SELF, THEY, a role such as "child", or None for a thing."""
        if not (found := form("asked_of").match(self.text)):
            return None
        return meaning_in("persons", found["other"]) if found["other"] else found.lastgroup

    @cached_property
    def subject(self) -> str:
        """Its words, or none where they cannot be told from the rest."""
        clause = clause_of_question(phrase(self.text))
        words = (clause.subject if clause.complement else clause.subject[:-1]) if clause else None
        return words.text if words and len(words) <= _LONGEST_SUBJECT else ""

    @cached_property
    def roles(self) -> tuple[str, ...]:
        """The other people whom it names. "Are you a parent?" names none."""
        being = form("asks_what_you_are").match(self.text)
        start = self.text.find(" ", being.end()) if being and being["article"] else 0
        return tuple(role for role, _ in meanings_in("persons", self.text[start:]))

    @cached_property
    def owner(self) -> str | None:
        """Whose age or amount it is: the child's, in "Do you have a child under 5?"."""
        if self.roles:
            return self.roles[-1]
        is_yours = re.search(r"\byour (?:\w+ )?(?:age|date|birth)", self.text, re.IGNORECASE)
        return self.person or (SELF if is_yours else None)

    @property
    def wants_value(self) -> bool:
        return not opens("auxiliaries", self.text) and opens("asks_for_value", self.text)

    def as_named(self, ideas: frozenset[str]) -> frozenset[str]:
        """The ideas, with a name of this question added where they hold its initials."""
        for name in self.names:
            initials = "".join(word[0] for word in name.split() if word[0].isupper())
            after = re.findall(r"\b[A-Z]{2,}\b", self.asides) if name == self.names[-1] else []
            if any(len(short) > 1 and ideas & ideas_of(short) for short in (initials, *after)):
                ideas |= ideas_of(name)
        return ideas


@lru_cache(maxsize=4096)
def point_of(question: str) -> Point:
    text = form("closed_up_non").sub("non-", " ".join(question.replace("’", "'").split()))
    text = form("past_period").sub("within the last", text).replace("you're", "you are")
    text = form("one_or_more").sub("", text)
    if framed := form("framed_words").fullmatch(text):
        text = framed[1]
    aside = form("aside")
    return Point(aside.sub("", text).strip(" ?.") or text, asides=" ".join(aside.findall(text)))
