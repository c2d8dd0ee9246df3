"""The interpreter's reply as the tree of `core.proof`. `pl/steps.pl` describes the reply."""

from collections.abc import Callable
from typing import Any

from nesy_rag.core.proof import All, AnyOf, Check, Cited, Given, Not, Rule, Step, Undetermined
from nesy_rag.core.values import Scalar, Test
from nesy_rag.prolog.expressions import identity, is_constant, is_fact, words
from nesy_rag.prolog.terms import read_scalar


def read_proof(terms: list[Any], cited: Callable[[str, list[int]], Cited]) -> Step:
    """The proof comes last. A step before it is one object, wherever it is referred to."""
    shared: list[Step] = []
    for term in terms:
        shared.append(_step(term, cited, shared))
    return shared[-1]


def _step(term: Any, cited: Callable[[str, list[int]], Cited], shared: list[Step]) -> Step:
    match term:
        case ["shared", _, int(place), _]:
            return shared[place]
        case ["check", *_, [_, module, offsets]]:
            return _check(term, cited(module, offsets))
        case ["all", _, parts]:
            return _all([_step(part, cited, shared) for part in parts])
        case ["any", _, parts]:
            return AnyOf(tuple([_step(part, cited, shared) for part in parts]))
        case ["not", _, part]:
            return Not(_step(part, cited, shared))
        case ["rule", _, name, [_, role, outcome, open_list], [_, module, offsets], body]:
            citation = cited(module, offsets)
            return Rule(name, citation, _step(body, cited, shared), role, outcome, open_list)
        case ["given", _, name, values, [_, module, offsets]]:
            return Given(name, tuple(map(read_scalar, values)), cited(module, offsets))
        case _:
            _, _, reason, (_, module, offsets) = term
            return Undetermined(reason, cited(module, offsets))


def _all(steps: list[Step]) -> Step:
    """A missing row makes each test on its value undetermined too. Saying so once is enough."""
    kept = [
        step
        for place, step in enumerate(steps)
        if not (isinstance(step, Undetermined) and step in steps[:place])
    ]
    return kept[0] if len(kept) == 1 else All(tuple(kept))


def _check(term: Any, cited: Cited) -> Check:
    _, holds, operator, (_, left_value, left), (_, right_value, right), reads, tested, _ = term
    facts = dict.fromkeys(f"{module}:{name}" for _, module, name, _, _ in reads)
    unknown: list[str] = []
    test, subject = None, ""
    if holds is None:
        unknown = [f"{module}:{name}" for _, module, name, state, _ in reads if state == "unknown"]
        if tested:
            test, subject = Test(tested[2], read_scalar(tested[3])), identity(tested[1])
        else:
            subject = f"{identity(left)} {operator} {identity(right)}"
    return Check(
        facts=tuple(facts),
        unknown=tuple(dict.fromkeys(unknown)),
        operator=operator,
        left=_side(left_value),
        right=_side(right_value),
        holds=holds,
        cited=cited,
        test=test,
        subject=subject,
        expression="" if is_fact(left) else words(left),
        right_expression="" if is_constant(right) else words(right),
    )


def _side(constants: list[Any]) -> Scalar | None:
    return read_scalar(constants[0]) if constants else None
