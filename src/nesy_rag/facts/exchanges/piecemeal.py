"""One of our questions asked a piece at a time, and two of ours run together into one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from nesy_rag.core.values import Bounds
from nesy_rag.facts.exchanges.groups import Told
from nesy_rag.facts.exchanges.links import Link
from nesy_rag.facts.exchanges.targets import Target
from nesy_rag.facts.wording.likeness import cover, has_number, missing
from nesy_rag.facts.wording.questions import Point
from nesy_rag.facts.wording.vocabulary import ideas_of

_LEAST_COVER = 0.65


@dataclass(frozen=True, slots=True)
class Piece:
    """A reply that settles nothing, though the other reply would have."""

    link: Link
    leaning: bool
    quote: str


def pieces_in(
    point: Point, holds: bool, quote: str, links: Mapping[Point, list[Link]]
) -> Iterator[Piece]:
    for link in links[point]:
        if link.pair.target.fact is not links[point][0].pair.target.fact:
            continue
        told, untold = (link.if_yes, link.if_no) if holds else (link.if_no, link.if_yes)
        if told is None and isinstance(untold, bool):
            yield Piece(link, not untold, quote)
    if holds != point.deciding:
        for part in point.parts:
            yield from pieces_in(part, holds, quote, links)


def told_piecemeal(pieces: Iterable[Piece]) -> Iterator[Told]:
    """What pieces that lean the same way tell, where together they say what ours does."""
    gathered: dict[tuple[Target, bool], list[Piece]] = defaultdict(list)
    for piece in pieces:
        gathered[piece.link.pair.target, piece.leaning].append(piece)
    for (target, value), some in gathered.items():
        quotes = dict.fromkeys(each.quote for each in some)
        if len(quotes) > 1 and _make_up(target, value, [each.link for each in some]):
            yield Told(target, value, min(each.link.score for each in some), " ".join(quotes))


def _make_up(target: Target, value: bool, links: list[Link]) -> bool:
    said = frozenset[str]().union(*(link.pair.said for link in links))
    asked = ideas_of(target.point.text)
    unsaid = missing(asked, said)
    parts = [cover(part.own, said) > 0.5 for part in target.point.parts if part.own]
    if parts and not (any(parts) if value == target.point.deciding else all(parts)):
        return False
    is_more = all(len(unsaid) < len(missing(asked, link.pair.said)) for link in links)
    return is_more and not has_number(unsaid) and len(unsaid) <= (1 - _LEAST_COVER) * len(asked)


def denied_jointly(links: Sequence[Link], targets: Sequence[Target]) -> Iterator[list[Told]]:
    """A no to a question that runs two of ours together denies at least one of them."""
    link, pair = links[0], links[0].pair
    if (link.if_yes, link.if_no) != (True, None):
        return
    amount = next((each for each in links if isinstance(each.if_no, Bounds)), None)
    if amount and amount.if_no and not pair.beyond:
        yield [
            Told(pair.target, False, link.score),
            Told(amount.pair.target, amount.if_no, link.score),
        ]
    rest = pair.beyond - pair.target.topic
    if not rest or not _is_plain(pair.theirs):
        return
    others = (
        each
        for each in targets
        if each.fact.type.kind == "bool" and each.fact is not pair.target.fact
        if _is_plain(each.point) and not each.point.depth
        if len(missing(rest, each.point.ideas)) <= (1 - _LEAST_COVER) * len(rest)
    )
    if other := min(others, key=lambda each: len(each.point.ideas), default=None):
        yield [Told(each, False, link.score) for each in (pair.target, other)]


def _is_plain(point: Point) -> bool:
    return not (point.limit or point.is_negated(point.ideas))
