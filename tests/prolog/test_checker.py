from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from nesy_rag.core import limits
from nesy_rag.core.errors import LimitError, ModuleError
from nesy_rag.core.values import FactType
from nesy_rag.prolog import terms
from nesy_rag.prolog.checker import header, is_reserved

FACTS = {
    "age": "age",
    "resident": "bool",
    "plan": "one_of([basic, gold])",
    "born": "date",
    "city": "string",
    "household": "people([age: age])",
}


def errors(bench, text):
    with pytest.raises(ModuleError) as refusal:
        bench.check(text)
    return [(found.line, found.message) for found in refusal.value.diagnostics]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("ok :- halt.", "halt/0 is not allowed"),
        ("ok :- assertz(age(3)).", "assertz/1 is not allowed"),
        ('ok :- shell("ls").', "shell/1 is not allowed"),
        ("ok :- catch(true, _, true).", "catch/3 is not allowed"),
        ("ok :- findall(A, age(A), _).", "findall/3 is not allowed"),
        ("ok :- Goal = halt, Goal.", "a variable cannot be called"),
        ("ok :- household(H), any_person(H, _, halt).", "halt/0 is not allowed"),
        ("ok :- other:age(3).", "only a claim of another module"),
        ("ok :- m:other.", "this module has no such claim"),
        ("ok :- system:halt.", "the module name system is reserved"),
        ("ok :- resident(true), !.", "the cut is not allowed"),
        ("ok :- age(A), A > 9 ^ 9 ^ 9.", "not allowed in arithmetic"),
        ("ok :- age(A), A > random(9).", "random/1 is not allowed in arithmetic"),
        ("ok :- age(A), A > 1.0Inf.", "at most 30 digits"),
        ("ok :- age(A), A > 1.5NaN.", "at most 30 digits"),
        ("ok :- age(A), A > cputime.", "expected a number, found the atom cputime"),
        ("ok :- age(A), B = A + 1, B > 1.", "compute with `is`"),
        ("ok :- age(_{a: 1}).", "an argument is a variable"),
        ("ok :- age({|string(X)||a|}).", "quasi quotations"),
        ("ok :- resident(true) age(3).", "syntax error: operator expected"),
        ("ok :- age(A), A <= 3.", "<= in place of =<"),
        ("ok :- citizen(true).", "citizen/1 is undefined"),
        ("ok :- resident.", "takes one argument"),
        ("ok :- resident(yes).", "expected true or false, found the atom yes"),
        ("ok :- resident(True).", "True is a variable"),
        ("ok :- plan(silver).", "silver is not among the choices [basic,gold]"),
        ("ok :- plan(P), member(P, [gold, silver]).", "silver is not among the choices"),
        ("ok :- plan(P), P > 3.", "expected a number, found one of [basic,gold]"),
        ("ok :- city(leeds).", "write a string in double quotes"),
        ("ok :- born(B), B < date(2000, 1, 1).", "compare dates with @<"),
        ("ok :- born(B), B @< date(2001, 2, 29).", "a date is a real day"),
        ("ok :- born(B), today(T), elapsed(B, T, decades, 2).", "decades is not among"),
        ("ok :- household(H), any_person(H, P, attribute(P, size, 3)).", "are [age]"),
        ("ok :- Age >= 18, age(Age).", "`Age >= 18`: Age has no value here"),
        ("ok :- \\+ age(A), A > 3.", "A has no value here"),
        ("ok :- ( age(A) ; resident(true) ), A > 3.", "A has no value here"),
        ("ok :- ( age(A) -> A > 3 ; true ).", "the condition of -> may only test"),
        ("ok :- " + "\\+ " * 200 + "true.", "nested more than 100 deep"),
        ("ok :- " + "(" * 200 + "true" + ")" * 200 + ".", "nested more than 100 deep"),
        ("ok :- age(" + "9" * 200 + ").", "at most 30 digits"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(bench, rule, cause):
    [(line, message), *_] = errors(bench, bench.text(rule, FACTS))
    assert line == 3
    assert cause in message


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (":- initialization(halt).", "directive is not allowed"),
        (":- op(700, xfx, ===).", "directive is not allowed"),
        (":- use_module(library(process)).", "directive is not allowed"),
        ("?- halt.", "a clause defines a predicate of this module"),
        ("user:portray(_).", "a clause defines a predicate of this module"),
        ("a --> b.", "a clause defines a predicate of this module"),
        ("term_expansion(_, halt).", "term_expansion/2 is reserved"),
        ("end_of_file.", "end_of_file/0 is reserved"),
        ("close(3).", "close/1 is reserved"),
        ("age(3).", "its value comes from the person"),
        (':- dynamic_fact(number, integer, "Which?").', "number/1 is reserved"),
        (':- dynamic_fact(size, int, "Which?").', "int is not a type"),
        (":- dynamic_fact(size, integer).", "write it as :- dynamic_fact("),
        (':- claim(fine, grants, "Fine").', "needs a clause with no arguments"),
        (':- claim(ok, allows, "Fine").', "allows is not a role"),
        (":- verbatim(size).", "not a dynamic fact"),
    ],
)
def test_what_may_stand_beside_the_rules(bench, line, cause):
    found = errors(bench, bench.text(f"{line}\nok :- age(3).", FACTS))
    assert any(at == 3 and cause in message for at, message in found)


