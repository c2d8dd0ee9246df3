"""Seeded random modules, judged against trying every value of the unknown facts."""

import shutil
import subprocess
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest
from reasoning.random_rules import random_rules
from reasoning.rules import TODAY

from nesy_rag.core.values import Bounds
from nesy_rag.core.values import Test as ValueTest
from nesy_rag.prolog import terms
from nesy_rag.reasoning.changes import smallest_changes
from nesy_rag.reasoning.differences import differences
from nesy_rag.reasoning.examples import examples_of

MODULES = 80
WORDS = {True: "yes", False: "no", None: "more"}


@cache
def modules():
    return [random_rules(Random(seed)) for seed in range(MODULES)]


def every_case(domains):
    return [dict(zip(domains, values, strict=True)) for values in product(*domains.values())]


def verdict_over(module, domains):
    truths = {module.truth(case) for case in every_case(domains)}
    return WORDS[truths.pop()] if len(truths) == 1 else "more"


def decisive(module, domains, declined):
    """The facts with two answers that lead to different verdicts, the other answers being equal."""
    askable = {name: values for name, values in domains.items() if name not in declined}
    verdicts = {
        tuple(case.values()): verdict_over(module, domains | {n: [v] for n, v in case.items()})
        for case in every_case(askable)
    }
    return {
        name
        for at, name in enumerate(askable)
        for case, verdict in verdicts.items()
        if any(verdicts[(*case[:at], other, *case[at + 1 :])] != verdict for other in askable[name])
    }


def partly_known(module, random):
    """What was answered, and the values that each fact may still have."""
    given, domains = {}, dict(module.domains)
    for name, values in module.domains.items():
        state = random.choice(["unknown", "unknown", "known", "declined", "bounded"])
        if state == "known":
            given[name] = random.choice(values)
            domains[name] = [given[name]]
        elif state == "declined":
            given[name] = None
        elif state == "bounded" and name in ("balance", "age", "pay", "score", "household"):
            given[name] = Bounds(((ValueTest("<", Fraction(1)),), (ValueTest(">", Fraction(2)),)))
            domains[name] = [value for value in values if value < 1 or value > 2]
    return given, domains


def test_the_verdict_and_the_questions_are_exact():
    random, seen = Random(0), Counter()
    for module in modules():
        for _ in range(5):
            given, domains = partly_known(module, random)
            declined = {name for name, value in given.items() if value is None}
            decision = module.rules.decide(**given)
            context = (module.rules.module.text, given)
            assert decision.verdict == verdict_over(module, domains), context
            asked = {fact.removeprefix("m:") for fact in decision.questions}
            assert asked == decisive(module, domains, declined), context
            unresolved = {fact.removeprefix("m:") for fact in decision.unresolved}
            assert unresolved == decisive(module, domains, ()) & declined, context
            seen[decision.verdict] += 1
    assert min(seen[verdict] for verdict in WORDS.values()) > MODULES / 2


def test_every_step_of_every_proof_is_cited_and_names_nothing_internal():
    random = Random(1)
    for module in modules():
        given, _ = partly_known(module, random)
        finding = module.rules.finding(**given)
        assert (
            finding.steps.status
            == {"yes": "holds", "no": "fails", "more": "open"}[finding.decision.verdict]
        )
        waiting = [finding.steps]
        while waiting:
            step = waiting.pop()
            waiting += step.steps
            assert (
                module.rules.source[step.citation.start : step.citation.end] == step.citation.quote
            )
            assert not any(internal in step.text for internal in ("m:", "=<", "\\", "{", "None"))


def test_a_change_of_one_fact_is_found_whenever_there_is_one_and_each_change_works():
    random, found = Random(2), 0
    for module in modules():
        refused = [case for case in every_case(module.domains) if module.truth(case) is False]
        for case in random.sample(refused, min(2, len(refused))):
            rules = module.rules
            changes = smallest_changes(rules.prove, rules.facts, rules.answers(**case), TODAY)
            for change in changes:
                after = {shift.fact.removeprefix("m:"): shift.after for shift in change.shifts}
                assert module.truth(case | after) is True
            others = [(name, value) for name in case for value in module.domains[name]]
            if any(module.truth(case | {name: value}) for name, value in others):
                assert changes, (rules.module.text, case)
                found += 1
    assert found > MODULES / 2


def test_generated_examples_have_their_verdict_and_leave_no_verdict_out():
    for module in modules()[:40]:
        examples = examples_of(module.rules.prove, module.rules.facts, TODAY)
        for example in examples:
            given = {fact.removeprefix("m:"): [value] for fact, value in example.values.items()}
            assert verdict_over(module, module.domains | given) == example.verdict
        reachable = {WORDS[module.truth(case)] for case in every_case(module.domains)} - {"more"}
        assert {example.verdict for example in examples} == reachable


def has(traits, facts, case):
    compare = {
        "<": "__lt__",
        "=<": "__le__",
        "=": "__eq__",
        "\\=": "__ne__",
        ">=": "__ge__",
        ">": "__gt__",
    }
    return all(
        any(
            all(
                getattr(case[facts[t.check.subject].name], compare[x.operator])(x.constant)
                for x in tests
            )
            for tests in t.bounds.alternatives
        )
        for t in traits
    )


def test_differences_describe_exactly_the_people_whose_verdict_changes():
    for old, new in zip(modules()[:25], modules()[25:50], strict=True):
        found = differences(
            old.rules.prove({}), old.rules.facts, new.rules.prove({}), new.rules.facts, most=1000
        )
        cases = every_case(old.domains | new.domains)
        for case in Random(3).sample(cases, min(60, len(cases))):
            was, now = WORDS[old.truth(case)], WORDS[new.truth(case)]
            said = {(one.was, one.now) for one in found.each if has(one.traits, found.facts, case)}
            assert said == ({(was, now)} if was != now else set())


@pytest.mark.skipif(not shutil.which("swipl"), reason="stock SWI-Prolog (swipl) is not installed")
def test_stock_swi_prolog_gives_the_same_yes_and_no(tmp_path):
    random, goals, ours = Random(4), [], []
    for number, module in enumerate(modules()):
        name, rules = f"m{number}", module.rules
        (tmp_path / f"{name}.pl").write_text(rules.module.text.replace("(m,", f"({name},", 1))
        goals.append(f":- use_module({name}).")
        for _ in range(3):
            case = {fact: random.choice(values) for fact, values in module.domains.items()}
            if (verdict := rules.decide(**case).verdict) == "more":
                continue
            for fact, value in case.items():
                written = terms.value(value, rules.facts[f"m:{fact}"].type)
                goals.append(f":- nesy:set_fact({name}:{fact}, {written}).")
            goals.append(f":- {name}:goal -> writeln(yes) ; writeln(no).")
            ours.append(verdict)
    (tmp_path / "cases.pl").write_text("\n".join(goals) + "\n")
    command = ["swipl", "-q", "-p", f"library={terms.LIBRARY.parent}", "-g", "halt", "cases.pl"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert ran.stdout.split() == ours, ran.stderr
    assert min(Counter(ours).values()) > MODULES / 2
