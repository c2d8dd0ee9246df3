"""What a passage says, as data: statements about outcomes, and the conditions that they rest on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import TypeAlias

from nesy_rag.core.modules import Role
from nesy_rag.core.values import FactType, Operator, Test
from nesy_rag.language.phrases import Span

BOOL = FactType("bool")


@dataclass(frozen=True, slots=True)
class Fact:
    """Something to ask. Facts with one question and type are one fact."""

    question: str
    type: FactType = BOOL
    verbatim: bool = False


@dataclass(frozen=True, slots=True)
class Holds:
    fact: Fact
    quote: Span | None = field(compare=False)


@dataclass(frozen=True, slots=True)
class Compare:
    fact: Fact
    tests: tuple[Test, ...]
    quote: Span | None = field(compare=False)


@dataclass(frozen=True, slots=True)
class Share:
    """`part <operator> whole * fraction`."""

    part: Fact
    operator: Operator
    fraction: Fraction
    whole: Fact
    quote: Span | None


@dataclass(frozen=True, slots=True)
class Members:
    """Some people of a list have an age that passes the tests: `least` of them, or all for None."""

    people: Fact
    tests: tuple[Test, ...]
    least: int | None
    quote: Span | None


@dataclass(frozen=True, slots=True)
class Row:
    cells: tuple[Fraction | date | str, ...]
    quote: Span


@dataclass(frozen=True, slots=True)
class Rows:
    """A table. With `further`, each key past the last row adds that row's one cell."""

    title: str
    rows: tuple[Row, ...]
    further: Row | None = None


@dataclass(frozen=True, slots=True)
class Lookup:
    """`value <operator>` the amount that a table gives for `key`."""

    value: Fact
    operator: Operator
    table: Rows
    key: Fact
    quote: Span | None


@dataclass(frozen=True, slots=True)
class Call:
    """A `defines` claim. The module is empty for one of this module's own."""

    module: str
    claim: str


@dataclass(frozen=True, slots=True)
class Not:
    part: "Condition"


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple["Condition", ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple["Condition", ...]


@dataclass(frozen=True, slots=True)
class Nested:
    """A rule of its own, with its own citation: an exception, or a list of alternatives."""

    name: str
    body: "Condition"
    quote: Span | None
    open_list: bool = False


Leaf: TypeAlias = Holds | Compare | Share | Members | Lookup | Call
Condition: TypeAlias = Leaf | Not | AllOf | AnyOf | Nested

ALWAYS = AllOf(())


@dataclass(frozen=True, slots=True)
class Statement:
    outcome: str
    """Empty where the sentence names none, and so speaks of the one under discussion."""
    role: Role
    condition: Condition
    quote: Span | None
    duty: bool = False
    """The outcome is something that one must do, and not something that one may have."""
    general: bool = False
    """It has no "if" of its own: "Staff get paid leave"."""
    tentative: bool = False
    """A condition only if the chunk turns out to have an outcome for it to be on."""
    incidental: bool = False
    """It is read from words that may only describe, so no other statement is tied to it."""


def all_of(parts: Iterable[Condition]) -> Condition:
    flat = [each for part in parts for each in (part.parts if isinstance(part, AllOf) else [part])]
    flat = list(dict.fromkeys(flat))
    return flat[0] if len(flat) == 1 else AllOf(tuple(flat))


def any_of(parts: Iterable[Condition]) -> Condition:
    """Parts that ask nothing are left out, since they would let everyone through."""
    flat = [each for part in parts for each in (part.parts if isinstance(part, AnyOf) else [part])]
    flat = [part for part in dict.fromkeys(flat) if part != ALWAYS]
    return AnyOf(tuple(flat)) if len(flat) > 1 else all_of(flat)


def negated(condition: Condition) -> Condition:
    if condition == ALWAYS:
        return condition
    return condition.part if isinstance(condition, Not) else Not(condition)


def implying(group: Condition, requirement: Condition) -> Condition:
    """A requirement on one group."""
    return ALWAYS if requirement == ALWAYS else any_of([negated(group), requirement])


def leaves(condition: Condition) -> Iterator[Leaf]:
    match condition:
        case AllOf(parts) | AnyOf(parts):
            for part in parts:
                yield from leaves(part)
        case Not(part) | Nested(_, part):
            yield from leaves(part)
        case _:
            yield condition
