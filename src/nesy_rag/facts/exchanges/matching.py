"""Which of our questions a question in other words asks, and what each reply to it tells."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

import numpy as np

from nesy_rag.facts.bounds import opposite, settles
from nesy_rag.facts.exchanges.pairs import SAME, Link, Pair, Target, link_as_asked
from nesy_rag.facts.exchanges.typed import typed_link
from nesy_rag.facts.thresholds import limit_as, tested_type
from nesy_rag.facts.wording.questions import Point
from nesy_rag.facts.wording.statements import statement_of
from nesy_rag.facts.wording.vocabulary import (
    ideas_of,
)
from nesy_rag.models.interfaces import Embedder, Entailment

# Below both of these, no model is asked.
_DOUBTFUL = 0.4
_NEAR_IN_MEANING = 0.65
_ENTAILED = 0.6
_SURELY_ENTAILED = 0.9
_NEAREST = 40
_MOST_JUDGED = 24


def links_of(
    points: Sequence[Point],
    targets: Sequence[Target],
    *,
    today: date,
    embedder: Embedder,
    entailment: Entailment,
) -> Mapping[Point, list[Link]]:
    """For each of their points, the targets that it may ask, best first."""
    texts = [point.positive for point in (*points, *(target.point for target in targets))]
    vectors = embedder.embed_queries(texts)
    cosines = vectors[: len(points)] @ vectors[len(points) :].T
    pairs = [
        Pair(point, targets[column], float(cosines[row, column]))
        for row, point in enumerate(points)
        for column in np.argsort(-cosines[row], kind="stable")[:_NEAREST]
    ]
    found: dict[Point, list[Link]] = {point: [] for point in points}
    doubtful: dict[Point, Pair] = {}
    for pair in sorted(pairs, key=lambda pair: -pair.score):
        if pair.target.fact.type.kind != "bool":
            found[pair.theirs] += typed_link(pair, today)
        elif pair.theirs.wants_value or _is_far(pair) or not pair.is_comparable:
            continue
        elif _agree_in_words(pair):
            found[pair.theirs].append(_link(pair, pair.says_enough, pair.asks_no_more, today))
            if len(found[pair.theirs]) == 1 and not (pair.says_enough and pair.asks_no_more):
                doubtful.setdefault(pair.theirs, pair)
        elif not found[pair.theirs]:
            doubtful.setdefault(pair.theirs, pair)
    for pair, implies, implied in _judged(list(doubtful.values())[:_MOST_JUDGED], entailment):
        others = [link for link in found[pair.theirs] if link.pair is not pair]
        found[pair.theirs] = [*others, _link(pair, implies, implied, today)]
    ranked = {point: sorted(each, key=lambda link: -link.score) for point, each in found.items()}
    for link in _reversed_in_error([each[0] for each in ranked.values() if each], entailment):
        ranked[link.pair.theirs][0] = Link(link.pair, link.score, if_yes=True, if_no=False)
    return ranked


def _reversed_in_error(links: Sequence[Link], entailment: Entailment) -> list[Link]:
    """Those that turn a yes into a no, though the two say the same: "outside" and "not in"."""
    turned = [link for link in links if link.if_yes is False and not link.pair.ours.limit]
    turned = turned[:_MOST_JUDGED]
    texts = [(link.pair.theirs.text, link.pair.ours.text) for link in turned]
    judged = zip(turned, _both_ways(texts, entailment), strict=True)
    return [
        link for link, (forward, back) in judged if min(forward[0], back[0]) >= _SURELY_ENTAILED
    ]


def _both_ways(
    questions: Sequence[tuple[str, str]], entailment: Entailment
) -> list[tuple[Sequence[float], Sequence[float]]]:
    """The model's chances from each first question to its second, and back."""
    stated = [(statement_of(first), statement_of(second)) for first, second in questions]
    if not stated:
        return []
    chances = entailment.judge([*stated, *(each[::-1] for each in stated)]).tolist()
    return list(zip(chances, chances[len(stated) :], strict=False))


def _is_far(pair: Pair) -> bool:
    return pair.score < _DOUBTFUL and pair.cosine < _NEAR_IN_MEANING


def _agree_in_words(pair: Pair) -> bool:
    return pair.score >= SAME and not (pair.substitutes or pair.is_qualified)


def _judged(pairs: Sequence[Pair], entailment: Entailment) -> Iterator[tuple[Pair, bool, bool]]:
    """Whether theirs implies ours, and whether ours implies theirs."""
    texts = [(pair.theirs.positive, pair.ours.positive) for pair in pairs]
    for pair, (forward, back) in zip(pairs, _both_ways(texts, entailment), strict=True):
        # Where each has words of its own, the model's leaning one way only is often chance.
        is_doubted = pair.substitutes and min(forward[0], back[0]) < _ENTAILED
        least = _SURELY_ENTAILED if is_doubted else _ENTAILED
        implies, implied = forward[0] >= least, back[0] >= least
        is_close = pair.score >= SAME and max(forward[1], back[1]) < 0.5 and not pair.is_qualified
        # Siblings in a list differ in a name. Long paraphrases differ in ordinary words.
        is_long = min(len(pair.ours.ideas), len(pair.theirs.ideas)) > 3
        is_paraphrase = implies or implied or (is_long and not _differ_in_a_name(pair))
        if _agree_in_words(pair) or (is_close and is_paraphrase):
            yield pair, implies or pair.says_enough, implied or pair.asks_no_more
        elif implies or implied:
            yield pair, implies, implied


def _differ_in_a_name(pair: Pair) -> bool:
    one_word = len(pair.unsaid) == len(pair.added) == 1
    return one_word or bool(pair.unsaid & ideas_of(" ".join(pair.ours.names)))


def _link(pair: Pair, implies: bool, implied: bool, today: date) -> Link:
    """`implies`: their point without its negation implies ours. `implied`: the reverse."""
    theirs, ours = pair.theirs, pair.ours
    if_so, if_not = True if implies else None, False if implied else None
    if theirs.limit and (type := tested_type(ours)):
        said, asked = limit_as(theirs, type, today), limit_as(ours, type, today)
        if said is None or asked is None:
            return Link(pair, pair.score)
        if_so = settles(said, asked) if implies else None
        if_not = settles(opposite(said), asked) if implied else None
    elif ours.limit:
        if_so = None
    elif theirs.limit and theirs.limit.compared and not pair.cites_their_limit:
        if_not = None
    if ours.is_negated(theirs.ideas) != bool(pair.opposed):
        if_so, if_not = (None if each is None else not each for each in (if_so, if_not))
    return link_as_asked(pair, pair.score, if_so, if_not)
