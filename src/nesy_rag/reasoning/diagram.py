"""The open leaves of proofs as one binary decision diagram.

Each unknown takes a few bits, and every code of those bits stands for one of its cells. So no
assignment is impossible, and a formula depends on a bit only where a real value would matter.
"""

import threading
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cache
from itertools import chain, groupby
from typing import TypeAlias

from oxidd.bcdd import BCDDFunction, BCDDManager
from oxidd.util import DDMemoryError

from nesy_rag.core.answers import Answer
from nesy_rag.core.errors import EngineError
from nesy_rag.core.proof import All, AnyOf, Check, Given, Not, Rule, Step, Undetermined
from nesy_rag.core.values import Bounds, FactType, Kind, Scalar, Test
from nesy_rag.reasoning.cells import Cells, cells_of, how_tests_fall
from nesy_rag.reasoning.tree import Answers, Either, Facts, is_about_one_value, open_leaves

Formula: TypeAlias = BCDDFunction

# Room is reserved for this many nodes, but memory is taken only as they are made.
_MOST_NODES = 1 << 22
_COLLECT_ABOVE = 1 << 17
_CACHED_OPERATIONS = 1 << 16
# Spare codes let three or five cells share them about evenly, which ranking questions relies on.
_SPARE_BITS = 1

_KINDS: dict[type, Kind] = {bool: "bool", Fraction: "float", str: "string", date: "date"}
_HOLDS = Test("=", True)
_lock = threading.Lock()


@dataclass(frozen=True, slots=True, eq=False)
class Unknown:
    """One thing that open leaves test: a fact's value, an expression, or a silence of the text."""

    facts: tuple[str, ...]
    """The facts whose answers would settle it. Empty where the text is silent."""
    leaf: Check | Undetermined
    """The first leaf about it."""
    type: FactType
    cells: Cells
    bits: tuple[Formula, ...]

    @property
    def is_a_value(self) -> bool:
        return isinstance(self.leaf, Check) and is_about_one_value(self.leaf)


