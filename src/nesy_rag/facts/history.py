"""Facts from earlier exchanges, in anyone's words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice, product

from nesy_rag.core.answers import Answer, Reading
from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.modules import DynamicFact
from nesy_rag.core.values import Bounds, Scalar
from nesy_rag.facts.bounds import both
from nesy_rag.facts.matching import Link, links_of
from nesy_rag.facts.pairs import Target, targets_of
from nesy_rag.facts.replies import reply_in
from nesy_rag.facts.values import read_value
from nesy_rag.facts.wording.questions import Point, point_of
from nesy_rag.facts.wording.vocabulary import spoken
from nesy_rag.models.interfaces import Embedder, Entailment

# Of two matches, the one that scores this much higher stands alone.
_CLEARLY_CLOSER = 0.05
_MOST_GROUPS = 32


@dataclass(frozen=True, slots=True)
class _Exchange:
    question: str
    answer: str

    @property
    def quote(self) -> str:
        return f"{self.question} {self.answer}".strip()


@dataclass(frozen=True, slots=True)
class _Told:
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


def read_history(
    exchanges: Sequence[tuple[str, str]],
    facts: Sequence[DynamicFact],
    *,
    today: date,
    embedder: Embedder,
    entailment: Entailment,
) -> Reading:
    latest = {spoken(question): _Exchange(question, answer) for question, answer in exchanges}
    ours = {spoken(fact.question) for fact in facts}
    direct = {fact: latest[key] for fact in facts if (key := spoken(fact.question)) in latest}
    others = [each for key, each in sorted(latest.items()) if key and key not in ours]
    if not others or len(direct) == len(facts):
        return _read_as_values(direct, today)

    points = {point: None for each in others for point in _with_parts(point_of(each.question))}
    targets = list(targets_of(facts))
    links = links_of(list(points), targets, today=today, embedder=embedder, entailment=entailment)
    groups: list[list[_Told]] = []
    worded: dict[DynamicFact, _Exchange] = {}
    for exchange in others:
        point, reply = point_of(exchange.question), reply_in(exchange.answer)
        if reply in ("yes", "no") and not point.wants_value:
            for group in islice(_groups(point, reply == "yes", links), _MOST_GROUPS):
                groups.append([replace(each, quote=exchange.quote) for each in group])
        elif (best := links[point][:1]) and not best[0].pair.ours.depth:
            worded.setdefault(best[0].pair.target.fact, exchange)
    inferred = _read_as_groups(groups, [fact for fact in facts if fact not in direct])
    given = _read_as_values(worded | direct, today)
    valued = {each.fact for each in given.answers if each.value is not None}
    answers = {each.fact: each for each in given.answers}
    answers |= {each.fact: each for each in inferred.answers if each.fact not in valued}
    return Reading(tuple(answers.values()), given.caveats + inferred.caveats, inferred.either)


def _with_parts(point: Point) -> Iterator[Point]:
    yield point
    for part in point.parts:
        yield from _with_parts(part)


def _read_as_values(replies: Mapping[DynamicFact, _Exchange], today: date) -> Reading:
    answers, caveats = [], []
    for fact, exchange in replies.items():
        try:
            read = read_value(exchange.answer, fact.type, today, fact.question, exchange.question)
        except UnclearValueError as unclear:
            caveats.append(f"The answer to “{exchange.question}” was not used: {unclear}.")
        else:
            answers.append(Answer(fact.id, read.value, "history", exchange.quote, read.since))
    return Reading(tuple(answers), tuple(caveats))


def _groups(point: Point, holds: bool, links: Mapping[Point, list[Link]]) -> Iterator[list[_Told]]:
    """What a reply tells, as groups in each of which at least one thing is true."""
    by_part = max((link.score for part in point.parts for link in links[part][:1]), default=0)
    if links[point] and (not point.parts or links[point][0].score >= by_part - 2 * _CLEARLY_CLOSER):
        yield from _of_one_point(links[point], holds)
    elif point.parts:
        each = [list(_groups(part, holds, links)) for part in point.parts]
        if holds != point.deciding:
            yield from (group for groups in each for group in groups)
        else:
            yield from ([told for group in way for told in group] for way in product(*each))


def _of_one_point(links: Sequence[Link], holds: bool) -> Iterator[list[_Told]]:
    """The best match, and those that ask the same or, with it, make up their question."""
    best, *others = links
    same, spanned, covered = [best], [best], best.pair.ours.ideas
    for link in others:
        ours = link.pair.ours
        is_as_close = link.score >= best.score - _CLEARLY_CLOSER and not link.pair.substitutes
        if (
            is_as_close or ours.ideas == best.pair.ours.ideas
        ) and ours.owner == best.pair.ours.owner:
            same += [link] if link.pair.target.type.kind == "bool" else []
        elif not link.pair.unsaid and len(ours.ideas - covered) > len(ours.ideas) / 2:
            if link.if_yes is True and best.if_yes is True and not best.pair.unsaid:
                spanned.append(link)
                covered |= ours.ideas
    if len(spanned) > 1:
        told = [_Told(link.pair.target, holds, link.score) for link in spanned]
        yield from ([each] for each in told) if holds else [told]
        return
    for link in same:
        if (value := link.if_yes if holds else link.if_no) is not None:
            yield [_Told(link.pair.target, value, link.score)]


def _read_as_groups(groups: Sequence[Sequence[_Told]], facts: Sequence[DynamicFact]) -> Reading:
    sure, either = [], {}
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


def _on_the_whole(fact: DynamicFact, sure: Sequence[_Told]) -> list[_Told]:
    """It takes a no to every alternative to deny "A or B", and a yes to each conjunct to affirm."""
    told = [each for each in sure if each.target.fact is fact]
    parts = [each for each in told if not each.settles_its_fact]
    is_complete = {each.target.point for each in parts} == set(point_of(fact.question).parts)
    return told if is_complete else [each for each in told if each.settles_its_fact]


def _agreed(told: Sequence[_Told]) -> _Told | None:
    value = told[0].value if told else None
    for each in told[1:]:
        value = None if value is None else both(value, each.value)
    quote = " ".join(dict.fromkeys(each.quote for each in told))
    return None if value is None else replace(told[0], value=value, quote=quote)
