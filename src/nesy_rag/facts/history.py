"""Facts from earlier exchanges, in anyone's words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from nesy_rag.core.answers import Answer, Reading
from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.modules import DynamicFact
from nesy_rag.core.values import Bounds, Scalar
from nesy_rag.facts.bounds import both
from nesy_rag.facts.likeness import cover
from nesy_rag.facts.matching import WHOLE, Link, Target, links_of, targets_of
from nesy_rag.facts.questions import Point, asking
from nesy_rag.facts.replies import reply_in
from nesy_rag.facts.values import read_value
from nesy_rag.facts.vocabulary import spoken
from nesy_rag.models.interfaces import Embedder, Entailment

# Two answers that disagree cancel out, unless one is clearly the closer match.
_CLEARLY_CLOSER = 0.05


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
    value: Scalar | Bounds | None
    """None is "I don't know"."""
    score: float
    quote: str


def read_history(
    exchanges: Sequence[tuple[str, str]],
    facts: Sequence[DynamicFact],
    *,
    today: date,
    embedder: Embedder,
    entailment: Entailment,
) -> Reading:
    latest = {spoken(question): _Exchange(question, answer) for question, answer in exchanges}
    direct = [(fact, latest[key]) for fact in facts if (key := spoken(fact.question)) in latest]
    asked = {exchange for _, exchange in direct}
    others = [each for key, each in sorted(latest.items()) if key and each not in asked]
    answered = {fact.id for fact, _ in direct}
    if not others or len(answered) == len(facts):
        return _read_directly(direct, today)

    targets = targets_of(facts)
    theirs = (asking(each.question) for each in others)
    points = list(dict.fromkeys(point for each in theirs for point in (each.whole, *each.points)))
    links = links_of(points, targets, today=today, embedder=embedder, entailment=entailment)
    told: list[_Told] = []
    either: list[tuple[Answer, ...]] = []
    for exchange in others:
        sure, group = _what_it_tells(exchange, links)
        told += sure
        if len({each.fact for each in group}) > 1:
            either.append(group)
    open_facts = [fact for fact in facts if fact.id not in answered]
    inferred = _joined(open_facts, told)
    given = _read_directly(direct, today)
    return Reading(
        given.answers + inferred.answers, given.caveats + inferred.caveats, tuple(either)
    )


def _read_directly(pairs: Sequence[tuple[DynamicFact, _Exchange]], today: date) -> Reading:
    answers, caveats = [], []
    for fact, exchange in pairs:
        try:
            read = read_value(exchange.answer, fact.type, today, fact.question)
        except UnclearValueError as unclear:
            caveats.append(f"The answer to “{exchange.question}” was not used: {unclear}.")
        else:
            answers.append(Answer(fact.id, read.value, "history", exchange.quote, read.since))
    return Reading(tuple(answers), tuple(caveats))


def _what_it_tells(
    exchange: _Exchange, links: Mapping[Point, list[Link]]
) -> tuple[list[_Told], tuple[Answer, ...]]:
    """What the exchange settles, and a group of answers of which it says only that one holds."""
    theirs, reply = asking(exchange.question), reply_in(exchange.answer)
    if reply is None:
        return [], ()
    whole = [link for link in links[theirs.whole] if _same_points(theirs.points, link.target)]
    by_point = [
        [link for link in links[point] if _same_points([point], link.target)]
        for point in theirs.points
    ]
    if whole and (
        len(by_point) == 1
        or whole[0].score >= max((each[0].score for each in by_point if each), default=0) - 0.1
    ):
        by_point = [whole]
    told = [
        [
            _Told(link.target, value, link.score, exchange.quote)
            for link in _best(each)
            if (value := link.if_yes if reply == "yes" else link.if_no) is not None
        ]
        for each in by_point
    ]
    if reply == "unknown":
        best = [link for each in by_point for link in _best(each)]
        return [_Told(link.target, None, link.score, exchange.quote) for link in best], ()
    if len(told) == 1 or (reply == "yes") == (theirs.connective == "and"):
        return [each for some in told for each in some], ()
    if not all(told):
        return [], ()
    group = [_of_the_fact(some[0]) for some in told]
    if None in group:
        return [], ()
    sure = [each for each in group if each]
    if len({(each.target.fact.id, each.value) for each in sure}) == 1:
        return sure[:1], ()
    return [], tuple(
        Answer(each.target.fact.id, each.value, "history", each.quote) for each in sure
    )


def _same_points(theirs: Sequence[Point], target: Target) -> bool:
    """Whether neither side has an alternative or a conjunct that the other leaves out."""
    ours = asking(target.fact.question).points if target.index == WHOLE else (target.point,)
    said = frozenset(idea for point in theirs for idea in point.ideas | point.own)
    if target.fact.type.kind != "bool":
        return len(theirs) == 1
    if target.index != WHOLE and cover(target.point.own, said) == 0 and target.point.own:
        return False
    left_out = len(ours) > 1 and any(point.own and not cover(point.own, said) for point in ours)
    added = len(theirs) > 1 and any(
        point.own and not cover(point.own, target.wording) for point in theirs
    )
    return not (left_out or added)


def _best(links: Sequence[Link]) -> list[Link]:
    """The best link, and any to the same words in another of our questions."""
    return [link for link in links if link.target.point.text == links[0].target.point.text]


def _of_the_fact(told: _Told) -> _Told | None:
    """What one point's value says of its whole fact."""
    if told.target.index == WHOLE:
        return told
    decides = told.value is (asking(told.target.fact.question).connective == "or")
    return replace(told, target=replace(told.target, index=WHOLE)) if decides else None


def _joined(facts: Sequence[DynamicFact], told: Sequence[_Told]) -> Reading:
    about: dict[str, list[_Told]] = defaultdict(list)
    for each in told:
        about[each.target.fact.id].append(each)
    answers, caveats = [], []
    for fact in facts:
        said = sorted(_on_the_whole(fact, about[fact.id]), key=lambda each: -each.score)
        known = [each for each in said if each.value is not None]
        if not known:
            answers += [Answer(fact.id, None, "history", each.quote) for each in said[:1]]
            continue
        if fact.type.kind == "bool":
            known = [each for each in known if each.score >= known[0].score - _CLEARLY_CLOSER]
        value = known[0].value
        for each in known[1:]:
            value = None if value is None or each.value is None else both(value, each.value)
        if value is None:
            caveats.append(f"The earlier answers disagree on “{fact.question}”.")
        else:
            quote = " ".join(dict.fromkeys(each.quote for each in known))
            answers.append(Answer(fact.id, value, "history", quote))
    return Reading(tuple(answers), tuple(caveats))


def _on_the_whole(fact: DynamicFact, told: Sequence[_Told]) -> Iterator[_Told]:
    """One alternative affirms "A or B"; it takes all of them to deny it."""
    yield from filter(None, map(_of_the_fact, told))
    rest = {
        each.target.index: each
        for each in told
        if each.value is not None and not _of_the_fact(each)
    }
    if len(rest) == len(asking(fact.question).points):
        quote = " ".join(dict.fromkeys(each.quote for each in rest.values()))
        yield replace(min(rest.values(), key=lambda each: each.score), quote=quote)
