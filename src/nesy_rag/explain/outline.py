"""A proof in the shape that people read: negation at the leaves, and no needless nesting."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from nesy_rag.core.proof import All, AnyOf, Check, Given, Not, Rule, Step, Undetermined
from nesy_rag.explain.tables import Holds, conjuncts, keys_of, rows_in_play, table_among
from nesy_rag.reasoning.tree import checks_in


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
            if isinstance(inside, Group) and _is_same_layer(inside, step, wanted):
                return replace(inside, rule=step, wanted=wanted)
            return Group((inside,), True, met, wanted, step)
        case All() | AnyOf():
            every = isinstance(step, All) == wanted
            parts = _merged(_flattened(_parts(step, holds, wanted), every), every)
            return (
                replace(parts[0], met=met) if len(parts) == 1 else Group(parts, every, met, wanted)
            )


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


def _is_same_layer(inside: Group, rule: Rule, wanted: bool) -> bool:
    """Whether a rule's body adds no words of its own."""
    if inside.rule is None:
        return not inside.is_table
    same_words = inside.rule.cited.quotes[:1] == rule.cited.quotes[:1]
    return same_words and inside.wanted == wanted and not inside.rule.role


def _alternatives(steps: Sequence[Step], holds: Holds, wanted: bool) -> Iterator[Node]:
    table = table_among(steps)
    rows = set(map(id, table))
    for step in steps:
        if id(step) not in rows:
            yield outline(step, holds, wanted)
        elif step is table[0]:
            shown = tuple(outline(row, holds, wanted) for row in rows_in_play(table, holds))
            met = _joined([row.met for row in shown], every=not wanted)
            yield (
                shown[0]
                if len(shown) == 1
                else Group(shown, not wanted, met, wanted, is_table=True)
            )


def _requirements(steps: Sequence[Step], holds: Holds, wanted: bool) -> list[Node]:
    nodes: list[Node] = []
    keys: list[Check] = []
    for part in steps:
        if not isinstance(part, Given):
            nodes.append(outline(part, holds, wanted))
            keys = [*keys, part] if isinstance(part, Check) and holds(part) is not False else []
        # A lone constant needs no line: the check that uses it shows it, and cites it.
        elif len(part.values) > 1:
            picked = keys_of(part, keys)
            nodes[len(nodes) - len(picked) :] = [Row(part, picked)]
            keys = []
    return nodes


def _parts(step: All | AnyOf, holds: Holds, wanted: bool) -> Iterable[Node]:
    steps = list(step.steps if isinstance(step, AnyOf) else conjuncts(step))
    # That there is someone else in a household goes without saying, beside what they must be.
    steps = [one for one in steps if not _is_about_an_unlisted_person(one, steps)]
    return (_alternatives if isinstance(step, AnyOf) else _requirements)(steps, holds, wanted)


def _is_about_an_unlisted_person(step: Step, siblings: Sequence[Step]) -> bool:
    return (
        isinstance(step, Check)
        and step.subject.startswith("size(")
        and any("someone(" in one.subject for other in siblings for one in checks_in(other))
    )


def _flattened(nodes: Iterable[Node], every: bool) -> Iterator[Node]:
    for node in nodes:
        if isinstance(node, Group) and not (node.rule or node.is_table) and node.every == every:
            yield from node.parts
        else:
            yield node


def _merged(nodes: Iterable[Node], every: bool) -> tuple[Node, ...]:
    merged: list[Node] = []
    for node in nodes:
        last = merged[-1] if merged else None
        if isinstance(node, Tests) and isinstance(last, Tests) and _read_alike(last, node, every):
            met = _joined([last.met, node.met], every=every)
            merged[-1] = Tests(last.conditions + node.conditions, every, met)
        else:
            merged.append(node)
    return tuple(merged)


def _joined(mets: Sequence[bool | None], *, every: bool) -> bool | None:
    if (not every) in mets:
        return not every
    return None if None in mets else every


def _read_alike(first: Tests, second: Tests, every: bool) -> bool:
    one, other = first.conditions[0].check, second.conditions[0].check
    return (
        all(len(tests.conditions) == 1 or tests.every == every for tests in (first, second))
        and len(one.facts) == 1
        and (one.facts, one.expression, one.left) == (other.facts, other.expression, other.left)
    )
