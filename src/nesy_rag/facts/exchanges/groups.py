"""What a yes or a no tells of our facts, and what all the replies tell together."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from nesy_rag.core.answers import Answer, Reading
from nesy_rag.core.modules import DynamicFact
from nesy_rag.core.values import Bounds, Scalar
from nesy_rag.facts.bounds import both
from nesy_rag.facts.exchanges.links import Link
from nesy_rag.facts.exchanges.targets import Target
from nesy_rag.facts.wording.questions import Point, point_of

# Of two matches, the one that scores this much higher stands alone.
_CLEARLY_CLOSER = 0.05


@dataclass(frozen=True, slots=True)
class Told:
    target: Target
    value: Scalar | Bounds
    score: float
    quote: str = ""

    @property
    def settles_its_fact(self) -> bool:
        """One alternative affirms "A or B", but does not deny it."""
        return not self.target.point.depth or self.value is self.target.whole.deciding

    def answer(self) -> Answer:
        return Answer(self.target.fact.id, self.value, "history", self.quote)


def groups_told(
    point: Point, holds: bool, links: Mapping[Point, list[Link]]
) -> Iterator[list[Told]]:
    """What a reply tells, as groups in each of which at least one thing is true."""
    if _is_asked_whole(point, links) and (whole := list(_of_one_point(links[point], holds))):
        yield from whole
    elif point.parts:
        each = [list(groups_told(part, holds, links)) for part in point.parts]
        if holds != point.deciding:
            yield from (group for groups in each for group in groups)
        else:
            yield from ([told for group in way for told in group] for way in product(*each))


def _is_asked_whole(point: Point, links: Mapping[Point, list[Link]]) -> bool:
    """Whether one of our questions asks it, more nearly than several ask its parts."""
    if not links[point]:
        return False
    by_part = [link for part in point.parts for link in links[part][:1]]
    are_several = len({link.pair.target.fact for link in by_part}) == len(point.parts)
    margin = 0 if are_several else 2 * _CLEARLY_CLOSER
    return all(links[point][0].score >= link.score - margin for link in by_part)


def _of_one_point(links: Sequence[Link], holds: bool) -> Iterator[list[Told]]:
    best, *others = links
    same = [link for link in others if _asks_the_same(link, best)]
    pieces = _pieces([best, *(link for link in others if link not in same)])
    if holds and not best.pair.theirs.deciding and best not in pieces:
        yield from ([Told(link.pair.target, True, link.score)] for link in pieces)
    if len(pieces) > 1 and best in pieces:
        told = [Told(link.pair.target, holds, link.score) for link in pieces]
        are_choices = best.pair.theirs.deciding and not any(p.pair.ours.deciding for p in pieces)
        yield from [told] if holds == are_choices else ([each] for each in told)
        return
    for link in (best, *(link for link in same if link.pair.target.type.kind == "bool")):
        if (value := link.if_yes if holds else link.if_no) is not None:
            yield [Told(link.pair.target, value, link.score)]


def _asks_the_same(link: Link, best: Link) -> bool:
    ours, other = link.pair.ours, best.pair.ours
    is_as_close = link.score >= best.score - _CLEARLY_CLOSER and not link.pair.substitutes
    return (is_as_close or ours.ideas == other.ideas) and ours.owner == other.owner


def _pieces(links: Sequence[Link]) -> list[Link]:
    """Our questions that make up theirs, as "a veteran who lives abroad" is made of two."""
    pieces: list[Link] = []
    covered: frozenset[str] = frozenset()
    for link in links:
        ideas = link.pair.ours.ideas
        if link.if_yes is True and not link.pair.unsaid and 2 * len(ideas - covered) > len(ideas):
            pieces.append(link)
        if link in pieces or link is links[0]:
            covered |= ideas
    return pieces


def read_together(groups: Sequence[Sequence[Told]], facts: Sequence[DynamicFact]) -> Reading:
    sure: list[Told] = []
    either: dict[tuple[Answer, ...], None] = {}
    for group in groups:
        distinct = {(each.target.fact, each.value): each for each in group}
        if len(group) > 1 and not all(each.settles_its_fact for each in group):
            continue
        if len(distinct) == 1:
            sure.append(group[0])
        else:
            either[tuple(each.answer() for each in distinct.values())] = None
    answers, caveats = [], []
    for fact in facts:
        told = sorted(_on_the_whole(fact, sure), key=lambda each: -each.score)
        if fact.type.kind == "bool":
            told = [each for each in told if each.score >= told[0].score - _CLEARLY_CLOSER]
        if agreed := _agreed(told):
            answers.append(agreed.answer())
        elif told:
            caveats.append(f"The earlier answers disagree on “{fact.question}”.")
    return Reading(tuple(answers), tuple(caveats), tuple(either))


def _on_the_whole(fact: DynamicFact, sure: Sequence[Told]) -> list[Told]:
    """It takes a no to every alternative to deny "A or B", and a yes to each conjunct to affirm."""
    told = [each for each in sure if each.target.fact is fact]
    parts = [each for each in told if not each.settles_its_fact]
    whole = [each for each in told if each.settles_its_fact]
    if parts and {each.target.point for each in parts} == set(point_of(fact.question).parts):
        whole += filter(None, [_agreed(parts)])
    return whole


def _agreed(told: Sequence[Told]) -> Told | None:
    value = told[0].value if told else None
    for each in told[1:]:
        value = None if value is None else both(value, each.value)
    quote = " ".join(dict.fromkeys(each.quote for each in told))
    return None if value is None else replace(told[0], value=value, quote=quote)
