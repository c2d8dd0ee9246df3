"""Each construction of English, on sentences in `constructions/*.toml`.

A rule is written `role: outcome <- condition`. In a condition, `[…]` is a question, with its type
and tests if it is not yes/no, `{…}` is a rule with its own citation, and `{… ...}` an open list.
"""

import tomllib
from pathlib import Path

import pytest

from nesy_rag.documents.blocks import blocks_of
from nesy_rag.documents.chunking import chunks_of
from nesy_rag.prolog import terms
from nesy_rag.prolog.engine import shared_prolog
from nesy_rag.synthesis.assignments import assign
from nesy_rag.synthesis.english import logic
from nesy_rag.synthesis.english.compiler import EnglishCompiler
from nesy_rag.synthesis.english.understanding import understand

CASES = [
    pytest.param(case, id=f"{path.stem}: {name}")
    for path in sorted((Path(__file__).parent / "constructions").glob("*.toml"))
    for name, case in tomllib.loads(path.read_text("utf-8")).items()
]


def assignments(text):
    chunks = chunks_of(text)
    return assign("club.md", chunks, [f"part_{index}" for index in range(len(chunks))])


def rules_of(text):
    return [
        f"{each.role}: {each.outcome} <- {shown(each.condition, outermost=True)}"
        for assignment in assignments(text)
        for each in understand(assignment, blocks_of(assignment.text)).statements
    ]


def shown(condition, outermost=False):
    match condition:
        case logic.AllOf(parts) | logic.AnyOf(parts):
            joint = " and " if isinstance(condition, logic.AllOf) else " or "
            joined = joint.join(map(shown, parts)) or "always"
            return joined if outermost else f"({joined})"
        case logic.Not(part):
            return f"not {shown(part)}"
        case logic.Nested(body=body, open_list=is_open):
            return f"{{{shown(body, outermost=True)}{' ...' * is_open}}}"
        case logic.Call(module, claim):
            return f"{module}:{claim}"
    return f"[{shown_test(condition)}]"


def shown_test(leaf):
    limits = " ".join(f"{t.operator} {terms.value(t.constant)}" for t in getattr(leaf, "tests", ()))
    match leaf:
        case logic.Compare(fact):
            return f"{fact.question} {fact.type} {limits}"
        case logic.Members(people, _, least):
            return f"{people.question} {least or 'all'} {limits}"
        case logic.Share(part, operator, fraction, whole):
            return f"{part.question} {operator} {fraction} of {whole.question}"
        case logic.Lookup(value, operator, _, key):
            return f"{value.question} {value.type} {operator} row of {key.question}"
    return leaf.fact.question


@pytest.mark.parametrize("case", CASES)
def test_the_text_is_read_as_these_rules(case):
    assert rules_of(case["text"]) == case["rules"]


@pytest.mark.parametrize("case", CASES)
def test_the_checker_accepts_a_claim_for_each_rule(case):
    compiled = EnglishCompiler(shared_prolog()).compile(assignments(case["text"]))
    roles = [claim.role for each in compiled for claim in each.module.claims]
    assert roles == [rule.partition(":")[0] for rule in case["rules"]]
