"""Yes/no questions that arithmetic, a map or the plain words settle with no model."""

from nesy_rag.core.values import Bounds, FactType, Scalar
from nesy_rag.facts.bounds import settles
from nesy_rag.facts.narrative.amounts import Amounts
from nesy_rag.facts.narrative.clauses import Narrative, quote_of
from nesy_rag.facts.narrative.places import in_place
from nesy_rag.facts.narrative.statuses import has_status
from nesy_rag.facts.narrative.subjects import WE
from nesy_rag.facts.thresholds import amount_as, limit_as, tested_type
from nesy_rag.facts.wording.likeness import missing
from nesy_rag.facts.wording.questions import SELF, Point
from nesy_rag.facts.wording.vocabulary import form, ideas_listed, ideas_of, mentions, opens


def by_rule(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    """The answer, and the words that give it."""
    if point.parts:
        return has_status(point, amounts.narrative)
    return (
        _by_its_limit(point, amounts)
        or in_place(point, amounts.narrative)
        or has_status(point, amounts.narrative)
        or _living_alone(point, amounts)
        or _held_by_name(point, amounts.narrative)
        or _denied_with_all_benefits(point, amounts)
        or _named_in_the_question(point, amounts.narrative)
    )


def _by_its_limit(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    type = tested_type(point)
    if not (type and point.limit and point.limit.compared):
        return None
    if type.kind == "age" and point.person == SELF and point.roles:
        return _of_any_relative(point, amounts)
    found, asked = amounts.answering(point, type), limit_as(point, type, amounts.today)
    if found is None or asked is None or not isinstance(found.read.value, Scalar | Bounds):
        return None
    holds = settles(found.read.value, asked)
    # The amount may be right and the rest of the condition unsaid.
    words = form("money_topics").sub(" ", form("themes").sub(" ", point.without_limit))
    rest = ideas_of(form("persons").sub(" ", words)) & point.ideas
    rest -= ideas_listed("measure_words") | ideas_listed("plain_money_words")
    if holds is None or (holds and missing(rest, ideas_of(found.quote))):
        return None

    return holds != point.is_negated(point.ideas), found.quote


def _of_any_relative(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    """One child under 5 is enough to have one. To have none, every child's age must be told."""
    age = FactType("age")
    asked = limit_as(point, age, amounts.today)
    told = [each for each in amounts.ages if each.person == point.owner]
    years = [amount_as(each.age, age, amounts.today) for each in told]
    passes = [None if each is None or asked is None else settles(each, asked) for each in years]
    rest = ideas_of(form("persons").sub(" ", point.without_limit)) - ideas_listed("measure_words")
    if True in passes and not missing(
        rest, frozenset().union(*(c.ideas for c in amounts.narrative.clauses))
    ):
        return not point.is_negated(), told[passes.index(True)].clause.quote
    children = amounts.children if point.owner == "child" else None
    if children and passes == [False] * children.size:
        return point.is_negated(), quote_of(
            [each.clause for each in told]
        ) if told else children.quote
    return None


def _living_alone(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    if point.person != SELF or point.ideas != ideas_of("live alone") or not amounts.household:
        return None
    return (amounts.household.size == 1) != point.is_negated(), amounts.household.quote


def _held_by_name(point: Point, narrative: Narrative) -> tuple[bool, str] | None:
    """ "We're on food stamps" answers "Do you receive SNAP?", and so does its denial."""
    asked = form("asks_if_holding").fullmatch(point.text)
    if not asked or point.limit or not point.names or not (name := ideas_of(asked[1])):
        return None
    told = {}
    for clause in narrative.about(SELF):
        for holding in form("holding").finditer(clause.told) if clause.person else ():
            held = ideas_of(holding[1])
            if held == name or (len(held) == 1 and point.as_named(held) >= name):
                told[not mentions("negators", clause.told[: holding.start(1)])] = clause.quote
    return next(iter(told.items())) if len(told) == 1 else None


def _denied_with_all_benefits(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    """ "We get no benefits" denies each benefit that is asked by name."""
    if not opens("asks_of_now", point.text) or not mentions(
        "asks_if_receiving", point.text + point.asides
    ):
        return None
    narrative = amounts.narrative
    is_alone = amounts.household is not None and amounts.household.size == 1
    speaks_for = (WE,) if point.person != SELF and not is_alone else (WE, narrative.applicant)
    mentioned = [each for each in narrative.clauses if mentions("benefit_words", each.text)]
    if len(mentioned) != 1 or mentioned[0].person not in speaks_for:
        return None
    told = mentioned[0].told
    if not mentions("no_benefits", told) or mentions("exception", told):
        return None
    return point.is_negated(), mentioned[0].quote


def _named_in_the_question(point: Point, narrative: Narrative) -> tuple[bool, str] | None:
    """ "Can I expense a taxi?" tells what the thing is, though not that it is allowed."""
    opening = form("asks_what_it_is").match(point.text)
    if not opening or point.is_negated() or (point.limit and point.limit.compared):
        return None
    named = ideas_of(point.text[opening.end() :])
    for clause in narrative.clauses:
        if clause.is_asked and opens("asks_permission", clause.text):
            said = point.as_named(ideas_of(form("denial").sub("", clause.text)))
            if named and not missing(named, said):
                return True, clause.quote
    return None