def test_every_error_comes_at_once(bench):
    text = bench.text("ok :- halt, plan(tin).\nbroken( :- .\nold :- A > 3, age(A).", FACTS)
    assert [line for line, _ in errors(bench, text)] == [3, 3, 5, 7]


def test_a_helper_is_checked_as_it_is_called(bench):
    rules = "ok :- {}.\nadult(Age) :- Age >= 18."
    bench.module(rules.format("age(A), adult(A)"), FACTS)
    for body, cause in [("adult(A), age(A)", "has no value"), ("born(B), adult(B)", "a date")]:
        [(line, message)] = errors(bench, bench.text(rules.format(body), FACTS))
        assert line == 5
        assert cause in message


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('% cites: "the rule"\n', "\n", 3, "no citation"),
        ('"the rule"', '"the law"', 2, 'the quote "the law" is not in the source'),
        ('"the rule"', '"the rule and a fact"', 2, 'it has "the rule and the fact"'),
        ('"the rule"', "the rule", 2, "one JSON string"),
        ('"the rule"', '" "', 2, "one JSON string"),
        ("ok.\n", 'ok. % cites: "the rule"\n', 3, "a line of its own"),
        ('allowed").\n', 'allowed").\n% cites: "the rule"', 5, "no clause after it"),
        ("module(m, [])", "module(lists, [])", 1, "the module name lists is reserved"),
        ("module(m, [])", "module(m, [ok/0])", 1, "exports nothing"),
        (':- source("a.md").', "", 1, "name the document"),
    ],
)
def test_citations_and_the_header(bench, old, new, line, cause):
    [(at, message)] = errors(bench, bench.text("ok.").replace(old, new))
    assert at == line
    assert cause in message


@pytest.mark.parametrize(
    ("rules", "warning"),
    [
        ("ok :- age(A), A > 0.", None),
        ("ok :- age(A), A > 0.\nspare(1).", "spare/1 is unused"),
        ("ok.", "the dynamic fact age is unused"),
        ("ok :- age(A), ( A < 1 ; A >= 1 ).", "the claim ok always holds"),
        ("ok :- age(A), A >= 0.", "the claim ok always holds"),
        ("ok :- age(A), A > 0, A < 1.", "the claim ok never holds"),
        ("ok :- age(A), A > 1, \\+ ( age(B), B > 0 ).", "the claim ok never holds"),
        ("ok :- age(A), A > 0, other:fine.", None),
        ("ok :- age(Age), age(1).", "the variable Age is used only once"),
    ],
)
def test_warnings(bench, rules, warning):
    warnings = "\n".join(found.message for found in bench.module(rules, {"age": "age"}).warnings)
    assert warning in warnings if warning else not warnings


@pytest.mark.parametrize(
    ("figure", "words", "stated"),
    [
        ("1200", "$1,200", True),
        ("3526.01", "$3,526.01", True),
        ("12", "twelve months", True),
        ("24", "two years", True),
        ("1/3", "one-third of it", True),
        ("0.6", "60% of it", True),
        ("5 * 12", "5 a month", True),
        ("100", "１００キロ以上", True),
        ("12", "six months", False),
        ("120", "$1,200", False),
    ],
)
def test_a_number_must_come_from_the_source(bench, figure, words, stated):
    text = bench.text(f"ok :- size(S), S > {figure}.", {"size": "float"})
    warnings = [
        found.message for found in bench.check(text, f"the rule, the fact: {words}").warnings
    ]
    assert warnings == ([] if stated else [f"the number {figure} is not in the source"])


