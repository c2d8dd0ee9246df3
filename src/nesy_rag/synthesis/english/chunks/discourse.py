"""Tying a chunk's statements to their outcomes, so that none is a way round another."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from nesy_rag.synthesis.english.chunks.easing import with_tests_eased
from nesy_rag.synthesis.english.chunks.premises import unsaid
from nesy_rag.synthesis.english.chunks.running import Reading
from nesy_rag.synthesis.english.chunks.said import Said
from nesy_rag.synthesis.english.conditions.exceptions import Amendment
from nesy_rag.synthesis.english.logic import (
    ALWAYS,
    Condition,
    Holds,
    Nested,
    Not,
    Statement,
    all_of,
    leaves,
)
from nesy_rag.synthesis.english.sentences.outcomes import (
    ELIGIBLE,
    calls_it_it,
    is_allowance,
    is_entitlement,
    is_on_offer,
    outcome_of_topic,
    same_outcome,
)

# How many earlier outcomes a new one is compared with.
_REMEMBERED = 50
_MOST_OFFERS = 3
# A bare condition is on an outcome that follows it only where that comes soon.
_LOOK_AHEAD = 6


def statements_in(reading: Reading, headings: Sequence[str], shared: str) -> list[Statement]:
    """`shared` is the outcome whose conditions another chunk on the same topic gives."""
    said = with_tests_eased(reading.said)
    if shared:
        # That a scheme "helps fishing families" is no way round the rules on who gets it.
        said = [each for each in said if each.statement.outcome or not each.statement.incidental]
    firm = [each.statement for each in said if not each.statement.tentative]
    if shared in ("", ELIGIBLE) and not any(_is_sought(each) or not each.outcome for each in firm):
        # Prose that permits many things is about no one of them.
        offers = {each.outcome for each in firm if _offers(each)}
        if not 0 < len(offers) <= _MOST_OFFERS:
            said = [each for each in said if not each.statement.tentative]
    by_outcome: dict[str, list[Said]] = {}
    for each in _named(said, shared, outcome_of_topic(headings)):
        group = by_outcome.setdefault(each.statement.outcome, [])
        if not any(_says_the_same(each, earlier) for earlier in group[-2:]):
            group.append(each)
    return [
        statement
        for outcome, group in by_outcome.items()
        for statement in _reconciled(group, reading.premise, shared=outcome == shared)
    ]


def _says_the_same(first: Said, second: Said) -> bool:
    """A sentence's bar on the offer, where the offer is that sentence's own outcome."""
    one, other = first.statement, second.statement
    return (one.role, one.quote) == (other.role, other.quote) and one.tentative != other.tentative


def _is_sought(statement: Statement) -> bool:
    """Whether it is about something that people apply for, and so that bare conditions are on."""
    forbids_outright = statement.role == "excludes" and statement.condition == ALWAYS
    if not statement.outcome or statement.duty or statement.incidental or forbids_outright:
        return False
    purposed = statement.role == "requires" and statement.outcome.startswith("You ")
    return purposed or is_entitlement(statement.outcome)


def _offers(statement: Statement) -> bool:
    """ "You cannot… unless…" offers too."""
    if statement.role == "excludes":
        is_lifted = isinstance(statement.condition, Not)
        return is_lifted and statement.outcome.startswith("You can")
    return is_on_offer(statement)


def _named(said: Sequence[Said], shared: str, topic: str) -> list[Said]:
    """A statement with no outcome takes the one sought before it, or else the first one."""
    statements = [each.statement for each in said]
    needs = [s for s in statements if s.role == "requires" and not (s.tentative or s.general)]
    sought = [s.outcome for s in statements if _is_sought(s) and not _only_sizes(s, needs)]
    sought += [shared] if shared else []
    if statements and not statements[0].outcome and _opens_on_topic(statements, sought, topic):
        sought.insert(0, shared or topic)
    offers = list(
        dict.fromkeys(s.outcome for s in statements if _offers(s) and not _only_sizes(s, needs))
    )
    offers = offers if not sought and len(offers) <= _MOST_OFFERS else []
    current = next(iter(sought or offers), topic)
    if current != shared and current not in (each.outcome for each in statements[:_LOOK_AHEAD]):
        current = topic
    known = deque([shared] if shared else [], maxlen=_REMEMBERED)
    named: list[Said] = []
    for each, statement in zip(said, statements, strict=True):
        is_loose = not (statement.outcome or statement.tentative or sought)
        if is_loose and named and _refers_back(statement, named[-1]):
            # "Do this if…" speaks of the sentence before.
            before = named[-1].statement
            statement = replace(statement, outcome=before.outcome, duty=before.duty)
        outcome = current if _only_sizes(statement, needs) else statement.outcome or current
        same = next((other for other in known if same_outcome(other, outcome)), None)
        if statement.duty and statement.role == "excludes":
            same = same or next((each for each in known if calls_it_it(outcome, each)), None)
        known.extend([] if same else [outcome])
        outcome = same or outcome
        if _is_sought(statement) and (
            statement.condition != ALWAYS or statement.outcome == current
        ):
            current = outcome
        if statement.outcome in offers and _offers(statement):
            current = outcome
        named.append(replace(each, statement=replace(statement, outcome=outcome)))
    return named


def _opens_on_topic(statements: Sequence[Statement], sought: Sequence[str], topic: str) -> bool:
    """ "You qualify if…" does. What a later sentence names may be something else."""
    first = statements[0]
    is_introduced = any(s.outcome in sought[:1] and s.condition == ALWAYS for s in statements)
    return first.role == "grants" or not (topic == ELIGIBLE or first.tentative or is_introduced)


def _refers_back(statement: Statement, before: Said) -> bool:
    earlier = before.statement
    is_flat_ban = earlier.role == "excludes" and earlier.condition == ALWAYS
    return statement.role == "grants" or (
        statement.role == "excludes" and not earlier.duty and not is_flat_ban
    )


def _only_sizes(statement: Statement, needs: Sequence[Statement]) -> bool:
    """ "You are entitled to 12 weeks off" says how much of the thing that has requirements."""
    return bool(needs) and statement.general and is_allowance(statement.outcome)


def _reconciled(group: list[Said], premise: Condition, *, shared: bool) -> list[Statement]:
    group = _without_ways_round(_with_ways_back_in(group), shared=shared)
    statements = [each.settled for each in group]
    grants = [each for each in group if each.statement.role == "grants"]
    opens_with_needs = bool(statements) and statements[0].role == "requires"
    one_case = premise != ALWAYS and not grants and not shared
    if opens_with_needs and (one_case or any(each.adds for each in grants)):
        statements = _with_needs_as_one_way(statements)
    return [Said(each).within(unsaid(premise, each)).statement for each in statements]


def _with_ways_back_in(group: list[Said]) -> list[Said]:
    """ "You cannot… But you can if…" is an exception to the bar, and not the only way in."""
    result: list[Said] = []
    for each in group:
        statement = each.statement
        barred = bool(result) and result[-1].statement.role == "excludes"
        way_in = barred and statement.role == "grants" and statement.condition != ALWAYS
        if way_in and (each.adds or result[-1].statement.condition == ALWAYS):
            way = Nested("exception", each.settled.condition, statement.quote)
            result[-1] = result[-1].amended(Amendment(way, restores=False))
            if each.only_restores or all(e.statement.role != "grants" for e in result):
                continue
        result.append(each)
    return result


def _without_ways_round(group: list[Said], *, shared: bool) -> list[Said]:
    """ "Staff get paid leave", beside "you get it if…", introduces the rule and grants nothing."""
    grants = [each for each in group if each.statement.role == "grants"]
    narrower = shared or any(each.settled.condition != ALWAYS for each in grants)
    spelled_out = any(not each.statement.general and not each.adds for each in grants)
    explained = shared or any(not each.statement.general for each in group)
    kept = []
    for each in group:
        settled = each.settled
        if settled.role == "grants" and settled.general:
            if narrower if settled.condition == ALWAYS else explained and _is_vague(settled):
                continue
            if spelled_out and each is group[0] and not each.adds:
                each = Said(replace(settled, role="requires"))
        kept.append(each)
    return kept


def _is_vague(statement: Statement) -> bool:
    """It is open "to eligible families" or "in some cases", which the other statements explain."""
    facts = (leaf.fact for leaf in leaves(statement.condition) if isinstance(leaf, Holds))
    return any(fact.verbatim or " an eligible " in fact.question for fact in facts)


def _with_needs_as_one_way(statements: list[Statement]) -> list[Statement]:
    end = next((i for i, each in enumerate(statements) if each.role != "requires"), len(statements))
    parts = (
        each.condition if index == 0 else Nested("requirement", each.condition, each.quote)
        for index, each in enumerate(statements[:end])
    )
    return [replace(statements[0], role="grants", condition=all_of(parts)), *statements[end:]]
