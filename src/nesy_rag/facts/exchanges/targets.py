"""Our facts as things that a question may ask, each beside the passage that it came from."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from nesy_rag.core.modules import DynamicFact, Module
from nesy_rag.core.values import FactType
from nesy_rag.documents.model import Chunk
from nesy_rag.facts.measures import implied_type
from nesy_rag.facts.wording.questions import Point, point_of
from nesy_rag.facts.wording.vocabulary import form, ideas_of, mentions


@dataclass(frozen=True)
class Origin:
    """The passage of one module, and all the facts that were found in it."""

    text: str = ""
    facts: tuple[DynamicFact, ...] = ()
    topic: str = ""
    """Its headings, and the question that the person asked."""

    @cached_property
    def is_impersonal(self) -> bool:
        return bool(self.text) and not mentions("second_person", self.text)


@dataclass(frozen=True)
class Target:
    """One of our facts, or one part of its question."""

    fact: DynamicFact
    point: Point
    origin: Origin = field(compare=False)

    @property
    def whole(self) -> Point:
        return point_of(self.fact.question)

    @cached_property
    def type(self) -> FactType:
        return implied_type(self.fact.type, self.fact.question)

    @cached_property
    def wording(self) -> frozenset[str]:
        """Every idea by which somebody who read the source might ask for it."""
        return _wording(self.fact)

    @cached_property
    def rivals(self) -> frozenset[str]:
        """The ideas that only the passage's other conditions have."""
        return frozenset[str]().union(*map(_wording, self.origin.facts)) - self.wording

    @cached_property
    def in_other_names(self) -> frozenset[str]:
        """The ideas of the passage's proper names, other than those of this question."""
        names = set(form("proper_name").findall(self.origin.text.replace("\n", " . ")))
        return ideas_of(
            " ".join(each for each in names if not any(own in each for own in self.point.names))
        )

    @cached_property
    def background(self) -> frozenset[str]:
        """The ideas of the passage that are in no condition: its topic and its outcomes."""
        return (ideas_of(self.origin.text) | self.topic) - self.rivals - self.wording

    @cached_property
    def topic(self) -> frozenset[str]:
        """The ideas that anybody may add to a question on this passage, or leave out of it."""
        counts = Counter(idea for each in self.neighbours for idea in each)
        return ideas_of(self.origin.topic) | {idea for idea, count in counts.items() if count > 1}

    @cached_property
    def neighbours(self) -> list[frozenset[str]]:
        """The ideas of each clause and item of the passage, without the words that it cites."""
        return [ideas_of(each) for each in re.split(r"[\n.,;:]", self._uncited)]

    @cached_property
    def repeated(self) -> frozenset[str]:
        """Its ideas that the passage has elsewhere too, so that they do not single it out."""
        return (ideas_of(self._uncited) | self.topic) & self.wording

    @cached_property
    def _uncited(self) -> str:
        text = self.origin.text
        for quote in self.fact.quotes:
            text = text.replace(quote.text, "\n", 1)
        return text


def origin_of(module: Module, chunks: Sequence[Chunk], question: str) -> Origin:
    topic = [question, *(heading for chunk in chunks for heading in chunk.headings)]
    return Origin("\n".join(chunk.text for chunk in chunks), module.facts, "\n".join(topic))


def targets_of(facts: Sequence[DynamicFact], origins: Mapping[str, Origin]) -> Iterator[Target]:
    for fact in facts:
        whole, origin = point_of(fact.question), origins.get(fact.module, Origin())
        parts = whole.parts if fact.type.kind == "bool" else ()
        yield from (Target(fact, point, origin) for point in (whole, *parts))


def _wording(fact: DynamicFact) -> frozenset[str]:
    return ideas_of(" ".join([fact.question, *(quote.text for quote in fact.quotes)]))