def test_a_date_must_come_from_the_source(bench):
    text = bench.text("ok :- born(B), B @< date(2010, 5, 3).", {"born": "date"})
    assert not bench.check(text, "the rule, the fact: before 3 May 2010").warnings
    assert bench.check(text, "the rule, the fact: before 3 June 2010").warnings


def test_what_an_accepted_module_holds(bench):
    rules = "ok :- pay(P), P > 1, other:fine.\nok :- plan('Gold plan').\n:- verbatim(plan)."
    module = bench.module(rules, {"pay": "money(usd, month)", "plan": "one_of(['Gold plan', b])"})
    pay, plan = module.facts
    assert (module.name, module.source, module.uses) == ("m", "a.md", ("other:fine",))
    assert (pay.type, pay.verbatim) == (FactType("money", currency="usd", period="month"), False)
    assert (plan.type.choices, plan.verbatim) == (("Gold plan", "b"), True)
    assert module.claims[0].prolog == "ok :- pay(P), P > 1, other:fine.\nok :- plan('Gold plan')."
    assert header(bench.prolog, module.text, file="m.pl") == ("m", "a.md")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_offsets_count_code_points_in_any_script(bench, line_end):
    source = "😀𠮷 the fact 片道100キロ以上の\n出張には日当を支給する。"
    text = bench.text("ok :- 遠い(true).", {"遠い": "bool"}).replace("What is", "😀𠮷")
    cites = '"😀𠮷"\n% a remark\n  % cites: "キロ以上の出張には"'
    module = bench.check(text.replace('"the rule"', cites).replace("\n", line_end), source)
    [claim] = module.claims
    assert [source[quote.start : quote.end] for quote in claim.quotes] == [
        "😀𠮷",
        "キロ以上の\n出張には",
    ]
    assert (claim.prolog, module.facts[0].question) == ("ok :- 遠い(true).", "😀𠮷 遠い?")
    assert bench.prove(module).cited.quotes == claim.quotes


def test_reserved_names():
    assert all(map(is_reserved, ["lists", "number", "close", "table", "today", "nesy"]))
    assert not any(map(is_reserved, ["age", "income", "parental_leave"]))


def test_a_module_past_the_limit_is_refused(bench):
    with pytest.raises(LimitError, match=r"m\.pl has"):
        bench.check(" " * (limits.MODULE_CHARACTERS + 1))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=["Cs"])))
@example("\x00\x07\x1b\x85\u2028\u202e\U000e0001\"'\\x41\\" + "(" * 200)
def test_any_text_stays_one_string(bench, words):
    text = bench.text("ok.").replace('"It is allowed"', terms.string(f"x{words}"))
    text = text.replace('% cites: "the rule"', terms.cite(f"x{words}"))
    [claim] = bench.check(text, f"x{words}").claims
    assert claim.outcome == claim.quotes[0].text == f"x{words}"


PIECES = [
    *["ok", "age(A)", "plan(P)", "A", "P", "_", "3", "2.5", "gold", '"s"', "[]", "[A|P]", "f()"],
    *["date(2020, 1, 1)", "household(H)", "any_person(H, Q, ", "member(", "row(", "m:", "{", "}"],
    *[" :- ", ", ", " ; ", " -> ", "\\+ ", "(", ")", ". ", " > ", " = ", " is ", " / ", "'", '"'],
    *["\n", "%", "/*", '\n% cites: "the rule"\n', "\x00", "claim(", "dynamic_fact(", "0'", "\\"],
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join), st.sampled_from(["", "ok :- "]))
def test_any_module_is_refused_or_can_be_proved(bench, noise, start):
    with suppress(ModuleError):
        module = bench.module(f"ok :- age(3).\nrow(1, 2).\n{start}{noise}.", FACTS)
        if ":" not in noise.replace(":-", ""):
            assert bench.truth(bench.prove(module, age=3)) is True


@pytest.mark.parametrize("rule", ["ok.", "ok :- true."])
def test_a_claim_with_no_conditions_is_told_from_a_slip_of_logic(bench, rule):
    [warning] = bench.module(rule).warnings
    assert warning.message == "the claim ok always holds, as it has no conditions"
