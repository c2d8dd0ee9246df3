"""Tying a chunk's statements to their outcomes, so that none is a way round another."""

from collections.abc import Sequence
from dataclasses import replace

from nesy_rag.synthesis.english.exceptions import Amendment
from nesy_rag.synthesis.english.logic import ALWAYS, Condition, Nested, Statement, all_of
from nesy_rag.synthesis.english.outcomes import outcome_of_topic, same_outcome
from nesy_rag.synthesis.english.reading import Reading, doubts
from nesy_rag.synthesis.english.said import Said


def statements_in(reading: Reading, headings: Sequence[str], shared: str) -> list[Statement]:
    """`shared` is the outcome whose conditions another chunk on the same topic gives."""
    said = list(reading.said)
    if shared or any(_is_gain(each.statement) or not each.statement.outcome for each in said):
        said += map(Said, doubts(reading.unread))
    topic = shared or outcome_of_topic(headings)
    by_outcome: dict[str, list[Said]] = {}
    for each in _named(said, topic):
        by_outcome.setdefault(each.statement.outcome, []).append(each)
    return [
        statement
        for outcome, group in by_outcome.items()
        for statement in _reconciled(group, reading.premise, shared=outcome == shared)
    ]


def _is_gain(statement: Statement) -> bool:
    return bool(statement.outcome) and not statement.duty and statement.role != "excludes"


def _named(said: Sequence[Said], topic: str) -> list[Said]:
    """A statement with no outcome takes that of the gain before it, or else of the first one."""
    gains = [each.statement.outcome for each in said if _is_gain(each.statement)]
    known = [topic]
    current = gains[0] if gains else topic
    named = []
    for each in said:
        outcome = each.statement.outcome or current
        same = [other for other in known if same_outcome(other, outcome)]
        outcome = same[0] if same else outcome
        known += [] if same else [outcome]
        if _is_gain(each.statement) and (each.statement.condition != ALWAYS or len(known) < 3):
            current = outcome
        named.append(replace(each, statement=replace(each.statement, outcome=outcome)))
    return named


def _reconciled(group: list[Said], premise: Condition, *, shared: bool) -> list[Statement]:
    group = _with_ways_back_in(group)
    statements = _without_blanket_grants([each.settled for each in group], shared=shared)
    grants = [each for each in statements if each.role == "grants"]
    further_way = any(each.adds for each in group if each.statement.role == "grants")
    opens_with_needs = bool(statements) and statements[0].role == "requires"
    if opens_with_needs and (further_way or (premise != ALWAYS and not grants and not shared)):
        statements = _with_needs_as_one_way(statements)
    return [Said(each).within(premise).statement for each in statements]


def _with_ways_back_in(group: list[Said]) -> list[Said]:
    """ "You cannot… But you can if…" is an exception to the bar, and not the only way in."""
    result: list[Said] = []
    for each in group:
        statement = each.statement
        barred = bool(result) and result[-1].statement.role == "excludes"
        if barred and statement.role == "grants" and statement.condition != ALWAYS:
            blanket = result[-1].statement.condition == ALWAYS
            if each.adds or blanket:
                way = Nested("exception", each.settled.condition, statement.quote)
                result[-1] = result[-1].amended(Amendment(way, restores=False))
                if not any(earlier.statement.role == "grants" for earlier in result):
                    continue
        result.append(each)
    return result


def _without_blanket_grants(statements: list[Statement], *, shared: bool) -> list[Statement]:
    """ "Staff get paid leave", beside "you get it if…", only introduces the rule."""
    narrower = shared or any(s.role == "grants" and s.condition != ALWAYS for s in statements)
    kept = (
        s for s in statements if not (narrower and s.role == "grants" and s.condition == ALWAYS)
    )
    return list(kept)


def _with_needs_as_one_way(statements: list[Statement]) -> list[Statement]:
    end = next((i for i, each in enumerate(statements) if each.role != "requires"), len(statements))
    parts = (
        each.condition if index == 0 else Nested("requirement", each.condition, each.quote)
        for index, each in enumerate(statements[:end])
    )
    return [replace(statements[0], role="grants", condition=all_of(parts)), *statements[end:]]
