"""Finding a table among the alternatives of a proof, and the rows of it that are worth showing."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from nesy_rag.core.proof import All, Check, Given, Step
from nesy_rag.reasoning.tree import checks_in

Holds: TypeAlias = Callable[[Step], bool | None]


def conjuncts(step: Step) -> Iterator[Step]:
    if isinstance(step, All):
        for part in step.steps:
            yield from conjuncts(part)
    else:
        yield step


def table_among(alternatives: Sequence[Step]) -> list[Step]:
    """The rows, and the alternatives on the same key: "each further person", or no row at all."""
    keys = {_key(one) for one in alternatives if _is_row(one)}
    table = [one for one in alternatives if _is_row(one) or (_key(one) and _key(one) in keys)]
    return table if len(table) > 1 else []


def rows_in_play(rows: Sequence[Step], holds: Holds) -> list[Step]:
    """A row that holds; else those that may; else those that came nearest to holding."""

    def passed(row: Step) -> int:
        return [*map(holds, conjuncts(row)), False].index(False)

    holding = [row for row in rows if holds(row)]
    unsettled = [row for row in rows if holds(row) is None]
    furthest = max(map(passed, rows))
    return holding[:1] or unsettled or [row for row in rows if passed(row) == furthest]


def keys_of(row: Given, before: Sequence[Check]) -> tuple[Check, ...]:
    """Of the checks that stand right before a row, those that picked it."""
    keys: list[Check] = []
    for check in reversed(before[-(len(row.values) - 1) :]):
        if check.operator != "=" or check.cited != row.cited or check.right not in row.values:
            break
        keys.insert(0, check)
    return tuple(keys)


def _is_row(step: Step) -> bool:
    return any(isinstance(part, Given) and len(part.values) > 1 for part in conjuncts(step))


def _key(step: Step) -> tuple[str, ...]:
    return next((check.facts for check in checks_in(step)), ())
