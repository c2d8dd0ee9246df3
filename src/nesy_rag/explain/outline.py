"""A proof in the shape that people read: negation at the leaves, and no needless nesting."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from nesy_rag.core.proof import All, AnyOf, Check, Given, Not, Rule, Step, Undetermined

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
    limits: tuple[Given, ...] = ()
    """The constants of the text that stand beside them, which say where a limit comes from."""


@dataclass(frozen=True, slots=True)
class Row:
    """A universal fact, with the tests on the key that picked it."""

    given: Given
    keys: tuple[Tests, ...] = ()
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
    """Its parts are the rows of a table that an unknown key may still pick."""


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
            return Row(step)
        case Undetermined():
            return Silence(step)
        case Rule(body=body):
            inside = outline(body, holds, wanted)
            if _is_plain_group(inside):
                assert isinstance(inside, Group)
                return replace(inside, rule=step, wanted=wanted)
            return Group((inside,), True, met, wanted, step)
        case AnyOf(steps) if sum(map(_is_row, steps)) > 1:
            rows = [outline(row, holds, wanted) for row in steps if _may_be_picked(row, holds)]
            if len(rows) == 1:
                return rows[0]
            return Group(tuple(rows), not wanted, met, wanted, is_table=bool(rows))
        case All() | AnyOf():
            every = isinstance(step, All) == wanted
            parts = _merged(_flattened(_parts(step, holds, wanted), every), every)
            if len(parts) == 1 and not isinstance(parts[0], Row):
                return replace(parts[0], met=met)
            return Group(parts, every, met, wanted)


def nodes_in(node: Node) -> Iterator[Node]:
    yield node
    for part in node.parts if isinstance(node, Group) else getattr(node, "keys", ()):
        yield from nodes_in(part)


def conditions_in(node: Node) -> Iterator[Condition]:
    return (one for part in nodes_in(node) if isinstance(part, Tests) for one in part.conditions)


def _parts(step: All | AnyOf, holds: Holds, wanted: bool) -> list[Node]:
    if isinstance(step, AnyOf):
        return [outline(part, holds, wanted) for part in step.steps]
    steps = list(_conjuncts(step))
    limits = tuple(part for part in steps if isinstance(part, Given) and len(part.values) == 1)
    if not any(isinstance(part, Check) for part in steps):
        limits = ()
    nodes: list[Node] = []
    for part in steps:
        if part not in limits:
            node = outline(part, holds, wanted)
            nodes.append(replace(node, limits=limits) if isinstance(node, Tests) else node)
    return nodes


def _conjuncts(step: Step) -> Iterator[Step]:
    if isinstance(step, All):
        for part in step.steps:
            yield from _conjuncts(part)
    else:
        yield step


def _flattened(nodes: Iterable[Node], every: bool) -> Iterator[Node]:
    for node in nodes:
        if isinstance(node, Group) and _is_plain_group(node) and node.every == every:
            yield from node.parts
        else:
            yield node


def _merged(nodes: Iterable[Node], every: bool) -> tuple[Node, ...]:
    merged: list[Node] = []
    for node in nodes:
        last = merged[-1] if merged else None
        if isinstance(node, Tests) and isinstance(last, Tests) and _read_alike(last, node, every):
            met = _joined([last.met, node.met], every)
            merged[-1] = Tests(last.conditions + node.conditions, every, met, last.limits)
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


def _joined(mets: Sequence[bool | None], every: bool) -> bool | None:
    if (not every) in mets:
        return not every
    return None if None in mets else every


def _is_plain_group(node: Node) -> bool:
    return isinstance(node, Group) and node.rule is None and not node.is_table


def _is_row(step: Step) -> bool:
    return any(isinstance(part, Given) and len(part.values) > 1 for part in _conjuncts(step))


def _may_be_picked(row: Step, holds: Holds) -> bool:
    """Whether the tests on the key, which stand before the row itself, can still hold."""
    for part in _conjuncts(row):
        if isinstance(part, Given):
            return True
        if holds(part) is False:
            return False
    return True
