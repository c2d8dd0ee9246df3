"""The smallest changes to what is known that would turn a no into a yes.

The failed checks say which facts to try, the limits of the text say which values, and every
suggestion is proved before it is made.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import islice, product
from typing import TypeAlias

from nesy_rag.core.answers import Answer
from nesy_rag.core.proof import Step
from nesy_rag.core.values import Bounds, People, Scalar, Value
from nesy_rag.reasoning.cells import how_tests_fall
from nesy_rag.reasoning.culprits import culprits_of
from nesy_rag.reasoning.decide import Decision, decide
from nesy_rag.reasoning.neighbours import values_around
from nesy_rag.reasoning.tree import Answers, Either, Facts, checks_in, is_about_one_value
from nesy_rag.reasoning.waiting import clocks_of, turning_days

Prove: TypeAlias = Callable[[Mapping[str, Value], date], Step]
"""Takes values, keyed as answers are, and the day that "today" means."""

MOST_CHANGES = 3
_MOST_DAYS = 12
_MOST_TRIES_A_SET = 6


@dataclass(frozen=True, slots=True)
class Shift:
    fact: str
    before: Scalar | Bounds
    after: Scalar

    @property
    def difference(self) -> Fraction | None:
        if isinstance(self.before, Fraction) and isinstance(self.after, Fraction):
            return self.after - self.before
        return None


@dataclass(frozen=True, slots=True)
class Change:
    """Other values for some facts, or a later day."""

    shifts: tuple[Shift, ...]
    day: date | None
    remaining: tuple[str, ...]
    """The unknown facts on which the yes would still depend."""


def smallest_changes(
    prove: Prove, facts: Facts, answers: Answers, today: date, either: Either = ()
) -> tuple[Change, ...]:
    """A few changes, none of which holds another. Empty unless the verdict is no."""
    trial = _Trial(prove, facts, answers, today, either)
    decision = trial.decide(answers, today)
    if decision.verdict != "no":
        return ()
    changes = list(islice(trial.waits(decision.proof), 1))
    # Waiting already says how a fact that grows by itself would have to change.
    tried = [{fact} for fact in clocks_of(facts, answers, today)] if changes else []
    for culprits in culprits_of(decision.proof, True, decision, facts):
        is_new = not any(earlier <= set(culprits) for earlier in tried)
        if is_new and (change := next(trial.shifts(culprits), None)):
            changes.append(change)
            tried.append(set(culprits))
        if len(changes) > MOST_CHANGES:
            break
    within_reach = [change for change in changes if not _turns_back_time(change, facts)]
    ranked = sorted(within_reach or changes, key=lambda c: (len(c.shifts), bool(c.remaining)))
    return tuple(ranked[:MOST_CHANGES])


def values_of(answers: Answers) -> dict[str, Value]:
    """The answers that Prolog can compute with."""
    return {f: a.value for f, a in answers.items() if not isinstance(a.value, Bounds | None)}


class _Trial:
    def __init__(
        self, prove: Prove, facts: Facts, answers: Answers, today: date, either: Either
    ) -> None:
        self._prove, self._facts, self._answers = prove, facts, answers
        self._today, self._either = today, either
        self._options: dict[str, list[Shift]] = {}

    def decide(self, answers: Answers, day: date) -> Decision:
        proof = self._prove(values_of(answers), day)
        return decide([proof], self._facts, answers, self._either).each[0]

    def waits(self, proof: Step) -> Iterator[Change]:
        clocks = clocks_of(self._facts, self._answers, self._today)
        for day in turning_days(proof, self._facts, self._answers, self._today)[:_MOST_DAYS]:
            yield from self._proved({fact: c.on(day) for fact, c in clocks.items()}, (), day)

    def shifts(self, culprits: Iterable[str]) -> Iterator[Change]:
        options = [list(enumerate(self._options_for(fact))) for fact in culprits]
        nearest_first = sorted(product(*options), key=lambda picks: sum(n for n, _ in picks))
        for picks in nearest_first[: _MOST_TRIES_A_SET * len(options)]:
            shifts = tuple(shift for _, shift in picks)
            yield from self._proved({shift.fact: shift.after for shift in shifts}, shifts, None)

    def _proved(
        self, values: Mapping[str, Scalar], shifts: tuple[Shift, ...], day: date | None
    ) -> Iterator[Change]:
        changed = {fact: replace(self._answers[fact], value=new) for fact, new in values.items()}
        decision = self.decide({**self._answers, **changed}, day or self._today)
        if decision.can_be_yes:
            yield Change(shifts, day, decision.questions + decision.unresolved)

    def _options_for(self, fact: str) -> list[Shift]:
        if fact not in self._options:
            answer = self._answers.get(fact)
            self._options[fact] = list(self._other_values(answer)) if answer else []
        return self._options[fact][:_MOST_TRIES_A_SET]

    def _other_values(self, answer: Answer) -> Iterator[Shift]:
        """Nearest first, one value for each other way in which the fact's tests can fall."""
        fact, before = self._facts[answer.fact], answer.value
        if isinstance(before, People | None):
            return
        if isinstance(before, bool):
            yield Shift(fact.id, before, not before)
            return
        others = {name: one for name, one in self._answers.items() if name != fact.id}
        tests = [
            check.test
            for check in checks_in(self._prove(values_of(others), self._today))
            if check.test and is_about_one_value(check) and self._facts[check.subject].id == fact.id
        ]
        values = dict.fromkeys(v for test in tests for v in values_around(test.constant, fact.type))
        met = set() if isinstance(before, Bounds) else {how_tests_fall(before, tests)}
        for value in sorted(values, key=lambda value: _distance(before, value)):
            if how_tests_fall(value, tests) not in met:
                met.add(how_tests_fall(value, tests))
                yield Shift(fact.id, before, value)


def _distance(before: Scalar | Bounds, after: Scalar) -> Fraction | int:
    match before, after:
        case Bounds(alternatives), _:
            ends = (test.constant for tests in alternatives for test in tests)
            return min((_distance(end, after) for end in ends), default=0)
        case Fraction(), Fraction():
            return abs(after - before)
        case date(), date():
            return abs((after - before).days)
        case _:
            return 0


def _turns_back_time(change: Change, facts: Facts) -> bool:
    """Nobody can be younger, and a date has usually passed: said only if there is nothing else."""
    return any(
        isinstance(shift.after, date)
        or (facts[shift.fact].type.kind == "age" and (shift.difference or 0) < 0)
        for shift in change.shifts
    )
