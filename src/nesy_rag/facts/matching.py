"""Which of our questions a question in other words asks, and what each reply to it tells."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from nesy_rag.core.modules import DynamicFact
from nesy_rag.core.values import NUMERIC_KINDS, Bounds, FactType, Scalar
from nesy_rag.facts.bounds import opposite, settles
from nesy_rag.facts.likeness import cover, missing, opposed
from nesy_rag.facts.measures import implied_type
from nesy_rag.facts.questions import SELF, Point, asking, owner_of
from nesy_rag.facts.replies import choices_in
from nesy_rag.facts.statements import statement_of
from nesy_rag.facts.thresholds import amount_as, limited_type
from nesy_rag.facts.vocabulary import ideas_of, meaning_in, pattern
from nesy_rag.models.interfaces import Embedder, Entailment

WHOLE = -1
_SAME = 0.62
_DOUBTFUL = 0.4
_ENTAILED = 0.6
_MOST_JUDGED = 24


@dataclass(frozen=True)
class Target:
    """One of our facts, or one point of it."""

    fact: DynamicFact
    index: int
    """Of the point, or WHOLE."""
    point: Point

    @cached_property
    def wording(self) -> frozenset[str]:
        """Every idea by which somebody who read the source might ask for it."""
        cited = " ".join(quote.text for quote in self.fact.quotes)
        ours = asking(self.fact.question)
        return ours.whole.ideas | ours.asides | frozenset(ideas_of(cited))

    @property
    def type(self) -> FactType:
        return implied_type(self.fact.type, self.fact.question)


@dataclass(frozen=True, slots=True)
class Link:
    """What a yes and a no to their question each say of a target. None is nothing."""

    target: Target
    score: float
    if_yes: Scalar | Bounds | None
    if_no: Scalar | Bounds | None


def targets_of(facts: Sequence[DynamicFact]) -> list[Target]:
    targets = []
    for fact in facts:
        ours = asking(fact.question)
        targets.append(Target(fact, WHOLE, ours.whole))
        if fact.type.kind == "bool" and len(ours.points) > 1:
            targets += [Target(fact, index, point) for index, point in enumerate(ours.points)]
    return targets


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
        _Pair(point, targets[column], float(cosines[row, column]))
        for row, point in enumerate(points)
        for column in np.argsort(-cosines[row], kind="stable")[:40]
    ]
    found: dict[Point, list[Link]] = {point: [] for point in points}
    doubtful: dict[Point, _Pair] = {}
    for pair in sorted(pairs, key=lambda pair: -pair.score):
        if pair.target.fact.type.kind != "bool":
            found[pair.theirs] += _typed_link(pair, today)
        elif not pair.comparable or pair.score < _DOUBTFUL:
            continue
        elif pair.score >= _SAME and not pair.substitutes:
            found[pair.theirs].append(_link(pair, pair.says_enough, pair.asks_no_more, today))
        elif not found[pair.theirs]:
            doubtful.setdefault(pair.theirs, pair)
    for pair, yes, no in _judged(list(doubtful.values())[:_MOST_JUDGED], entailment):
        found[pair.theirs].append(_link(pair, yes, no, today))
    return {point: sorted(each, key=lambda link: -link.score) for point, each in found.items()}


@dataclass(frozen=True)
class _Pair:
    theirs: Point
    target: Target
    cosine: float

    @property
    def ours(self) -> Point:
        return self.target.point

    @cached_property
    def opposed(self) -> frozenset[str]:
        return frozenset(
            idea for pair in opposed(self.theirs.ideas, self.ours.ideas) for idea in pair
        )

    @cached_property
    def unsaid(self) -> frozenset[str]:
        """Our ideas that their question lacks."""
        return missing(self.ours.ideas, self.theirs.ideas) - self.opposed

    @cached_property
    def added(self) -> frozenset[str]:
        """Their ideas that neither our question nor its source has."""
        return missing(self.theirs.ideas, self.target.wording) - self.opposed

    @cached_property
    def covers(self) -> tuple[float, float]:
        """The share of our ideas that they have, and of theirs that we have."""
        theirs, ours = self.theirs.ideas, self.ours.ideas
        shared = (
            (1 - len(self.added) / len(theirs) + cover(theirs - self.opposed, ours)) / 2
            if theirs
            else 1
        )
        return 1 - len(self.unsaid) / len(ours) if ours else 1.0, shared

    @cached_property
    def score(self) -> float:
        lexical = (sum(self.covers) + max(self.covers)) / 3
        return (lexical + self.cosine) / 2

    @property
    def comparable(self) -> bool:
        """Not about different people, nor about different numbers or names."""
        people = {self.theirs.person, self.ours.person} - {None}
        if len(people) > 1 and not any(role in self.shared_roles for role in people):
            return False
        return not (_labels(self.unsaid) and _labels(self.added))

    @property
    def shared_roles(self) -> set[str]:
        roles = (meaning_in("persons", point.text) for point in (self.theirs, self.ours))
        return found if len(found := set(roles)) == 1 else set()

    @property
    def substitutes(self) -> bool:
        """Each has words that the other lacks: a paraphrase, or a sibling in the same list."""
        return bool(self.unsaid and self.added)

    @property
    def says_enough(self) -> bool:
        return self.covers[0] >= 0.5 and not _labels(self.unsaid)

    @property
    def asks_no_more(self) -> bool:
        return self.covers[1] >= 0.5 and not _labels(self.added)


def _labels(ideas: frozenset[str]) -> bool:
    return any(idea[0].isdigit() for idea in ideas)


def _judged(pairs: Sequence[_Pair], entailment: Entailment) -> Iterator[tuple[_Pair, bool, bool]]:
    """Whether theirs implies ours, and whether ours implies theirs."""
    stated = [
        (statement_of(each.theirs.positive), statement_of(each.ours.positive)) for each in pairs
    ]
    if not stated:
        return
    chances = entailment.judge([*stated, *((ours, theirs) for theirs, ours in stated)])
    for pair, forward, back in zip(pairs, chances, chances[len(pairs) :], strict=False):
        yes, no = forward[0] >= _ENTAILED, back[0] >= _ENTAILED
        unopposed = max(forward[1], back[1]) < 0.5
        if (yes or no) and pair.score >= _SAME and unopposed:
            yield pair, yes or pair.says_enough, no or pair.asks_no_more
        elif yes or no:
            yield pair, bool(yes), bool(no)
        elif (
            pair.score >= 0.7
            and unopposed
            and min(len(pair.ours.ideas), len(pair.theirs.ideas)) > 3
        ):
            yield pair, pair.says_enough, pair.asks_no_more


def _link(pair: _Pair, implies: bool, implied: bool, today: date) -> Link:
    """`implies`: their point without its negation implies ours. `implied`: the reverse."""
    theirs, ours = pair.theirs, pair.ours
    if_so: bool | None = True if implies else None
    if_not: bool | None = False if implied else None
    if ours.limit and theirs.limit:
        type = limited_type(ours)
        assert type
        said, asked = amount_as(theirs.limit, type, today), amount_as(ours.limit, type, today)
        if said is None or asked is None:
            return Link(pair.target, pair.score, None, None)
        if_so = settles(said, asked) if implies else None
        if_not = settles(opposite(said), asked) if implied else None
    elif ours.limit and ours.limit.compared:
        if_so = None
    elif theirs.limit and theirs.limit.compared and not _cites(pair.target, theirs):
        if_not = None
    if ours.negated != bool(pair.opposed):
        if_so, if_not = (None if each is None else not each for each in (if_so, if_not))
    if theirs.negated:
        if_so, if_not = if_not, if_so
    return Link(pair.target, pair.score, if_so, if_not)


def _cites(target: Target, theirs: Point) -> bool:
    """Whether the words that our fact cites hold the amount that they ask about."""
    assert theirs.limit
    numbers = {idea for idea in ideas_of(theirs.text) if idea[0].isdigit()}
    return bool(numbers) and numbers <= target.wording


def _typed_link(pair: _Pair, today: date) -> list[Link]:
    theirs, target, type = pair.theirs, pair.target, pair.target.type
    said: Scalar | Bounds | None = None
    score = pair.score
    if type.kind == "one_of":
        chosen = choices_in(theirs.positive, type.choices)
        explained = target.wording | frozenset(ideas_of(" ".join(type.choices).replace("_", " ")))
        if len(chosen) == 1 and cover(theirs.ideas, explained) >= 0.5:
            said, score = chosen[0], max(score, _SAME)
    elif theirs.limit and (type.kind in NUMERIC_KINDS or type.kind == "date"):
        if _measures_the_same(pair, type):
            said, score = amount_as(theirs.limit, type, today), max(score, _SAME) + score / 10
    if said is None:
        return []
    if_so, if_not = said, opposite(said)
    return [Link(target, score, *((if_not, if_so) if theirs.negated else (if_so, if_not)))]


def _measures_the_same(pair: _Pair, type: FactType) -> bool:
    theirs, ours = pair.theirs, pair.ours
    tested = limited_type(theirs)
    assert tested
    if type.kind == "age":
        born = tested.kind == "date" and pattern(r"\bborn\b").search(theirs.text)
        return bool(tested.kind == "age" or born) and owner_of(theirs) == owner_of(ours)
    if tested.kind == "age" or len({theirs.person or SELF, ours.person or SELF}) > 1:
        return False
    if bool(tested.period) != bool(type.period) and type.kind == "duration":
        return False
    related = pair.covers[1] >= 0.6 or (pair.cosine >= 0.6 and pair.covers[1] >= 0.4)
    return related or (_cites(pair.target, theirs) and pair.cosine >= 0.3)