class Diagram:
    def __init__(
        self,
        manager: BCDDManager,
        proofs: Sequence[Step],
        facts: Facts,
        answers: Answers,
        either: Either,
    ) -> None:
        self.true, self.false = manager.true(), manager.false()
        self._manager, self._facts, self._answers = manager, facts, answers
        self._width = 0
        self._partly_known = [answer for group in either for answer in group]
        leaves: dict[Hashable, list[Check | Undetermined]] = {}
        mentions = [(self._subject(leaf), leaf) for one in proofs for leaf in open_leaves(one)]
        for subject, leaf in mentions:
            leaves.setdefault(subject, []).append(leaf)
        order = _interleaved(subject for subject, _ in mentions)
        self._unknowns = {subject: self._unknown(leaves[subject]) for subject in order}
        self.unknowns = tuple(self._unknowns[subject] for subject in leaves)
        """In the order of the text."""
        possible = self.all_of(~self.all_of(~self._may_be(one) for one in g) for g in either)
        self.possible = possible if possible.satisfiable() else self.true
        """The assignments that `either` allows. Answers that contradict allow them all."""

    def formula(self, step: Step, seen: dict[int, Formula] | None = None) -> Formula:
        """When the step holds. `seen` keeps each step's formula by `id`; one already there wins."""
        seen = {} if seen is None else seen
        if id(step) not in seen:
            seen[id(step)] = self._formula(step, seen)
        return seen[id(step)]

    def truth(self, formula: Formula) -> bool | None:
        if not (formula & self.possible).satisfiable():
            return False
        return True if self.possible.imp(formula).valid() else None

    def unknown_of(self, leaf: Check | Undetermined) -> Unknown:
        return self._unknowns[self._subject(leaf)]

    def within(self, unknown: Unknown, cells: Sequence[int]) -> Formula:
        """The unknown lies in one of these cells, given in ascending order."""
        formula = self.false
        for _, run in groupby(enumerate(cells), key=lambda pair: pair[1] - pair[0]):
            adjacent = [cell for _, cell in run]
            formula |= self._from(unknown, adjacent[0]) & ~self._from(unknown, adjacent[-1] + 1)
        return formula

    def all_of(self, formulas: Iterable[Formula]) -> Formula:
        # From the last variable upward, each operation adds to the top of the diagram.
        formula = self.true
        for part in reversed(list(formulas)):
            formula &= part
        return formula

    def bits_of(self, unknowns: Iterable[Unknown]) -> Formula:
        """The set of variables, as quantifiers take it."""
        return self.all_of(bit for unknown in unknowns for bit in unknown.bits)

    def share(self, formula: Formula) -> Fraction:
        """The share of all assignments under which the formula holds."""
        return Fraction(formula.sat_count(self._width), 1 << self._width)

    def new_bit(self) -> Formula:
        if self._width == self._manager.num_vars():
            self._manager.add_vars(max(self._width, 64))
        self._width += 1
        return self._manager.var(self._width - 1)

    def _formula(self, step: Step, seen: dict[int, Formula]) -> Formula:
        match step:
            case Check(holds=bool(holds)):
                return self.true if holds else self.false
            case Check() | Undetermined():
                unknown = self.unknown_of(step)
                return self.within(unknown, unknown.cells.passing(_test_of(step)))
            case All(steps):
                return self.all_of([self.formula(part, seen) for part in steps])
            case AnyOf(steps):
                return ~self.all_of([~self.formula(part, seen) for part in steps])
            case Not(inner):
                return ~self.formula(inner, seen)
            case Rule(body=body):
                return self.formula(body, seen)
            case Given():
                return self.true

    def _may_be(self, answer: Answer) -> Formula:
        known = self._answers.get(answer.fact)
        unknown = self._unknowns.get(answer.fact)
        alternatives = _alternatives(answer)
        if unknown:
            passing = unknown.cells.passing
            return ~self.all_of(
                ~self.all_of(self.within(unknown, passing(test)) for test in tests)
                for tests in alternatives
            )
        if known and isinstance(value := known.value, Scalar):
            is_so = any(all(how_tests_fall(value, tests)) for tests in alternatives)
            return self.true if is_so else self.false
        return self.true

    def _subject(self, leaf: Check | Undetermined) -> Hashable:
        if isinstance(leaf, Undetermined):
            return id(leaf)
        if is_about_one_value(leaf):
            return self._facts[leaf.subject].id
        return leaf.subject, leaf.unknown, _KINDS[type(_test_of(leaf).constant)]

    def _unknown(self, leaves: Sequence[Check | Undetermined]) -> Unknown:
        leaf, tests = leaves[0], [_test_of(leaf) for leaf in leaves]
        waits_for = leaf.unknown if isinstance(leaf, Check) else ()
        facts = tuple(dict.fromkeys(self._facts[fact].id for fact in waits_for))
        if isinstance(leaf, Check) and is_about_one_value(leaf):
            answer = self._answers.get(facts[0])
            bounds = answer.value if answer and isinstance(answer.value, Bounds) else None
            for partly in self._partly_known:
                if partly.fact == facts[0]:
                    tests += chain.from_iterable(_alternatives(partly))
            of_type = self._facts[leaf.subject].type
        else:
            of_type, bounds = FactType(_KINDS[type(tests[0].constant)]), None
        cells = cells_of(of_type, tests, bounds)
        width = (len(cells) - 1).bit_length()
        if len(cells) != 1 << width:
            width += _SPARE_BITS
        return Unknown(facts, leaf, of_type, cells, tuple(self.new_bit() for _ in range(width)))

    def _from(self, unknown: Unknown, cell: int) -> Formula:
        """The unknown lies in this cell or a later one."""
        if cell == len(unknown.cells):
            return self.false
        first_code = (cell << len(unknown.bits)) // len(unknown.cells)
        formula = self.true
        for place, bit in enumerate(reversed(unknown.bits)):
            formula = bit & formula if first_code >> place & 1 else bit | formula
        return formula


@contextmanager
def diagram_of(
    proofs: Sequence[Step], facts: Facts, answers: Answers, either: Either = ()
) -> Iterator[Diagram]:
    """Diagrams take turns on one manager, since starting one costs more than most decisions."""
    with _lock:
        manager = _manager()
        if manager.approx_num_inner_nodes() > _COLLECT_ABOVE:
            manager.gc()
        try:
            yield Diagram(manager, proofs, facts, answers, either)
        except DDMemoryError:
            raise EngineError(
                f"the rules are too entangled to decide within {_MOST_NODES:,} diagram nodes"
            ) from None


def swayed(formula: Formula, bits: Formula, possible: Formula) -> Formula:
    """The assignments of the other bits under which these ones can turn the formula."""
    return (formula & possible).exists(bits) & (~formula & possible).exists(bits)


@cache
def _manager() -> BCDDManager:
    return BCDDManager(_MOST_NODES, _CACHED_OPERATIONS, 1)


def _interleaved(mentions: Iterable[Hashable]) -> Iterator[Hashable]:
    """Each subject once, right after the one that was mentioned before it.

    A list of groups, and later a requirement on each, is small with each requirement beside its
    group. In the order of the text, it would double with every group.
    """
    following: dict[Hashable, Hashable] = {None: None}
    last: Hashable = None
    for subject in mentions:
        if subject not in following:
            following[subject], following[last] = following[last], subject
        last = subject
    subject = following[None]
    while subject is not None:
        yield subject
        subject = following[subject]


def _alternatives(answer: Answer) -> tuple[tuple[Test, ...], ...]:
    if isinstance(answer.value, Bounds):
        return answer.value.alternatives
    return ((Test("=", answer.value),),) if isinstance(answer.value, Scalar) else ((),)


def _test_of(leaf: Check | Undetermined) -> Test:
    return leaf.test if isinstance(leaf, Check) and leaf.test else _HOLDS
