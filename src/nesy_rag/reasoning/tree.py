"""Walking a proof."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from nesy_rag.core.answers import Answer
from nesy_rag.core.modules import DynamicFact
from nesy_rag.core.proof import All, AnyOf, Check, Not, Rule, Step, Undetermined

Facts: TypeAlias = Mapping[str, DynamicFact]
"""Every fact id of a proof. Ids that mean the same share one fact, whose `id` is the one asked."""

Answers: TypeAlias = Mapping[str, Answer]
"""Keyed by the id that is asked."""

Either: TypeAlias = Sequence[Sequence[Answer]]
"""Groups in which at least one answer is true, as after "Are you A, B or C? Yes"."""


def parts_of(step: Step) -> tuple[Step, ...]:
    match step:
        case All(steps) | AnyOf(steps):
            return steps
        case Not(inner) | Rule(body=inner):
            return (inner,)
        case _:
            return ()


def steps_in(proof: Step) -> Iterator[Step]:
    """Every step, in the order of the text. One that several rules share comes once."""
    waiting = [proof]
    seen: set[int] = set()
    while waiting:
        step = waiting.pop()
        if id(step) not in seen:
            seen.add(id(step))
            yield step
            waiting.extend(reversed(parts_of(step)))


def checks_in(proof: Step) -> Iterator[Check]:
    return (step for step in steps_in(proof) if isinstance(step, Check))


def open_leaves(proof: Step) -> Iterator[Check | Undetermined]:
    for step in steps_in(proof):
        if isinstance(step, Undetermined) or (isinstance(step, Check) and step.holds is None):
            yield step


def is_about_one_value(check: Check) -> bool:
    """Whether an open check compares the value of one fact with a constant."""
    return check.test is not None and check.unknown == (check.subject,)


def claims_of(proof: Step, wanted: bool = True) -> list[tuple[Rule, bool]]:
    """The claims that the query itself names, each with False if it stands under a negation."""
    if isinstance(proof, Rule):
        return [(proof, wanted)]
    inside = wanted != isinstance(proof, Not)
    return [claim for part in parts_of(proof) for claim in claims_of(part, inside)]
