"""A proof made with facts missing, once they are filled in, says what a proof with them says."""

import itertools
import operator
import random
from dataclasses import replace

import pytest

from nesy_rag.core.proof import All, AnyOf, Check, Not, Rule

FACTS = {"size": "integer", "pay": "float", "plan": "one_of([a, b, c])", "old": "bool"}
VALUES = {"size": [0, 1, 2, 4], "pay": [10, 25], "plan": ["a", "c"], "old": [True, False]}
HELPERS = """
limit(1, 10).
limit(2, 20).
limit(N, L) :- N > 2, limit(2, Base), L is Base + N * 2.
rate(a, 1).
rate(b, 3).
bonus(5) :- old(true).
bonus(B) :- plan(P), P \\== a, B = 15.
bonus(0).
covered(a).
covered(b)."""
TESTS = [
    "old(true)",
    "size(2)",
    "plan(P#), covered(P#)",
    "plan(P#), member(P#, [b, c])",
    "size(S#), 7 - S# * 2 > 3",
    "size(S#), limit(S#, L#), L# > 15",
    "plan(P#), rate(P#, R#), size(S#), S# * R# >= 2",
    "bonus(B#), pay(X#), X# - B# < 11",
    "( old(true), L# = 30 ; size(1), L# = 20 ; L# = 5 ), pay(X#), X# =< L#",
    "size(S#), ( S# > 1 -> L# = 30 ; old(false) -> L# = 12 ; L# = 1 ), pay(X#), X# < L#",
]
COMPARE = {
    "<": operator.lt,
    "=<": operator.le,
    "=": operator.eq,
    "\\=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


def body(chance, numbers, depth):
    if not depth:
        return chance.choice(TESTS).replace("#", str(next(numbers)))
    shape = chance.choice(["{}, {}", "( {} ; {} )", "\\+ ( {} ), {}", "\\+ ( {}, {} )"])
    return shape.format(body(chance, numbers, depth - 1), body(chance, numbers, depth - 1))


def filled(step, case):
    match step:
        case All(steps) | AnyOf(steps):
            return type(step)(tuple(filled(part, case) for part in steps))
        case Not(inner):
            return Not(filled(inner, case))
        case Rule():
            return filled(step.body, case)
        case Check(holds=None):
            given = case[step.subject.removeprefix("m:")]
            return replace(step, holds=COMPARE[step.test.operator](given, step.test.constant))
    return step


@pytest.mark.parametrize("seed", range(12))
def test_filling_in_an_open_proof(bench, seed):
    chance = random.Random(seed)
    module = bench.module(f"ok :- {body(chance, itertools.count(), 2)}.{HELPERS}", FACTS)
    for _ in range(8):
        case = {name: chance.choice(values) for name, values in VALUES.items()}
        known = {name: value for name, value in case.items() if chance.random() < 0.4}
        proof = filled(bench.prove(module, **known), case)
        assert bench.truth(proof) is bench.truth(bench.prove(module, **case))
