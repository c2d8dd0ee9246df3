"""What changes by itself as days pass: ages, lengths of service, and the date."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from math import floor
from typing import get_args

from nesy_rag.core.answers import Answer
from nesy_rag.core.proof import Check, Step
from nesy_rag.core.values import WHOLE_KINDS, FactType, TimeUnit
from nesy_rag.language.durations import elapsed
from nesy_rag.reasoning.tree import Answers, Facts, checks_in

_LONGEST_WAIT = 120 * 366
_UNITS: dict[str, TimeUnit] = {unit: unit for unit in get_args(TimeUnit)}
_TIME_SINCE = re.compile(r"(days|weeks|months|years) from \{([^{}]+)\} to today")


@dataclass(frozen=True, slots=True)
class Clock:
    """A number that counts the time since a known day."""

    since: date
    unit: TimeUnit
    is_whole: bool

    def on(self, day: date) -> Fraction:
        length = elapsed(self.since, day, self.unit)
        return Fraction(floor(length)) if self.is_whole else length

    def days_of_passing(self, limit: Fraction, today: date) -> Iterator[date]:
        """The first day on which it reaches the limit, and the first on which it is past it."""
        waits = range(min(_LONGEST_WAIT, (date.max - today).days))
        for is_there in (limit.__le__, limit.__lt__):
            wait = bisect_left(waits, True, key=lambda n: is_there(self.on(today + timedelta(n))))
            if wait in waits:
                yield today + timedelta(wait)


def clocks_of(facts: Facts, answers: Answers, today: date) -> dict[str, Clock]:
    """The answers that were counted from a date."""
    known = ((fact, answer) for fact, answer in answers.items() if fact in facts)
    clocks = {fact: _clock(answer, facts[fact].type, today) for fact, answer in known}
    return {fact: clock for fact, clock in clocks.items() if clock}


def turning_days(proof: Step, facts: Facts, answers: Answers, today: date) -> list[date]:
    """The days to come on which a check of the proof may turn, soonest first."""
    clocks = clocks_of(facts, answers, today)
    days: set[date] = set()
    for check in checks_in(proof):
        sides = (check.left, check.right)
        if today in sides:
            ahead = (side for side in sides if isinstance(side, date) and side < date.max)
            days |= {day + timedelta(late) for day in ahead for late in (0, 1)}
        for clock in _clocks_read_by(check, facts, answers, clocks):
            for side in sides:
                if (
                    isinstance(side, Fraction)
                    and side >= clock.on(today)
                    and _is_limit(check, side)
                ):
                    days.update(clock.days_of_passing(side, today))
    return sorted(day for day in days if day > today)


def _is_limit(check: Check, side: Fraction) -> bool:
    return side == (check.left if _TIME_SINCE.fullmatch(check.right_expression) else check.right)


def _clocks_read_by(
    check: Check, facts: Facts, answers: Answers, clocks: dict[str, Clock]
) -> Iterator[Clock]:
    yield from (clocks[facts[fact].id] for fact in check.facts if facts[fact].id in clocks)
    for found in map(_TIME_SINCE.fullmatch, (check.expression, check.right_expression)):
        answer = answers.get(facts[found[2]].id) if found else None
        if found and answer and isinstance(answer.value, date):
            yield Clock(answer.value, _UNITS[found[1]], is_whole=True)


def _clock(answer: Answer, fact_type: FactType, today: date) -> Clock | None:
    if answer.since is None or not isinstance(answer.value, Fraction):
        return None
    is_whole = fact_type.kind in WHOLE_KINDS
    if fact_type.kind in ("age", "duration"):
        return Clock(answer.since, fact_type.unit or "years", is_whole)
    # A plain number does not name its unit, but the date it was counted from may give it away.
    clocks = (Clock(answer.since, unit, is_whole) for unit in _UNITS.values())
    fitting = [clock for clock in clocks if clock.on(today) == answer.value]
    return fitting[0] if len(fitting) == 1 else None
