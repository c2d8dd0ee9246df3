"""Measuring a compiler against decision trees that people drew for passages.

A tree asks yes/no questions and ends in Yes or No. Its questions are matched with the module's
facts by the words that they share, so the figures are estimates, fit for comparing compilers.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TypeAlias

from nesy_rag.core import proof
from nesy_rag.core.modules import Claim, DynamicFact, Module
from nesy_rag.language.terms import terms_of
from nesy_rag.prolog.engine import Prolog
from nesy_rag.prolog.interpreter import prove

_SHARED_WORDS = 0.5
_NEGATIONS = frozenset({"not", "no", "never", "without"})
_ANY_DAY = date(2025, 1, 1)


@dataclass(frozen=True, slots=True)
class Branch:
    question: str
    yes: "Tree"
    no: "Tree"


Tree: TypeAlias = Branch | bool | None
"""None is a branch that was never drawn."""


@dataclass(frozen=True, slots=True)
class Passage:
    id: str
    text: str
    question: str
    tree: Tree


@dataclass(frozen=True, slots=True)
class Score:
    """Of one passage, or the sum of many."""

    passages: int = 0
    with_claims: int = 0
    conditions: int = 0
    found: int = 0
    """Questions of the tree that some fact of the chosen outcome asks."""
    needless: int = 0
    """Facts of the chosen outcome that the tree never asks."""
    paths: int = 0
    right: int = 0
    wrong: int = 0
    """Paths on which the module says the opposite. On the remaining ones it asks for more."""

    def __add__(self, other: "Score") -> "Score":
        return Score(*(getattr(self, name) + getattr(other, name) for name in self.__slots__))

    def __str__(self) -> str:
        return (
            f"{self.passages} passages, {self.with_claims} with a claim; "
            f"conditions found {self.found / max(self.conditions, 1):.1%}; "
            f"needless facts a passage {self.needless / max(self.passages, 1):.2f}; "
            f"paths right {self.right / max(self.paths, 1):.1%}, "
            f"wrong {self.wrong / max(self.paths, 1):.1%}"
        )


def read_passages(path: Path) -> list[Passage]:
    rows = map(json.loads, filter(str.strip, path.read_text(encoding="utf-8").splitlines()))
    return [Passage(r["tree_id"], r["snippet"], r["question"], _tree(r["tree"])) for r in rows]


def _tree(node: object) -> Tree:
    if isinstance(node, dict):
        return Branch(node["question"], _tree(node.get("yes")), _tree(node.get("no")))
    return {"yes": True, "no": False}.get(str(node).lower())


def score(passage: Passage, modules: Sequence[Module], prolog: Prolog) -> Score:
    """For the outcome whose words are nearest to the passage's question."""
    paths = list(_paths(passage.tree, {}))
    asked = list(dict.fromkeys(question for answers, _ in paths for question in answers))
    claims = [claim for module in modules for claim in module.claims if claim.role != "defines"]
    if not claims:
        return Score(passages=1, conditions=len(asked), paths=len(paths))
    outcome = max(claims, key=lambda claim: _overlap(passage.question, claim.outcome)).outcome
    query = _query([claim for claim in claims if claim.outcome == outcome])
    step = prove(prolog, query, modules, {}, _ANY_DAY)
    used = {fact for check in _checks(step) for fact in check.facts}
    facts = [fact for module in modules for fact in module.facts if fact.id in used]
    matched = {fact.id: question for fact in facts if (question := _nearest(fact, asked))}
    found = sum(any(_nearest(fact, [question]) for fact in facts) for question in asked)
    verdicts = [
        (_verdict(step, _answered(matched, answers, facts)), expected)
        for answers, expected in paths
    ]
    right = sum(verdict is expected for verdict, expected in verdicts)
    wrong = sum(verdict is (not expected) for verdict, expected in verdicts)
    return Score(1, 1, len(asked), found, len(facts) - len(matched), len(paths), right, wrong)


def _paths(tree: Tree, answers: dict[str, bool]) -> Iterator[tuple[dict[str, bool], bool]]:
    if isinstance(tree, Branch):
        yield from _paths(tree.yes, answers | {tree.question: True})
        yield from _paths(tree.no, answers | {tree.question: False})
    elif tree is not None:
        yield answers, tree


def _query(claims: Sequence[Claim]) -> str:
    grants = " ; ".join(claim.id for claim in claims if claim.role == "grants")
    requires = [claim.id for claim in claims if claim.role == "requires"]
    excludes = [f"\\+ {claim.id}" for claim in claims if claim.role == "excludes"]
    return ", ".join([*([f"({grants})"] if grants else []), *requires, *excludes])


def _overlap(first: str, second: str) -> float:
    """The share of the shorter text's terms that the other has."""
    ours, theirs = set(terms_of(first)), set(terms_of(second))
    return len(ours & theirs) / max(1, min(len(ours), len(theirs)))


def _nearest(fact: DynamicFact, questions: Sequence[str]) -> str | None:
    wording = " ".join([fact.question, *(q.text for q in fact.quotes if fact.type.kind != "bool")])
    shared = {question: _overlap(wording, question) for question in questions}
    best = max(shared, key=lambda q: (shared[q], -abs(len(q) - len(wording))), default=None)
    return best if best and shared[best] >= _SHARED_WORDS else None


def _answered(
    matched: Mapping[str, str], answers: Mapping[str, bool], facts: Sequence[DynamicFact]
) -> dict[str, bool]:
    """Whether each fact is true, or for an amount, whether it is as the source's words say."""
    return {
        fact.id: answers[question] != (_is_negated(question) != _is_negated(fact.question))
        for fact in facts
        if (question := matched.get(fact.id)) in answers and question
    }


def _is_negated(question: str) -> bool:
    return not _NEGATIONS.isdisjoint(question.lower().replace("n't", " not").split()[:4])


def _checks(step: proof.Step) -> Iterator[proof.Check]:
    match step:
        case proof.All(steps) | proof.AnyOf(steps):
            for each in steps:
                yield from _checks(each)
        case proof.Not(inner) | proof.Rule(body=inner):
            yield from _checks(inner)
        case proof.Check():
            yield step


def _verdict(step: proof.Step, answered: Mapping[str, bool]) -> bool | None:
    match step:
        case proof.All(steps) | proof.AnyOf(steps):
            values = [_verdict(each, answered) for each in steps]
            settling = isinstance(step, proof.AnyOf)
            return settling if settling in values else None if None in values else not settling
        case proof.Not(inner):
            return None if (value := _verdict(inner, answered)) is None else not value
        case proof.Rule(body=body):
            return _verdict(body, answered)
        case proof.Check(holds=None, facts=[fact, *_]) if fact in answered:
            return answered[fact] == (step.right is not False)
        case proof.Check(holds=holds):
            return holds
    return True if isinstance(step, proof.Given) else None
