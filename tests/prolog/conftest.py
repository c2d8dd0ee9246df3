import shutil
from datetime import date
from fractions import Fraction

import pytest

from nesy_rag.core.proof import All, AnyOf, Check, Given, Not, Rule
from nesy_rag.prolog.checker import check
from nesy_rag.prolog.engine import shared_prolog
from nesy_rag.prolog.interpreter import prove


class Bench:
    """Writes what every module needs, so that a test shows only its rules."""

    today = date(2026, 3, 1)

    def __init__(self, prolog):
        self.prolog = prolog

    def text(self, rules, facts=None, name="m", claims=("ok",)):
        """Each line of the rules goes under a cite, so they stand on lines 3, 5, 7…"""
        head = f':- module({name}, []). :- use_module(library(nesy)). :- source("a.md").\n'
        cited = [f'% cites: "the rule"\n{line.strip()}\n' for line in rules.strip().splitlines()]
        asked = [
            f'% cites: "the fact"\n:- dynamic_fact({fact}, {of}, "What is {fact}?").\n'
            for fact, of in (facts or {}).items()
        ]
        declared = [f':- claim({claim}, grants, "It is allowed").\n' for claim in claims]
        return "".join([head, *declared[1:], *cited, *declared[:1], *asked])

    def check(self, text, source="the rule and the fact"):
        return check(self.prolog, text, file="m.pl", chunks=[source])

    def module(self, rules, facts=None, **options):
        return self.check(self.text(rules, facts, **options))

    def prove(self, module, today=None, **values):
        given = {
            f"{module.name}:{name}": Fraction(value) if type(value) is int else value
            for name, value in values.items()
        }
        return prove(self.prolog, f"{module.name}:ok", [module], given, today or self.today)

    def truth(self, step):
        """True, False, or None while any leaf that matters is open."""
        match step:
            case All(steps) | AnyOf(steps):
                decisive = isinstance(step, AnyOf)
                truths = {self.truth(part) for part in steps}
                return decisive if decisive in truths else None if None in truths else not decisive
            case Not(inner):
                return {True: False, False: True, None: None}[self.truth(inner)]
            case Rule():
                return self.truth(step.body)
            case Check():
                return step.holds
        return True if isinstance(step, Given) else None

    def find(self, step, kind=Check):
        match step:
            case All(parts) | AnyOf(parts):
                pass
            case Not(inner) | Rule(body=inner):
                parts = [inner]
            case _:
                parts = []
        own = [step] if isinstance(step, kind) else []
        return own + [found for part in parts for found in self.find(part, kind)]


@pytest.fixture(scope="session")
def bench():
    return Bench(shared_prolog())


@pytest.fixture(scope="session")
def swipl():
    return shutil.which("swipl") or pytest.skip("SWI-Prolog (swipl) is not installed")
