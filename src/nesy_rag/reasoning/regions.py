"""Cutting a formula into kinds of people, each described by as few unknowns as will do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

from nesy_rag.core.proof import Check
from nesy_rag.core.values import WHOLE_KINDS, Bounds, Scalar, Test
from nesy_rag.reasoning.diagram import Diagram, Formula, Unknown

Region: TypeAlias = dict[Unknown, list[int]]
"""The cells that each unknown may lie in. One that is not named may lie anywhere.

The first cells together are those of someone whom no earlier region held.
"""


@dataclass(frozen=True, slots=True)
class Trait:
    """What is so of the value, the expression or the whole comparison that a check is about."""

    check: Check
    bounds: Bounds


def regions_of(diagram: Diagram, formula: Formula) -> Iterator[Region]:
    """Regions that together cover the formula. None can lose an unknown or gain a cell."""
    uncovered = formula
    while uncovered.satisfiable():
        region, inside = _widest(diagram, _point(diagram, uncovered), formula)
        yield region
        uncovered &= ~inside


def traits_of(region: Region) -> tuple[Trait, ...]:
    return tuple(
        Trait(unknown.leaf, _bounds(unknown, cells))
        for unknown, cells in region.items()
        if isinstance(unknown.leaf, Check)
    )


def _point(diagram: Diagram, formula: Formula) -> Region:
    point = {}
    for unknown in diagram.unknowns:
        for cell in reversed(range(len(unknown.cells))):
            if (narrowed := formula & diagram.within(unknown, [cell])).satisfiable():
                point[unknown], formula = [cell], narrowed
                break
    return point


def _widest(diagram: Diagram, point: Region, formula: Formula) -> tuple[Region, Formula]:
    inside = diagram.all_of(diagram.within(unknown, cells) for unknown, cells in point.items())
    kept = []
    for unknown in reversed(point):
        without = inside.exists(diagram.bits_of([unknown]))
        if without.imp(formula).valid():
            inside = without
        else:
            kept.append(unknown)
    region = {}
    for unknown in reversed(kept):
        without = inside.exists(diagram.bits_of([unknown]))
        region[unknown] = [
            cell
            for cell in range(len(unknown.cells))
            if (without & diagram.within(unknown, [cell])).imp(formula).valid()
        ]
        inside = without & diagram.within(unknown, region[unknown])
        region[unknown].sort(key=lambda cell: cell not in point[unknown])
    return region, inside


def _bounds(unknown: Unknown, cells: Sequence[int]) -> Bounds:
    samples, constants = unknown.cells.samples, set(unknown.cells.limits)
    inside = {value for cell in cells for value in unknown.cells.values_in(cell)}
    if unknown.type.kind == "string" and not inside <= constants:
        return Bounds((tuple(Test("\\=", text) for text in sorted(constants - inside)),))
    if unknown.type.kind in ("bool", "one_of", "string"):
        return Bounds(tuple((Test("=", value),) for value in samples if value in inside))
    runs = groupby(range(len(samples)), key=lambda at: samples[at] in inside)
    return Bounds(tuple(_interval(unknown, list(run)) for is_inside, run in runs if is_inside))


def _interval(unknown: Unknown, run: Sequence[int]) -> tuple[Test, ...]:
    samples = unknown.cells.samples

    def is_an_end(value: Scalar) -> bool:
        """Between two amounts lie others, so an amount that is no constant ends nothing."""
        return unknown.type.kind in (*WHOLE_KINDS, "date") or value in unknown.cells.limits

    first, last = samples[run[0]], samples[run[-1]]
    tests = []
    if run[0] > 0:
        tests.append(Test(">=", first) if is_an_end(first) else Test(">", samples[run[0] - 1]))
    if run[-1] < len(samples) - 1:
        tests.append(Test("=<", last) if is_an_end(last) else Test("<", samples[run[-1] + 1]))
    return (Test("=", first),) if tests == [Test(">=", first), Test("=<", first)] else tuple(tests)
