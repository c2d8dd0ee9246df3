"""A rule that a proof shares between several places is shown at the first of them."""

from dataclasses import dataclass, replace

from nesy_rag.core.proof import All, AnyOf, Not, Rule, Step
from nesy_rag.explain.tables import Holds


@dataclass(frozen=True, slots=True)
class Repeat(Rule):
    """A rule that was shown before, without its body."""


def without_repeats(proof: Step, holds: Holds) -> tuple[Step, Holds]:
    """The proof as a tree, and whether each of its steps holds."""
    shown: set[int] = set()
    originals: dict[int, Step] = {}

    def copied(step: Step) -> Step:
        copy: Step
        match step:
            case Rule() if id(step) in shown:
                copy = Repeat(step.name, step.cited, All(()), step.role, step.outcome)
                originals[id(copy.body)] = step
            case Rule(body=body):
                shown.add(id(step))
                copy = replace(step, body=copied(body))
            case All(steps) | AnyOf(steps):
                copy = type(step)(tuple(map(copied, steps)))
            case Not(inner):
                copy = Not(copied(inner))
            case _:
                copy = step
        originals[id(copy)] = step
        return copy

    return copied(proof), lambda step: holds(originals[id(step)])
