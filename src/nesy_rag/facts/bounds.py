"""The logic of partial knowledge: not, and, and whether one range settles another."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from fractions import Fraction
from itertools import pairwise, product
from operator import eq, ge, gt, le, lt, ne

from nesy_rag.core.values import Bounds, Operator, Scalar, Test

_OPPOSITE: dict[Operator, Operator] = {
    "<": ">=", ">=": "<", ">": "=<", "=<": ">", "=": "\\=", "\\=": "=",
}  # fmt: skip
_COMPARE = {"<": lt, "=<": le, "=": eq, "\\=": ne, ">=": ge, ">": gt}


def all_of(tests: Iterable[Test]) -> Scalar | Bounds:
    """The value itself where the tests leave only one."""
    return _plain(Bounds((tuple(tests),)))


def opposite(known: Scalar | Bounds) -> Scalar | Bounds:
    if isinstance(known, bool):
        return not known
    ways = product(*_bounds(known).alternatives)
    flipped = (tuple(Test(_OPPOSITE[test.operator], test.constant) for test in way) for way in ways)
    return _plain(Bounds(tuple(flipped)))


def both(one: Scalar | Bounds, other: Scalar | Bounds) -> Scalar | Bounds | None:
    """None where they contradict each other."""
    pairs = product(_bounds(one).alternatives, _bounds(other).alternatives)
    possible = (tests for first, second in pairs if (tests := _tightest(first + second)))
    alternatives = tuple(dict.fromkeys(possible))
    return _plain(Bounds(alternatives)) if alternatives else None


def settles(known: Scalar | Bounds, asked: Scalar | Bounds) -> bool | None:
    """Whether what is asked holds, if what is known decides it."""
    if both(known, asked) is None:
        return False
    return True if both(known, opposite(asked)) is None else None


def _bounds(known: Scalar | Bounds) -> Bounds:
    return known if isinstance(known, Bounds) else Bounds(((Test("=", known),),))


def _plain(bounds: Bounds) -> Scalar | Bounds:
    match bounds.alternatives:
        case [[Test("=", constant)]]:
            return constant
        case [[Test(">=", least), Test("=<", most)]] if least == most:
            return least
    return bounds


def _tightest(tests: tuple[Test, ...]) -> tuple[Test, ...]:
    """The same tests without those that add nothing, lower limit first. Empty if none can hold."""
    samples = list(_samples([test.constant for test in tests]))

    def passing(some: Iterable[Test]) -> list[Scalar]:
        return [
            sample
            for sample in samples
            if all(_COMPARE[test.operator](sample, test.constant) for test in some)
        ]

    if not (allowed := passing(tests)):
        return ()
    order = ["=", ">=", ">", "=<", "<", "\\="]
    kept = sorted(set(tests), key=lambda test: (order.index(test.operator), str(test.constant)))
    for test in kept[::-1]:
        if passing(others := [each for each in kept if each != test]) == allowed:
            kept = others
    return tuple(kept)


def _samples(constants: list[Scalar]) -> Iterator[Scalar]:
    """A value from each stretch that the constants cut off."""
    yield from constants
    numbers = sorted(each for each in constants if isinstance(each, Fraction))
    if numbers:
        yield from (numbers[0] - 1, numbers[-1] + 1)
        yield from ((low + high) / 2 for low, high in pairwise(numbers))
    for constant in constants:
        if isinstance(constant, date):
            yield from (constant - timedelta(days=1), constant + timedelta(days=1))
        elif isinstance(constant, str):
            yield constant + "\0"
        elif isinstance(constant, bool):
            yield not constant
