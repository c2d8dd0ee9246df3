"""Random modules, each with an oracle that shares no code with the interpreter or the diagram.

A formula is its Prolog text, and a function from values to True, False or None (not settled).
"""

import operator
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction

from reasoning.rules import brief

COMPARE = {
    "<": operator.lt,
    "=<": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=:=": operator.eq,
    "=\\=": operator.ne,
}
ON_DATES = dict(zip(["@<", "@=<", "@>", "@>=", "==", "\\=="], COMPARE.values(), strict=True))
LIMITS = ["0", "1", "1.5", "2", "3"]
DAYS = [date(2024, 2, 27) + timedelta(n) for n in range(5)]


def numbers(first, last, step=1):
    return [first + n * Fraction(step) for n in range(int((last - first) / Fraction(step)) + 1)]


# Each fact's type, and enough of its values to fall every way against the constants used below.
FACTS = {
    "a": ("bool", [False, True]),
    "b": ("bool", [False, True]),
    "c": ("bool", [False, True]),
    "balance": ("integer", numbers(-1, 4)),
    "household": ("integer(1)", numbers(1, 4)),
    "age": ("age", numbers(0, 4)),
    "pay": ("money(usd, week)", [Fraction(n, 4) for n in (0, 2, 4, 5, 6, 7, 8, 10, 12, 13)]),
    "score": ("float", [Fraction(n, 4) for n in (-1, 0, 2, 4, 5, 6, 7, 8, 10, 12, 13)]),
    "colour": ("one_of([red, green, blue])", ["red", "green", "blue"]),
    "town": ("string", ["Ayr", "Bath", "Cork"]),
    "joined": ("date", DAYS),
}
TABLE = {1: Fraction(1), 2: Fraction(3)}


@dataclass
class RandomRules:
    rules: object
    domains: dict
    truth: object


def random_rules(random):
    names = random.sample(sorted(FACTS), random.randint(1, 3))
    if random.random() < 0.2:
        names = [*dict.fromkeys(["household", "pay", *names[:1]])]
    writer = _Writer(random, names)
    body, truth = writer.formula(3)
    table = "".join(f'% cites: "row {k}"\nlimit({k}, {v}).\n' for k, v in TABLE.items())
    rules = brief(body, table + "".join(writer.helpers), **{n: FACTS[n][0] for n in names})
    return RandomRules(rules, {name: FACTS[name][1] for name in names}, truth)


def kleene(truths, *, settled_by):
    truths = list(truths)
    return settled_by if settled_by in truths else None if None in truths else not settled_by


class _Writer:
    def __init__(self, random, names):
        self.random, self.names, self.helpers, self.count = random, names, [], 0

    def formula(self, depth):
        kind = self.random.choice(
            ["test"] if depth == 0 else ["test", ",", ",", ";", ";", "not", "rule"][depth == 3 :]
        )
        if kind == "test":
            return self.test(self.random.choice(self.names))
        if kind == "not":
            text, inner = self.formula(depth - 1)
            return f"\\+ ({text})", lambda case: None if inner(case) is None else not inner(case)
        texts, parts = zip(
            *(self.formula(depth - 1) for _ in range(self.random.randint(2, 3))), strict=True
        )
        if kind == "rule":
            text = f"helper_{len(self.helpers)}"
            self.helpers.append("".join(f'% cites: "{text}"\n{text} :- {t}.\n' for t in texts))
        else:
            text = f"({f' {kind} '.join(texts)})"
        return text, lambda case: kleene((part(case) for part in parts), settled_by=kind != ",")

    def test(self, name):
        self.count += 1
        random, x = self.random, f"X{self.count}"
        of, values = FACTS[name]
        if of == "bool" or name == "colour":
            value = random.choice(values)
            return f"{name}({str(value).lower()})", lambda case: case[name] == value
        if of == "string":
            town = random.choice(values[:2])
            return f'({name}({x}), {x} == "{town}")', lambda case: case[name] == town
        if of == "date":
            sign, day = random.choice(list(ON_DATES)), random.choice(DAYS[1:4])
            text = f"({name}({x}), {x} {sign} date({day.year}, {day.month}, {day.day}))"
            return text, lambda case: ON_DATES[sign](case[name], day)
        sign, limit = random.choice(list(COMPARE)), random.choice(LIMITS)
        if name == "pay" and "household" in self.names and random.random() < 0.5:
            text = f"(household(K{x}), limit(K{x}, L{x}), pay({x}), {x} {sign} L{x})"
            return (
                text,
                lambda case: (
                    COMPARE[sign](case[name], TABLE[case["household"]])
                    if case["household"] in TABLE
                    else None
                ),
            )
        comparison = random.choice(["{x} {sign} {limit}", "{x} * 4 - 1 {sign} {limit} * 4 - 1"])
        text = f"({name}({x}), {comparison.format(x=x, sign=sign, limit=limit)})"
        return text, lambda case: COMPARE[sign](case[name], Fraction(limit))
