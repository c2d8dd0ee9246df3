"""The types of dynamic facts, and the values that they take."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal[
    "bool", "integer", "float", "string", "one_of", "date", "age", "duration", "money", "people"
]
TimeUnit: TypeAlias = Literal["minutes", "hours", "days", "weeks", "months", "years"]
Period: TypeAlias = Literal["hour", "day", "week", "month", "year", "once"]
Operator: TypeAlias = Literal["<", "=<", "=", "\\=", ">=", ">"]

NUMERIC_KINDS = frozenset({"integer", "float", "age", "duration", "money"})
WHOLE_KINDS = frozenset({"integer", "age"})


@dataclass(frozen=True, slots=True)
class FactType:
    """The second argument of `dynamic_fact/3`.

    In a module: `bool`, `integer`, `integer(Least)`, `float`, `string`, `one_of([a, b])`, `date`,
    `age` (completed years), `duration(months)`, `money(usd, year)`, `money(gbp, once)` and
    `people([age: age, is_disabled: bool])`. Ages, durations and money are never negative.
    """

    kind: Kind
    least: int | None = None
    choices: tuple[str, ...] = ()
    unit: TimeUnit | None = None
    currency: str | None = None
    period: Period | None = None
    attributes: tuple[tuple[str, "FactType"], ...] = ()

    def __str__(self) -> str:
        """The type as a result's `questions` name it."""
        match self.kind:
            case "one_of":
                return f"one_of([{', '.join(self.choices)}])"
            case "duration":
                return f"duration({self.unit})"
            case "money":
                return f"money({self.currency}, {self.period})"
            case "people":
                listed = ", ".join(f"{name}: {of}" for name, of in self.attributes)
                return f"people([{listed}])"
            case _:
                return self.kind


# Every number is a Fraction, in the unit or period of its type, so arithmetic is exact.
Scalar: TypeAlias = bool | Fraction | str | date


@dataclass(frozen=True, slots=True)
class People:
    """A list of people. An attribute that a member lacks is unknown."""

    members: tuple[Mapping[str, Scalar], ...]
    complete: bool


Value: TypeAlias = Scalar | People


@dataclass(frozen=True, slots=True)
class Test:
    """`value <operator> constant`."""

    operator: Operator
    constant: Scalar


@dataclass(frozen=True, slots=True)
class Bounds:
    """Partial knowledge of a value: all the tests of at least one alternative hold.

    "Are you over 65? Yes" is one alternative of one test; "Are you 16 to 24? No" is two.
    """

    alternatives: tuple[tuple[Test, ...], ...]
