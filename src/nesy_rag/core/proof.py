"""The tree that the meta-interpreter returns.

Its logic reads off the node kinds alone: a `Rule` holds when its body does, and the leaves are
`Check`, `Given` and `Undetermined`.
"""

from dataclasses import dataclass
from typing import TypeAlias

from nesy_rag.core.modules import Quote, Role
from nesy_rag.core.values import Operator, Scalar, Test


@dataclass(frozen=True, slots=True)
class Cited:
    module: str
    quotes: tuple[Quote, ...]


@dataclass(frozen=True, slots=True)
class All:
    steps: tuple["Step", ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    steps: tuple["Step", ...]


@dataclass(frozen=True, slots=True)
class Not:
    step: "Step"


@dataclass(frozen=True, slots=True)
class Rule:
    """One clause of a claim or of a helper predicate. Several clauses stand under an `AnyOf`."""

    name: str
    cited: Cited
    body: "Step"
    role: Role | None = None
    outcome: str | None = None
    open_list: bool = False
    """Declared with `:- open_list(Name).`: the text allows alternatives that it does not name."""


@dataclass(frozen=True, slots=True)
class Check:
    """A test on dynamic facts. `is_contractor(true)` is `is_contractor = True`.

    Tests under `All` and `AnyOf` are all there, even after one has settled the matter.
    """

    facts: tuple[str, ...]
    """Every dynamic fact that it reads, as `module:name`, those on the left side first."""
    unknown: tuple[str, ...]
    """Those of them that it still waits for. An unfinished list of people counts as unknown."""
    operator: Operator
    left: Scalar | None
    right: Scalar | None
    """The value of each side, or None for a side that waits for an unknown fact."""
    holds: bool | None
    """None while it is open."""
    cited: Cited
    test: Test | None = None
    """Set where it is open and amounts to `subject <operator> constant`."""
    subject: str = ""
    """What an open check is about. Where that is the value of one unknown fact, `unknown[0]`.
    Otherwise the canonical text of the expression (or of the whole comparison, where `test` is
    None), so that equal subjects are one unknown."""
    expression: str = ""
    """The left side in plain words, where it is more than one fact's value:
    "years from {leave:birth_date} to today". Facts stand in braces."""
    right_expression: str = ""
    """The same for a computed right side: "{rent:monthly_income} / 3"."""


@dataclass(frozen=True, slots=True)
class Given:
    """A universal fact of the text that was used, such as a table's row. It always holds."""

    name: str
    values: tuple[Scalar, ...]
    cited: Cited


@dataclass(frozen=True, slots=True)
class Undetermined:
    """A point on which the text says nothing: a value outside a table, or a paradoxical cycle.

    It is neither true nor false, and no question settles it.
    """

    reason: str
    cited: Cited


Step: TypeAlias = All | AnyOf | Not | Rule | Check | Given | Undetermined
