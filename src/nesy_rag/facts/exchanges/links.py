"""What a yes and a no to their question say of ours, given the negations and limits of each."""

from dataclasses import dataclass
from datetime import date

from nesy_rag.core.values import Bounds, Scalar
from nesy_rag.facts.bounds import opposite, settles
from nesy_rag.facts.exchanges.pairs import Pair
from nesy_rag.facts.thresholds import limit_as, tested_type
from nesy_rag.facts.wording.questions import Point
from nesy_rag.facts.wording.vocabulary import form, ideas_of


@dataclass(frozen=True, slots=True)
class Link:
    """What a yes and a no to their question each say of a target. None is nothing."""

    pair: Pair
    score: float
    if_yes: Scalar | Bounds | None = None
    if_no: Scalar | Bounds | None = None


def link_between(pair: Pair, implies: bool, implied: bool, today: date) -> Link | None:
    """`implies`: their point without its negation implies ours. `implied`: the reverse."""
    theirs, ours = pair.theirs, pair.ours
    # How the pieces of a condition that was not understood bear on the whole is unknown.
    if pair.target.fact.verbatim and (ours.depth or not (implies and implied)):
        return None
    if pair.skips_a_part:
        implies, implied = implies and ours.deciding, implied and not ours.deciding
    if_so, if_not = True if implies else None, False if implied else None
    if theirs.limit and (type := tested_type(ours)):
        said, asked = limit_as(theirs, type, today), limit_as(ours, type, today)
        if said is None or asked is None:
            return None
        # "After 4 months" has no comparison, but is what "for at least 4 months?" asks.
        if not isinstance(asked, Bounds) and settles(asked, said) and pair.shares_a_number:
            asked = said
        if_so = settles(said, asked) if implies else None
        if_not = settles(opposite(said), asked) if implied else None
    elif ours.limit:
        if_so = None
    elif theirs.limit and theirs.limit.compared and not pair.cites_their_limit:
        if_not = None
    # "A trap with no consent" says no to "Is there consent?", and a yes to that denies the whole.
    theirs_within, ours_within = _denies_within(theirs, ours), _denies_within(ours, theirs)
    if ours.is_negated() ^ bool(pair.opposed) ^ (theirs_within and not ours_within):
        if_so, if_not = (None if each is None else not each for each in (if_so, if_not))
    if theirs.is_negated() ^ (ours_within and not theirs_within):
        if_so, if_not = if_not, if_so
    return Link(pair, pair.score, if_so, if_not)


def _denies_within(point: Point, other: Point) -> bool:
    """Whether a negation past its main verb denies something that the other says."""
    affirmed = ideas_of(form("negators").split(point.text)[0])
    return point.is_negated(other.ideas - affirmed) != point.is_negated()


def link_as_asked(
    pair: Pair, score: float, if_so: Scalar | Bounds | None, if_not: Scalar | Bounds | None
) -> Link:
    """Yes and no change places where their question is negated."""
    negated = pair.theirs.is_negated(pair.ours.ideas)
    return Link(pair, score, *((if_not, if_so) if negated else (if_so, if_not)))
