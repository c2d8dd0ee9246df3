"""Which known facts stand between a proof and a yes."""

from collections.abc import Callable, Iterable

from nesy_rag.core.proof import All, AnyOf, Check, Not, Rule, Step
from nesy_rag.reasoning.decide import Decision
from nesy_rag.reasoning.tree import Facts

_MOST_FACTS_IN_A_SET = 3
_MOST_SETS = 12


def culprits_of(
    proof: Step, wanted: bool, decision: Decision, facts: Facts
) -> list[tuple[str, ...]]:
    """Small sets of facts, one from each check that must turn for the proof to go as wanted."""
    found: dict[tuple[int, bool], list[tuple[str, ...]]] = {}

    def of(step: Step, wanted: bool) -> list[tuple[str, ...]]:
        if (id(step), wanted) not in found:
            is_no_obstacle = decision.holds(step) in (wanted, None)
            found[id(step), wanted] = [()] if is_no_obstacle else _culprits(step, wanted, of, facts)
        return found[id(step), wanted]

    return of(proof, wanted)


def _culprits(
    step: Step, wanted: bool, of: Callable[[Step, bool], list[tuple[str, ...]]], facts: Facts
) -> list[tuple[str, ...]]:
    match step:
        case Not(inner):
            return of(inner, not wanted)
        case Rule(body=body):
            return of(body, wanted)
        case Check():
            return [(facts[fact].id,) for fact in step.facts]
        case All(steps) | AnyOf(steps):
            each = [of(part, wanted) for part in steps]
            if isinstance(step, AnyOf) == wanted:
                return _smallest(one for sets in each for one in sets)
            joined: list[tuple[str, ...]] = [()]
            for sets in each:
                joined = _smallest(so_far + one for so_far in joined for one in sets)
            return joined
        case _:
            return []


def _smallest(sets: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    distinct = {frozenset(one): tuple(dict.fromkeys(one)) for one in sets}.values()
    small = (one for one in distinct if len(one) <= _MOST_FACTS_IN_A_SET)
    return sorted(small, key=len)[:_MOST_SETS]
