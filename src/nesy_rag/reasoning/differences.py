"""Whose verdict differs between two versions of an outcome."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice, permutations

from nesy_rag.core.modules import DynamicFact
from nesy_rag.core.proof import All, AnyOf, Check, Not, Rule, Step
from nesy_rag.reasoning.decide import ProofVerdict
from nesy_rag.reasoning.diagram import Diagram, Formula, diagram_of
from nesy_rag.reasoning.questions import verdicts_of
from nesy_rag.reasoning.regions import Region, Trait, regions_of, traits_of
from nesy_rag.reasoning.tree import Facts

MOST_DIFFERENCES = 20


@dataclass(frozen=True, slots=True)
class Difference:
    traits: tuple[Trait, ...]
    """Everyone who has all of these."""
    was: ProofVerdict
    now: ProofVerdict
    """`more` is for people whose case the text does not settle."""
    is_certain: bool
    """False where two traits compute with one fact, so that there may be no such person."""


@dataclass(frozen=True, slots=True)
class Differences:
    each: tuple[Difference, ...]
    facts: Facts
    """The facts that the traits name."""
    is_complete: bool
    """False if there are more than were asked for."""


def differences(
    old: Step, old_facts: Facts, new: Step, new_facts: Facts, most: int = MOST_DIFFERENCES
) -> Differences:
    """Compare two proofs made with no facts. Facts are one where type and question are equal."""
    shared: dict[tuple[object, str], DynamicFact] = {}
    proofs = [
        _renamed(proof, {name: _shared(fact, shared).id for name, fact in facts.items()}, {})
        for proof, facts in ((new, new_facts), (old, old_facts))
    ]
    facts = {fact.id: fact for fact in shared.values()}
    with diagram_of(proofs, facts, {}) as diagram:
        now, was = (_verdicts(diagram, proof) for proof in proofs)
        found = (
            Difference(traits_of(region), before, after, _is_certain(region))
            for before, after in permutations(was, 2)
            for region in regions_of(diagram, was[before] & now[after])
        )
        each = tuple(islice(found, most + 1))
    certain_first = sorted(each[:most], key=lambda difference: not difference.is_certain)
    return Differences(tuple(certain_first), facts, is_complete=len(each) <= most)


def _verdicts(diagram: Diagram, proof: Step) -> dict[ProofVerdict, Formula]:
    verdicts = verdicts_of(diagram, diagram.formula(proof))
    return {"yes": verdicts.yes, "no": verdicts.no, "more": ~(verdicts.yes | verdicts.no)}


def _is_certain(region: Region) -> bool:
    facts = [fact for unknown in region for fact in unknown.facts]
    return len(facts) == len(set(facts))


def _shared(fact: DynamicFact, shared: dict[tuple[object, str], DynamicFact]) -> DynamicFact:
    meaning = (fact.type, fact.question.casefold())
    # The versions may use one name for different facts, so each gets a module of its own.
    return shared.setdefault(meaning, replace(fact, module=f"fact{len(shared)}"))


def _renamed(step: Step, names: Mapping[str, str], done: dict[int, Step]) -> Step:
    if id(step) not in done:
        done[id(step)] = _renamed_anew(step, names, done)
    return done[id(step)]


def _renamed_anew(step: Step, names: Mapping[str, str], done: dict[int, Step]) -> Step:
    match step:
        case All(steps) | AnyOf(steps):
            return replace(step, steps=tuple(_renamed(part, names, done) for part in steps))
        case Not(inner):
            return Not(_renamed(inner, names, done))
        case Rule(body=body):
            return replace(step, body=_renamed(body, names, done))
        case Check() if step.facts:
            own = re.compile(rf"\b(?:{'|'.join(map(re.escape, step.facts))})\b")
            subject, left, right = (
                own.sub(lambda found: names[found[0]], text)
                for text in (step.subject, step.expression, step.right_expression)
            )
            return replace(
                step,
                facts=tuple(names[fact] for fact in step.facts),
                unknown=tuple(names[fact] for fact in step.unknown),
                subject=subject,
                expression=left,
                right_expression=right,
            )
        case _:
            return step
