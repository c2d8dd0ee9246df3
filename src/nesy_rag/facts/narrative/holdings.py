"""Whether somebody gets a benefit that a question names."""

from nesy_rag.facts.narrative.amounts import Amounts
from nesy_rag.facts.narrative.clauses import Clause
from nesy_rag.facts.narrative.subjects import WE
from nesy_rag.facts.wording.questions import SELF, Point
from nesy_rag.facts.wording.vocabulary import form, ideas_of, mentions, opens


def held_by_name(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    """ "We're on food stamps" answers "Do you receive SNAP?", and so does its denial."""
    asked = form("asks_if_holding").fullmatch(point.text)
    if not asked or point.limit or not point.names or not (name := ideas_of(asked[1])):
        return None
    told = {}
    for clause in amounts.narrative.clauses:
        for holding in form("holding").finditer(clause.told) if not clause.is_past else ():
            held = ideas_of(holding[1])
            if held != name and not (len(held) == 1 and point.as_named(held) >= name):
                continue
            holds = not mentions("negators", clause.told[: holding.start(1)])
            if _speaks_for(clause, point, amounts, holds=holds):
                told[holds] = clause.quote
    return next(iter(told.items())) if len(told) == 1 else None


def denied_with_all_benefits(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    """ "We get no benefits" denies each benefit that is asked by name."""
    asks = mentions("asks_if_receiving", point.text + point.asides)
    are_benefits = all(mentions("a_benefit", part.own_words) for part in point.parts)
    if not (opens("asks_of_now", point.text) and asks and are_benefits):
        return None
    mentioned = [each for each in amounts.narrative.clauses if mentions("aid", each.text)]
    if len(mentioned) != 1 or not _speaks_for(mentioned[0], point, amounts, holds=False):
        return None
    told = mentioned[0].told
    if not mentions("no_benefits", told) or mentions("exception", told):
        return None
    return point.is_negated(), mentioned[0].quote


def _speaks_for(clause: Clause, point: Point, amounts: Amounts, *, holds: bool) -> bool:
    """One member is enough for "someone in your household". A denial must be of them all."""
    applicant, household = amounts.narrative.applicant, amounts.household
    if clause.person == WE or (clause.person == applicant and point.person == SELF):
        return True
    if not mentions("jointly", point.text):
        return False
    if holds:
        return clause.person is not None and amounts.money.lives_here(clause.person)
    return clause.person == applicant and household is not None and household.size == 1
