"""Whatever the conditions are, a wording joins them in one way: none is lost, and none reversed."""

import random
import tomllib
from itertools import product
from pathlib import Path

import pytest

from nesy_rag.documents.blocks import blocks_of
from nesy_rag.documents.chunking import chunks_of
from nesy_rag.synthesis.assignments import assign
from nesy_rag.synthesis.english import logic
from nesy_rag.synthesis.english.understanding import understand

WORDINGS = tomllib.loads(Path(__file__).with_name("truth_tables.toml").read_text("utf-8"))
# By a word that only its question has.
CONDITIONS = {
    "orchard": "be the owner of an orchard",
    "credit": "have an acceptable credit history",
    "county": "live in the county",
    "licence": "hold a valid licence",
    "harbour": "be registered with the harbour office",
    "safety": "have completed the safety course",
    "college": "be enrolled in college",
    "farm": "work on a farm",
    "relative": "care for a relative",
    "pregnant": "be pregnant",
}
DRAWS = 8


def statements_of(text):
    (assignment,) = assign("club.md", chunks_of(text), ["club"])
    statements = understand(assignment, blocks_of(assignment.text)).statements
    return [each for each in statements if each.outcome == statements[0].outcome]


def holds(condition, world):
    match condition:
        case logic.AllOf(parts):
            return all(holds(part, world) for part in parts)
        case logic.AnyOf(parts):
            return any(holds(part, world) for part in parts)
        case logic.Not(part):
            return not holds(part, world)
        case logic.Nested(body=body):
            return holds(body, world)
    (value,) = (value for word, value in world.items() if word in condition.fact.question)
    return value


def verdict(statements, world):
    def met(role):
        return [holds(each.condition, world) for each in statements if each.role == role]

    return any(met("grants") or [True]) and all(met("requires")) and not any(met("excludes"))


@pytest.mark.parametrize("wording", WORDINGS)
def test_a_wording_has_its_truth_table(wording):
    draw = random.Random(wording)
    for _ in range(DRAWS):
        words = dict(zip("abcd", draw.sample(sorted(CONDITIONS), 4), strict=True))
        infinitives = {f"to_{name}": CONDITIONS[word] for name, word in words.items()}
        said = {name[3:]: each.replace("be ", "are ") for name, each in infinitives.items()}
        text = wording.format(**infinitives, **said)
        statements = statements_of(text)
        for values in product((False, True), repeat=4):
            expected = eval(WORDINGS[wording], dict(zip(words, values, strict=True)))
            world = dict(zip(words.values(), values, strict=True))
            assert verdict(statements, world) == expected, (text, world)
