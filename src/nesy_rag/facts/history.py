"""Facts from earlier exchanges, in anyone's words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from nesy_rag.core.answers import Answer, Reading
from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.modules import DynamicFact
from nesy_rag.facts.exchanges.groups import Told, groups_told, read_together
from nesy_rag.facts.exchanges.links import Link
from nesy_rag.facts.exchanges.matching import links_of
from nesy_rag.facts.exchanges.piecemeal import Piece, denied_jointly, pieces_in, told_piecemeal
from nesy_rag.facts.exchanges.presupposed import presupposed
from nesy_rag.facts.exchanges.targets import Origin, Target, targets_of
from nesy_rag.facts.replies import reply_in
from nesy_rag.facts.values import read_value
from nesy_rag.facts.wording.questions import Point, point_of
from nesy_rag.facts.wording.vocabulary import spoken
from nesy_rag.models.interfaces import Embedder, Entailment

_MOST_GROUPS = 32


@dataclass(frozen=True, slots=True)
class _Exchange:
    question: str
    answer: str

    @property
    def quote(self) -> str:
        return f"{self.question} {self.answer}".strip()


def read_history(
    exchanges: Sequence[tuple[str, str]],
    facts: Sequence[DynamicFact],
    *,
    origins: Mapping[str, Origin],
    today: date,
    embedder: Embedder,
    entailment: Entailment,
) -> Reading:
    """`origins` holds the passage of each module, by the module's name."""
    latest = {spoken(question): _Exchange(question, answer) for question, answer in exchanges}
    ours = {spoken(fact.question) for fact in facts}
    direct = {fact: latest[key] for fact in facts if (key := spoken(fact.question)) in latest}
    others = [each for key, each in sorted(latest.items()) if key and key not in ours]
    if not others or len(direct) == len(facts):
        return _read_as_values(direct, today)

    points = {point: None for each in others for point in point_of(each.question).with_parts()}
    targets = list(targets_of(facts, origins))
    links = links_of(list(points), targets, today=today, embedder=embedder, entailment=entailment)
    groups: list[list[Told]] = []
    pieces: list[Piece] = []
    worded: dict[DynamicFact, _Exchange] = {}
    for exchange in others:
        point, reply = point_of(exchange.question), reply_in(exchange.answer)
        if reply in ("yes", "no") and not point.wants_value:
            for group in _told_by(point, reply == "yes", links, targets):
                groups.append([replace(each, quote=exchange.quote) for each in group])
            pieces += pieces_in(point, reply == "yes", exchange.quote, links)
        elif (best := links[point][:1]) and not best[0].pair.ours.depth:
            worded.setdefault(best[0].pair.target.fact, exchange)
    groups += ([told] for told in told_piecemeal(pieces))
    inferred = read_together(groups, [fact for fact in facts if fact not in direct])
    given = _read_as_values(worded | direct, today)
    valued = {each.fact for each in given.answers if each.value is not None}
    answers = {each.fact: each for each in given.answers}
    answers |= {each.fact: each for each in inferred.answers if each.fact not in valued}
    return Reading(tuple(answers.values()), given.caveats + inferred.caveats, inferred.either)


def _told_by(
    point: Point, holds: bool, links: Mapping[Point, list[Link]], targets: Sequence[Target]
) -> Iterator[list[Told]]:
    yield from islice(groups_told(point, holds, links), _MOST_GROUPS)
    yield from ([told] for told in presupposed(point, targets))
    if links[point] and not holds:
        yield from denied_jointly(links[point], targets)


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
