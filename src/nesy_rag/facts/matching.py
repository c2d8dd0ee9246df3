"""Which of our questions a question in other words asks, and what each reply to it tells."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from nesy_rag.core.values import NUMERIC_KINDS, Bounds, Scalar
from nesy_rag.facts.bounds import opposite, settles
from nesy_rag.facts.pairs import Pair, Target
from nesy_rag.facts.replies import choices_in
from nesy_rag.facts.thresholds import limit_as, tested_type
from nesy_rag.facts.wording.likeness import cover
from nesy_rag.facts.wording.questions import SELF, THEY, Point
from nesy_rag.facts.wording.statements import statement_of
from nesy_rag.facts.wording.vocabulary import form, ideas_listed, ideas_of, meaning_in, mentions
from nesy_rag.models.interfaces import Embedder, Entailment

# Scores: above the first, words alone show a match; below the second, no model is asked.
_SAME = 0.6
_DOUBTFUL = 0.4
_ENTAILED = 0.6
_NEAREST = 40
_MOST_JUDGED = 24


@dataclass(frozen=True, slots=True)
class Link:
    """What a yes and a no to their question each say of a target. None is nothing."""

    pair: Pair
    score: float
    if_yes: Scalar | Bounds | None = None
    if_no: Scalar | Bounds | None = None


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
            found[pair.theirs] += _typed_link(pair, today)
        elif pair.theirs.wants_value or pair.score < _DOUBTFUL or not pair.is_comparable:
            continue
        elif pair.score >= _SAME and not (pair.substitutes or pair.is_qualified):
            found[pair.theirs].append(_link(pair, pair.says_enough, pair.asks_no_more, today))
        elif not found[pair.theirs]:
            doubtful.setdefault(pair.theirs, pair)
    for pair, implies, implied in _judged(list(doubtful.values())[:_MOST_JUDGED], entailment):
        found[pair.theirs].append(_link(pair, implies, implied, today))
    return {point: sorted(each, key=lambda link: -link.score) for point, each in found.items()}


def _judged(pairs: Sequence[Pair], entailment: Entailment) -> Iterator[tuple[Pair, bool, bool]]:
    """Whether theirs implies ours, and whether ours implies theirs."""
    if not pairs:
        return
    stated = [
        (statement_of(each.theirs.positive), statement_of(each.ours.positive)) for each in pairs
    ]
    chances = entailment.judge([*stated, *((ours, theirs) for theirs, ours in stated)])
    for pair, forward, back in zip(pairs, chances, chances[len(pairs) :], strict=False):
        implies, implied = bool(forward[0] >= _ENTAILED), bool(back[0] >= _ENTAILED)
        is_close = pair.score >= _SAME and max(forward[1], back[1]) < 0.5 and not pair.is_qualified
        # Siblings in a list differ in a name. Long paraphrases differ in ordinary words.
        is_long = min(len(pair.ours.ideas), len(pair.theirs.ideas)) > 3
        if is_close and (implies or implied or (is_long and not _differ_in_a_name(pair))):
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
    elif ours.limit and ours.limit.compared:
        if_so = None
    elif theirs.limit and theirs.limit.compared and not pair.cites_their_limit:
        if_not = None
    if ours.is_negated(theirs.ideas) != bool(pair.opposed):
        if_so, if_not = (None if each is None else not each for each in (if_so, if_not))
    return _as_asked(pair, pair.score, if_so, if_not)


def _as_asked(
    pair: Pair, score: float, if_so: Scalar | Bounds | None, if_not: Scalar | Bounds | None
) -> Link:
    negated = pair.theirs.is_negated(pair.ours.ideas)
    return Link(pair, score, *((if_not, if_so) if negated else (if_so, if_not)))


def _typed_link(pair: Pair, today: date) -> list[Link]:
    theirs, type = pair.theirs, pair.target.type
    # A typed question shares few words with one that tests its value.
    score = max(pair.score, _SAME) + pair.score / 10
    if theirs.parts:
        return []
    if theirs.wants_value:
        return [Link(pair, score)] if _asks_the_same(pair) else []
    said: Scalar | Bounds | None = None
    if type.kind == "one_of":
        chosen = choices_in(theirs.positive, type.choices)
        explained = pair.target.wording | ideas_of(" ".join(type.choices).replace("_", " "))
        said = chosen[0] if len(chosen) == 1 and cover(theirs.ideas, explained) >= 0.5 else None
    elif type.kind in (*NUMERIC_KINDS, "date") and _tests_the_same(pair):
        said = limit_as(theirs, type, today)
    return [] if said is None else [_as_asked(pair, score, said, opposite(said))]


def _asks_the_same(pair: Pair) -> bool:
    theirs, ours = pair.theirs, pair.ours
    if pair.target.type.kind == "age":
        return (mentions("asks_age", theirs.text) or "birth" in theirs.ideas) and _one_owner(pair)
    if pair.target.type.kind == "money" and (topic := meaning_in("money_topics", ours.text)):
        plain = ideas_listed("plain_money_words")
        jointly = mentions("jointly", theirs.text) == mentions("jointly", ours.text)
        same = topic == meaning_in("money_topics", theirs.text) and jointly
        return same and theirs.roles == ours.roles and (pair.unsaid | pair.added) <= plain
    particular = (pair.unsaid | pair.added) - ideas_listed("measure_words")
    return theirs.roles == ours.roles and pair.cosine >= (0.8 if particular else 0.5)


def _tests_the_same(pair: Pair) -> bool:
    theirs, ours, type = pair.theirs, pair.ours, pair.target.type
    if (tested := tested_type(theirs)) is None:
        return False
    if type.kind == "age":
        is_age = tested.kind == "age" or (tested.kind == "date" and "birth" in theirs.ideas)
        return is_age and _one_owner(pair)
    people = {theirs.person or SELF, ours.person or SELF}
    if tested.kind == "age" or (len(people) > 1 and THEY not in people):
        return False
    if type.kind == "duration" and bool(tested.period) != bool(type.period):
        return False
    measures = ideas_listed("plain_money_words" if type.kind == "money" else "measure_words")
    asked = theirs.ideas - measures - ideas_of(" ".join(form("persons").findall(theirs.text)))
    explained = 1 - len(pair.added & asked) / max(1, len(asked))
    if pair.cites_their_limit:
        return pair.cosine >= 0.3 or explained >= 0.5
    return explained >= 0.6 and (pair.ours_covered > 0 or pair.cosine >= 0.4)


def _one_owner(pair: Pair) -> bool:
    owners = {pair.theirs.owner, pair.ours.owner}
    if None in owners:
        return pair.cites_their_limit and SELF != pair.ours.owner
    return len(owners) == 1 or THEY in owners
