"""Cutting the values of a type into the few cells that some tests can tell apart.

Tests against 18 and 65 cut the ages into three cells. Trying one value of each cell is as good
as trying every age, which is what makes deciding exact.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import ceil, floor
from operator import and_, or_
from typing import Any

from nesy_rag.core.values import WHOLE_KINDS, Bounds, FactType, Operator, Scalar, Test

OPPOSITE: dict[Operator, Operator] = {
    "<": ">=",
    "=<": ">",
    "=": "\\=",
    "\\=": "=",
    ">=": "<",
    ">": "=<",
}
_NEVER_NEGATIVE = frozenset({"age", "duration", "money"})


@dataclass(frozen=True, slots=True)
class Cells:
    tests: tuple[Test, ...]
    samples: tuple[Scalar, ...]
    """In ascending order: each constant, and a value on either side of it."""
    members: tuple[int, ...]
    """For each cell, its samples as a bit mask. No cell is empty."""

    def __len__(self) -> int:
        return len(self.members)

    @property
    def limits(self) -> list[Scalar]:
        """The constants of the tests, in the order of the text."""
        return list(dict.fromkeys(test.constant for test in self.tests))

    def cell_of(self, value: Scalar) -> int:
        """Only for cells that were made without bounds, since those hold every value."""
        fall = how_tests_fall(value, self.tests)
        firsts = (self.samples[(cell & -cell).bit_length() - 1] for cell in self.members)
        return next(at for at, one in enumerate(firsts) if how_tests_fall(one, self.tests) == fall)

    def passing(self, test: Test) -> list[int]:
        mask = _passing(self.samples, test)
        return [cell for cell, members in enumerate(self.members) if members & mask]

    def values_in(self, cell: int) -> list[Scalar]:
        return [value for at, value in enumerate(self.samples) if self.members[cell] >> at & 1]


def cells_of(fact_type: FactType, tests: Sequence[Test], bounds: Bounds | None = None) -> Cells:
    """The cells of the values that the type and what is known (`bounds`) still allow."""
    alternatives = bounds.alternatives if bounds else ()
    constants = {test.constant for group in (tests, *alternatives) for test in group}
    samples = tuple(sorted(_samples(fact_type, constants)))
    every = (1 << len(samples)) - 1
    allowed = reduce(
        or_,
        (reduce(and_, (_passing(samples, test) for test in one), every) for one in alternatives),
        0,
    )
    # Bounds that no value meets would prove anything, so they count for nothing.
    members = [allowed or every]
    for mask in {_passing(samples, test) for test in tests}:
        members = [part for cell in members for part in (cell & mask, cell & ~mask) if part]
    return Cells(tuple(tests), samples, tuple(sorted(members, key=lambda cell: cell & -cell)))


def how_tests_fall(value: Scalar, tests: Iterable[Test]) -> tuple[bool, ...]:
    return tuple(bool(_passing([value], test) & 1) for test in tests)


def least_of(fact_type: FactType) -> int | None:
    if fact_type.least is None and fact_type.kind in _NEVER_NEGATIVE:
        return 0
    return fact_type.least


def _passing(samples: Sequence[Any], test: Test) -> int:
    below = (1 << bisect_left(samples, test.constant)) - 1
    up_to = (1 << bisect_right(samples, test.constant)) - 1
    masks: dict[Operator, int] = {"<": below, "=<": up_to, "=": up_to & ~below}
    if test.operator in masks:
        return masks[test.operator]
    return ~masks[OPPOSITE[test.operator]]


def _samples(fact_type: FactType, constants: Iterable[Any]) -> set[Any]:
    match fact_type.kind:
        case "bool":
            return {False, True}
        case "one_of":
            return set(fact_type.choices)
        case "string":
            # No string sorts between a string and itself with a NUL appended.
            return {"", *(text + ending for text in constants for ending in ("", "\0"))}
        case "date":
            days = {day.toordinal() + step for day in constants for step in (-1, 0, 1)}
            return {date.fromordinal(day) for day in days if 1 <= day <= date.max.toordinal()}
        case _:
            return _numbers(fact_type, constants)


def _numbers(fact_type: FactType, constants: Iterable[Fraction]) -> set[Fraction]:
    least = least_of(fact_type)
    marks = sorted({*constants, *(() if least is None else (Fraction(least),))})
    if fact_type.kind in WHOLE_KINDS:
        near = {Fraction(n) for mark in marks for n in range(ceil(mark) - 1, floor(mark) + 2)}
    else:
        between = ((low + high) / 2 for low, high in pairwise(marks))
        near = {marks[0] - 1, *marks, *between, marks[-1] + 1}
    return {number for number in near if least is None or number >= least}
