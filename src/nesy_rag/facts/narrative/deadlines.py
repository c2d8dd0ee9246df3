"""Whether today is in time: "Is it within 30 days of delivery?" and "It came last week"."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from nesy_rag.core.values import Bounds, FactType, Scalar
from nesy_rag.facts.narrative.clauses import Clause, Narrative
from nesy_rag.facts.narrative.moments import moments_in
from nesy_rag.facts.thresholds import amount_as
from nesy_rag.facts.wording.likeness import cover
from nesy_rag.facts.wording.questions import Point
from nesy_rag.facts.wording.vocabulary import form, ideas_of, meanings_in, mentions, opens
from nesy_rag.language.quantities import Quantity


def time_since(
    point: Point, type: FactType, narrative: Narrative, today: date
) -> tuple[Scalar | Bounds, str] | None:
    """How long ago the event was from which a deadline runs, if the story dates it once."""
    if not (asked := form("deadline").fullmatch(point.text)):
        return None
    # "I told you the next day" may have been in time, however late it is now.
    if any(mentions("already_acted", clause.told) for clause in narrative.clauses):
        return None
    # A date for something else, "the stove I got last week", may be the one that is meant.
    others = (each for each in narrative.clauses if not _tells_of(asked["event"], each))
    others = (replace(each, wished_from=each.end) for each in others if not _events(each.text))
    if any(any(_past_moments(each, today)) for each in others):
        return None
    dated = [
        (amount_as(moment, type, today), clause.quote)
        for clause in narrative.clauses
        if _tells_of(asked["event"], clause)
        for moment in _past_moments(clause, today)
    ]
    match dated:
        case [(elapsed, quote)] if elapsed is not None:
            return elapsed, quote
    return None


def _tells_of(event: str | None, clause: Clause) -> bool:
    """A deadline that names no event runs from a purchase or a delivery."""
    told = _events(clause.told)
    if event is None:
        return bool(told)
    return bool(told & _events(event)) or cover(ideas_of(event), ideas_of(clause.told)) == 1


def _events(text: str) -> set[str]:
    return {event for event, _ in meanings_in("events", text)}


def _past_moments(clause: Clause, today: date) -> Iterator[Quantity]:
    for each in (*clause.quantities, *moments_in(clause, today)):
        if each.kind == "date" or (each.kind == "duration" and opens("ago", clause.after(each))):
            yield each
