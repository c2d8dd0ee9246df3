"""A proof in the shape that people read: negation at the leaves, and no needless nesting."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from nesy_rag.core.proof import All, AnyOf, Check, Given, Not, Rule, Step, Undetermined
from nesy_rag.reasoning.tree import checks_in

Holds: TypeAlias = Callable[[Step], bool | None]


@dataclass(frozen=True, slots=True)
class Condition:
    check: Check
    wanted: bool
    """False where the check stands under a negation."""
    met: bool | None


@dataclass(frozen=True, slots=True)
class Tests:
    """Neighbouring conditions on one thing, such as both ends of a range."""

    conditions: tuple[Condition, ...]
    every: bool
    met: bool | None


@dataclass(frozen=True, slots=True)
class Row:
    """A universal fact, with the tests on the keys that pick it."""

    given: Given
    keys: tuple[Check, ...] = ()
    met: bool | None = True


@dataclass(frozen=True, slots=True)
class Silence:
    point: Undetermined
    met: bool | None = None


@dataclass(frozen=True, slots=True)
class Group:
    parts: tuple["Node", ...]
    every: bool
    """Whether every part must be met, or any one."""
    met: bool | None
    wanted: bool = True
    rule: Rule | None = None
    is_table: bool = False
    """Its parts are rows of a table, of which no single one stands out."""


Node: TypeAlias = Tests | Row | Silence | Group


def outline(step: Step, holds: Holds, wanted: bool = True) -> Node:
    """`met` on each node says whether it speaks for the whole, whatever negations lie between."""
    truth = holds(step)
    met = None if truth is None else truth == wanted
    match step:
        case Not(inner):
            return outline(inner, holds, not wanted)
        case Check():
            return Tests((Condition(step, wanted, met),), True, met)
        case Given():
            return Row(step, met=met)
        case Undetermined():
            return Silence(step)
        case Rule(body=body):
            inside = outline(body, holds, wanted)
            if isinstance(inside, Group) and is_bare(inside):
                return replace(inside, rule=step, wanted=wanted)
            return Group((inside,), True, met, wanted, step)
        case AnyOf(steps) if sum(map(_is_row, steps)) > 1:
            rows = tuple(outline(row, holds, wanted) for row in _rows_in_play(steps, holds))
            is_one = len(rows) == 1 and rows[0].met == met
            return rows[0] if is_one else Group(rows, not wanted, met, wanted, is_table=True)
        case All() | AnyOf():
            every = isinstance(step, All) == wanted
            parts = _merged(_flattened(_parts(step, holds, wanted), every), every)
            return (
                replace(parts[0], met=met) if len(parts) == 1 else Group(parts, every, met, wanted)
            )


def is_bare(group: Group) -> bool:
    return group.rule is None and not group.is_table


def nodes_in(node: Node) -> Iterator[Node]:
    yield node
    for part in node.parts if isinstance(node, Group) else ():
        yield from nodes_in(part)


def checks_of(node: Node) -> Iterator[Check]:
    for part in nodes_in(node):
        if isinstance(part, Tests):
            yield from (condition.check for condition in part.conditions)
        elif isinstance(part, Row):
            yield from part.keys


def _parts(step: All | AnyOf, holds: Holds, wanted: bool) -> list[Node]:
    steps = list(step.steps if isinstance(step, AnyOf) else _conjuncts(step))
    # That there is someone else in a household goes without saying, beside what they must be.
    if len(steps) > 1:
        steps = [one for one in steps if not _is_about_an_unlisted_person(one, steps)]
    nodes: list[Node] = []
    keys: list[Check] = []
    for part in steps:
        if isinstance(step, AnyOf) or not isinstance(part, Given):
            nodes.append(outline(part, holds, wanted))
            keys = [*keys, part] if isinstance(part, Check) and holds(part) is not False else []
        # A lone constant needs no line: the check that uses it shows it, and cites it.
        elif len(part.values) > 1:
            picked = _keys_of(part, keys)
            nodes[len(nodes) - len(picked) :] = [Row(part, picked)]
            keys = []
    return nodes


def _keys_of(row: Given, before: Sequence[Check]) -> tuple[Check, ...]:
    keys: list[Check] = []
    for check in reversed(before[-(len(row.values) - 1) :]):
        if check.operator != "=" or check.cited != row.cited or check.right not in row.values:
            break
        keys.insert(0, check)
    return tuple(keys)


def _is_about_an_unlisted_person(step: Step, siblings: Sequence[Step]) -> bool:
    return (
        isinstance(step, Check)
        and step.subject.startswith("size(")
        and any("someone(" in one.subject for other in siblings for one in checks_in(other))
    )


def _conjuncts(step: Step) -> Iterator[Step]:
    if isinstance(step, All):
        for part in step.steps:
            yield from _conjuncts(part)
    else:
        yield step


def _flattened(nodes: Iterable[Node], every: bool) -> Iterator[Node]:
    for node in nodes:
        if isinstance(node, Group) and is_bare(node) and node.every == every:
            yield from node.parts
        else:
            yield node


def _merged(nodes: Iterable[Node], every: bool) -> tuple[Node, ...]:
    merged: list[Node] = []
    for node in nodes:
        last = merged[-1] if merged else None
        if isinstance(node, Tests) and isinstance(last, Tests) and _read_alike(last, node, every):
            mets = (last.met, node.met)
            met = not every if (not every) in mets else None if None in mets else every
            merged[-1] = Tests(last.conditions + node.conditions, every, met)
        else:
            merged.append(node)
    return tuple(merged)


def _read_alike(first: Tests, second: Tests, every: bool) -> bool:
    one, other = first.conditions[0].check, second.conditions[0].check
    return (
        all(len(tests.conditions) == 1 or tests.every == every for tests in (first, second))
        and len(one.facts) == 1
        and (one.facts, one.expression, one.left) == (other.facts, other.expression, other.left)
    )


def _is_row(step: Step) -> bool:
    return any(isinstance(part, Given) and len(part.values) > 1 for part in _conjuncts(step))


def _rows_in_play(rows: Sequence[Step], holds: Holds) -> list[Step]:
    """A row that holds; else those that may; else those that came nearest to holding."""

    def passed(row: Step) -> int:
        return [*map(holds, _conjuncts(row)), False].index(False)

    holding = [row for row in rows if holds(row)]
    furthest = max(map(passed, rows))
    unsettled = [row for row in rows if holds(row) is None]
    return holding[:1] or unsettled or [row for row in rows if passed(row) == furthest]
