"""Statements → the text of a module."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from textwrap import indent

from nesy_rag.core.values import Operator, Test
from nesy_rag.language.phrases import Span
from nesy_rag.prolog import terms
from nesy_rag.synthesis.compiler import Assignment
from nesy_rag.synthesis.english import logic
from nesy_rag.synthesis.english.logic import Condition, Fact, Rows, Statement
from nesy_rag.synthesis.english.output.citing import cite
from nesy_rag.synthesis.english.output.names import Names, claim_name, fact_name, name_of

_NUMBERS: dict[Operator, str] = {"=": "=:=", "\\=": "=\\="}
_DATES: dict[Operator, str] = {"=": "==", "\\=": "\\=="}
_OPPOSITES: dict[Operator, Operator] = {"<": ">=", "=<": ">", ">": "=<", ">=": "<"}
_LIMITS: dict[Operator, str] = {">=": "minimum_{}", "=<": "maximum_{}"}


def module_text(
    assignment: Assignment, statements: Sequence[Statement], tables: Sequence[Rows], currency: str
) -> str:
    """A `defines` statement's outcome is the words of its reference in the assignment."""
    writer = _Writer(assignment, currency)
    for statement in statements:
        writer.claim(statement)
    for table in tables:
        writer.table(table)
    head = (
        f":- module({terms.atom(assignment.module)}, []).\n"
        ":- use_module(library(nesy)).\n"
        f":- source({terms.string(assignment.source)})."
    )
    return "\n\n".join([head, *writer.universal, *writer.dynamic, *writer.rules]) + "\n"


