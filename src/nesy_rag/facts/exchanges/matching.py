"""Which of our questions a question in other words asks, and what each reply to it tells."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from nesy_rag.facts.exchanges.links import Link, link_between
from nesy_rag.facts.exchanges.pairs import Pair
from nesy_rag.facts.exchanges.targets import Target
from nesy_rag.facts.exchanges.typed import typed_link
from nesy_rag.facts.exchanges.weighing import LEAST_CHANCE, chances
from nesy_rag.facts.wording.questions import Point
from nesy_rag.facts.wording.statements import statement_of
from nesy_rag.models.interfaces import Embedder, Entailment

_UNRELATED = 0.2
# Below both of these, no model is asked.
_DOUBTFUL = 0.05
_NEAR_IN_MEANING = 0.6
_ENTAILED = 0.6
_SURE = 0.9
_NEAREST = 40
_MOST_JUDGED = 24


@dataclass(frozen=True, slots=True)
class _View:
    """The model's chances that theirs entails ours, the reverse, and that they clash."""

    forward: float = 0
    back: float = 0
    clash: float = 0


def links_of(
    points: Sequence[Point],
    targets: Sequence[Target],
    *,
    today: date,
    embedder: Embedder,
    entailment: Entailment,
) -> Mapping[Point, list[Link]]:
    """For each of their points, the targets that it may ask, best first."""
    pairs = pairs_of(points, targets, embedder)
    links = [
        link
        for pair in pairs
        if pair.target.fact.type.kind != "bool"
        for link in typed_link(pair, today)
    ]
    links += _yes_or_no_links(list(filter(is_candidate, pairs)), today, entailment)
    found: dict[Point, list[Link]] = {point: [] for point in points}
    for link in sorted(links, key=lambda link: -link.score):
        found[link.pair.theirs].append(link)
    return found


def pairs_of(points: Sequence[Point], targets: Sequence[Target], embedder: Embedder) -> list[Pair]:
    """Each point beside the targets nearest to it, the most alike first."""
    texts = [point.positive for point in (*points, *(target.point for target in targets))]
    vectors = embedder.embed_queries(texts)
    cosines = vectors[: len(points)] @ vectors[len(points) :].T
    pairs = [
        Pair(point, targets[column], float(cosines[row, column]))
        for row, point in enumerate(points)
        for column in np.argsort(-cosines[row], kind="stable")[:_NEAREST]
    ]
    return sorted(pairs, key=lambda pair: -pair.score)


def is_candidate(pair: Pair) -> bool:
    are_yes_or_no = pair.target.fact.type.kind == "bool" and not pair.theirs.wants_value
    return are_yes_or_no and pair.score > _UNRELATED and pair.is_comparable


def _yes_or_no_links(pairs: Sequence[Pair], today: date, entailment: Entailment) -> Iterator[Link]:
    firsts = {pair.theirs: pair for pair in reversed(pairs)}
    weighed = {pair: chances(pair) for pair in pairs}
    nearest = [
        pair for pair in pairs if pair is firsts[pair.theirs] and _is_doubtful(pair, weighed[pair])
    ]
    negated = [pair for pair in nearest if pair.differs_in_negation and not pair.ours.limit]
    as_worded = _judged({each: (each.theirs.text, each.ours.text) for each in negated}, entailment)
    # One may deny in other words what the other denies outright: "too ill" and "unable".
    same = [pair for pair, view in as_worded.items() if min(view.forward, view.back) >= _SURE]
    yield from (Link(pair, pair.score, if_yes=True, if_no=False) for pair in same)
    texts = {
        each: (each.theirs.positive, each.ours.positive) for each in nearest if each not in same
    }
    views = _judged(texts, entailment)
    for pair in pairs:
        carried = _carried(pair, weighed[pair], views.get(pair, _View()))
        if pair not in same and any(carried) and (link := link_between(pair, *carried, today)):
            yield link


def _is_doubtful(pair: Pair, weighed: tuple[float, float]) -> bool:
    if all(_carried(pair, weighed, _View())):
        return bool(pair.unsaid and pair.beyond) or pair.differs_in_negation
    return max(weighed) > _DOUBTFUL or pair.cosine >= _NEAR_IN_MEANING


def _carried(pair: Pair, weighed: tuple[float, float], view: _View) -> tuple[bool, bool]:
    """Whether theirs implies ours, and whether ours implies theirs, each without its negation."""
    if view.clash >= _SURE and pair.unsaid and pair.beyond and not pair.opposed:
        return False, False
    # Where each has words of its own, the model's leaning one way only is often chance.
    least = _SURE if pair.substitutes and min(view.forward, view.back) < _ENTAILED else _ENTAILED
    implies, implied = weighed
    return (
        view.forward >= least or (implies >= LEAST_CHANCE and not pair.may_say_too_little),
        view.back >= least or (implied >= LEAST_CHANCE and not pair.may_ask_more),
    )


def _judged(questions: Mapping[Pair, tuple[str, str]], entailment: Entailment) -> dict[Pair, _View]:
    stated = [(statement_of(one), statement_of(other)) for one, other in questions.values()]
    if not (stated := stated[:_MOST_JUDGED]):
        return {}
    judged = entailment.judge([*stated, *(each[::-1] for each in stated)]).tolist()
    return {
        pair: _View(forward[0], back[0], max(forward[1], back[1]))
        for pair, forward, back in zip(questions, judged, judged[len(stated) :], strict=False)
    }
