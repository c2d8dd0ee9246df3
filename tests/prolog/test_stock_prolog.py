"""A module gives the same yes and no in an ordinary SWI-Prolog that has only `nesy.pl`."""

import itertools
import shutil
import subprocess
from datetime import date
from fractions import Fraction
from pathlib import Path

from nesy_rag.core.values import People
from nesy_rag.prolog import terms
from nesy_rag.prolog.interpreter import prove

FACTS = {
    "pay": "money(usd, month)",
    "size": "integer",
    "born": "date",
    "city": "string",
    "family": "people([age: age])",
}
VALUES = {
    "pay": [Fraction("0.3"), Fraction(1000, 3), Fraction(3526), Fraction("3526.01")],
    "size": [Fraction(1), Fraction(2), Fraction(4)],
    "born": [date(2008, 2, 29), date(2008, 3, 2)],
    "city": ["東京", "Leeds"],
    "family": [
        People(tuple({"age": Fraction(age)} for age in ages), True) for ages in [(3, 3), (7, 3)]
    ],
}
YOUNG = "F, P, ( attribute(P, age, A), A < 5 )"
CLAIMS = {
    "decimals": "pay(P), P =< 0.1 + 0.2",
    "thirds": "pay(P), P * 3 =:= 1000, P >= 1000 / 3",
    "range": "pay(P), between(0.5, 3526, P)",
    "rows": "size(S), limit(S, L), pay(P), P =< L",
    "adult": "born(B), today(T), elapsed(B, T, years, N), N >= 18",
    "recent": "born(B), date_plus(B, 939, weeks, D), D @> date(2026, 2, 28)",
    "listed": 'city(C), member(C, ["東京", "York"])',
    "branching": "size(S), ( S > 1 -> L = 3526 ; L = 1 ), pay(P), P < L",
    "some": f"family(F), \\+ every_person({YOUNG}), any_person({YOUNG})",
    "twins": f"family(F), count_people({YOUNG}, 2)",
    "circular": "b:ok ; size(2)",
    "paradox": "\\+ paradox, size(1) ; size(4)",
}
LIMITS = """
limit(1, 333.34).
limit(2, 3526.00).
limit(N, L) :- N > 2, M is N - 1, limit(M, Less), L is Less + 0.005."""


def run(swipl, folder, *arguments):
    command = [swipl, "-q", "-f", "none", "-p", f"library={folder}", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)


def test_stock_prolog_agrees(bench, swipl, tmp_path):
    rules = "\n".join(f"{claim} :- {body}." for claim, body in CLAIMS.items()) + LIMITS
    modules = [
        bench.module(rules, FACTS, name="a", claims=tuple(CLAIMS)),
        bench.module("ok :- a:circular ; a:adult.", name="b"),
    ]
    shutil.copy(terms.LIBRARY, tmp_path)
    for module in modules:
        (tmp_path / f"{module.name}.pl").write_text(module.text, "utf-8")

    script = [":- use_module(a), use_module(b), nesy:set_today(date(2026, 3, 1))."]
    expected = []
    for case in list(itertools.product(*VALUES.values()))[::5]:
        given = {fact.id: value for fact, value in zip(modules[0].facts, case, strict=True)}
        script += [
            f":- nesy:set_fact({fact.id}, {terms.value(given[fact.id], fact.type)})."
            for fact in modules[0].facts
        ]
        for claim in CLAIMS:
            truth = bench.truth(prove(bench.prolog, f"a:{claim}", modules, given, bench.today))
            if truth is not None:
                expected.append(f"{claim} {truth}")
                script.append(
                    f":- a:{claim} -> writeln('{claim} True') ; writeln('{claim} False')."
                )
    (tmp_path / "cases.pl").write_text(":- encoding(utf8).\n" + "\n".join(script), "utf-8")

    done = run(swipl, tmp_path, "-g", "halt", "cases.pl")
    assert (done.stdout.splitlines(), done.stderr) == (expected, "")
    assert len(set(expected)) == 2 * len(CLAIMS)


def test_a_fact_that_was_not_set_is_an_error_and_not_a_no(bench, swipl, tmp_path):
    shutil.copy(terms.LIBRARY, tmp_path)
    (tmp_path / "m.pl").write_text(bench.text("ok :- \\+ barred(true).", {"barred": "bool"}))
    done = run(swipl, tmp_path, "-g", "m:ok", "-t", "halt", "m.pl")
    assert "dynamic_fact `m:barred' does not exist" in done.stderr


def test_the_prolog_unit_tests_pass(swipl):
    units = Path(__file__).with_name("units.plt")
    done = run(swipl, terms.LIBRARY.parent, "-g", f"consult('{units}'), run_tests", "-t", "halt")
    assert done.returncode == 0, done.stderr
    assert "Warning" not in done.stderr


def test_the_example_in_the_docs_is_accepted_and_runs(bench, swipl, tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "modules.md").read_text("utf-8")
    text, *_, session = [block.split("```")[0] for block in page.split("```prolog\n")[1:]]
    source = (
        "You can take study leave after two years of service. Staff on probation cannot take it."
    )
    assert not bench.check(text, source).warnings
    shutil.copy(terms.LIBRARY, tmp_path)
    (tmp_path / "study_leave.pl").write_text(text)
    goal = session.removeprefix("?- ").removesuffix(".\ntrue.\n")
    done = run(swipl, tmp_path, "-g", goal, "-t", "halt", "study_leave.pl")
    assert (done.returncode, done.stderr) == (0, "")