class _Writer:
    def __init__(self, assignment: Assignment, currency: str) -> None:
        self.universal: list[str] = []
        self.dynamic: list[str] = []
        self.rules: list[str] = []
        self._text = assignment.text
        self._module = assignment.module
        self._currency = currency
        self._defined = {reference.words: reference.claim for reference in assignment.defines}
        self._names = Names(self._defined.values())
        self._known: dict[object, str] = {}
        self._variables: Counter[str] = Counter()
        self._sentence = (0, len(self._text))
        """Cited by what has no words of its own in the chunk, such as a heading above it."""

    def claim(self, statement: Statement) -> None:
        self._sentence = statement.quote or self._sentence
        defined = self._defined.get(statement.outcome) if statement.role == "defines" else None
        name = defined or self._names.fresh(claim_name(statement))
        declared = f":- claim({name}, {statement.role}, {terms.string(statement.outcome)})."
        clause = self._clause(name, statement.condition, statement.quote)
        self.rules.append(f"{declared}\n{clause}")

    def table(self, table: Rows) -> str:
        if table not in self._known:
            name = self._known[table] = self._names.fresh(name_of(table.title, fallback="row"))
            lines = [
                f"{self._cite(row.quote)}\n{name}({', '.join(map(terms.value, row.cells))})."
                for row in table.rows
            ]
            if table.further:
                lines.append(self._further(name, table.rows, table.further))
            self.universal.append("\n".join(lines))
        return self._known[table]

    def _further(self, name: str, rows: Sequence[logic.Row], further: logic.Row) -> str:
        size, amount = map(terms.value, max(row.cells for row in rows))
        return (
            f"{self._cite(further.quote)}\n{name}(Size, Limit) :-\n    Size > {size},\n"
            f"    Limit is {amount} + (Size - {size}) * {terms.value(further.cells[0])}."
        )

    def _cite(self, span: Span | None) -> str:
        return cite(self._text, span or self._sentence)

    def _clause(self, name: str, body: Condition, quote: Span | None) -> str:
        outer, self._variables = self._variables, Counter()
        written = "" if body == logic.ALWAYS else f" :-\n{indent(self._goal(body), '    ')}"
        self._variables = outer
        return f"{self._cite(quote)}\n{name}{written}."

    def _goal(self, condition: Condition) -> str:
        match condition:
            case logic.AllOf(parts):
                return ",\n".join(map(self._goal, parts)) or "true"
            case logic.AnyOf(parts):
                branches = (indent(self._goal(part), "    ").lstrip() for part in parts)
                return "(   " + "\n;   ".join(branches) + "\n)"
            case logic.Not(part):
                return self._denial(part)
            case logic.Nested():
                return self._nested(condition)
            case logic.Call(module, claim):
                return claim if module == self._module else f"{terms.atom(module)}:{claim}"
            case _:
                return self._test(condition)

    def _denial(self, condition: Condition) -> str:
        match condition:
            case logic.Holds(fact, quote):
                return f"{self._fact(fact, quote)}(false)"
            case logic.Compare(tests=[Test(operator) as test]) if operator in _OPPOSITES:
                return self._comparison(condition, [(test, _OPPOSITES[operator])])
            case logic.Lookup(operator=operator):
                return self._test(replace(condition, operator=_OPPOSITES[operator]))
            case logic.Nested() | logic.Call() | logic.AnyOf():
                return "\\+ " + indent(self._goal(condition), "   ").lstrip()
        return "\\+ ( " + indent(self._goal(condition), "     ").lstrip() + " )"

    def _nested(self, rule: logic.Nested) -> str:
        if rule not in self._known:
            name = self._known[rule] = self._names.fresh(rule.name)
            clause = self._clause(name, rule.body, rule.quote)
            self.rules.append(f":- open_list({name}).\n{clause}" if rule.open_list else clause)
        return self._known[rule]

    def _test(
        self, test: logic.Holds | logic.Compare | logic.Share | logic.Members | logic.Lookup
    ) -> str:
        match test:
            case logic.Holds(fact, quote):
                return f"{self._fact(fact, quote)}(true)"
            case logic.Compare():
                return self._comparison(test, [(each, each.operator) for each in test.tests])
            case logic.Share(part, operator, fraction, whole, quote):
                (first, left), (second, right) = self._read(part, quote), self._read(whole, quote)
                times = f" * {fraction.numerator}" if fraction.numerator != 1 else ""
                return (
                    f"{first}, {second}, {left} {operator} {right}{times} / {fraction.denominator}"
                )
            case logic.Lookup(value, operator, table, key, quote):
                (first, row), (second, amount) = self._read(key, quote), self._read(value, quote)
                limit = self._variable("limit")
                found = f"{self.table(table)}({row}, {limit})"
                return f"{first}, {found},\n{second}, {amount} {operator} {limit}"
            case logic.Members():
                return self._members(test)

    def _comparison(self, compare: logic.Compare, tests: list[tuple[Test, Operator]]) -> str:
        read, value = self._read(compare.fact, compare.quote)
        goals = [read]
        for test, operator in tests:
            limit = self._variable("limit")
            if isinstance(test.constant, date):
                sign = _DATES.get(operator, f"@{operator}")
            else:
                sign = _NUMBERS.get(operator, operator)
            goals.append(f"{self._limit(compare, test)}({limit}), {value} {sign} {limit}")
        return ", ".join(goals) if len(tests) == 1 else ",\n".join(goals)

    def _limit(self, compare: logic.Compare, test: Test) -> str:
        key = compare.fact, test, compare.quote
        if key not in self._known:
            wanted = _LIMITS.get(test.operator, "{}_limit").format(self._known[compare.fact])
            name = self._known[key] = self._names.fresh(wanted)
            self.universal.append(
                f"{self._cite(compare.quote)}\n{name}({terms.value(test.constant)})."
            )
        return self._known[key]

    def _members(self, members: logic.Members) -> str:
        read, people = self._read(members.people, members.quote)
        person, age = self._variable("person"), self._variable("age")
        tests = ", ".join(f"{age} {t.operator} {terms.value(t.constant)}" for t in members.tests)
        arguments = f"{people}, {person}, (attribute({person}, age, {age}), {tests})"
        if members.least in (None, 1):
            return f"{read},\n{'any' if members.least else 'every'}_person({arguments})"
        count = self._variable("count")
        return f"{read},\ncount_people({arguments}, {count}),\n{count} >= {members.least}"

    def _read(self, fact: Fact, quote: Span | None) -> tuple[str, str]:
        """The goal that reads a fact, and the variable that it binds."""
        name = self._fact(fact, quote)
        variable = self._variable(name)
        return f"{name}({variable})", variable

    def _variable(self, name: str) -> str:
        word = next(part for part in reversed(name.split("_")) if part[0].isalpha())
        word = "".join(filter(str.isalpha, word)).capitalize()
        self._variables[word] += 1
        return word if self._variables[word] == 1 else f"{word}{self._variables[word]}"

    def _fact(self, fact: Fact, quote: Span | None) -> str:
        if fact not in self._known:
            name = self._known[fact] = self._names.fresh(fact_name(fact))
            kind = fact.type
            if kind.kind == "money" and not kind.currency:
                kind = replace(kind, currency=self._currency)
            lines = [
                self._cite(quote),
                f":- dynamic_fact({name}, {terms.fact_type(kind)}, {terms.string(fact.question)}).",
                *([f":- verbatim({name})."] if fact.verbatim else []),
            ]
            self.dynamic.append("\n".join(lines))
        return self._known[fact]
