"""Sample values for the facts that no single test pins down: households, and terms of a formula.

Once these are given, what is left of a proof compares one fact at a time with constants.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from itertools import islice, product

from nesy_rag.core.proof import Check, Step
from nesy_rag.core.values import FactType, People, Scalar, Value
from nesy_rag.reasoning.neighbours import values_around
from nesy_rag.reasoning.tree import Facts, checks_in, is_about_one_value

_MOST_STAND_INS = 12
_LARGEST_HOUSEHOLD = 20
_USUAL_AGES = (30, 3, 70)
# Divides evenly by the shares that rules take of a sum: halves, thirds, fifths, twelfths.
_USUAL_SUM = 3000


def stand_ins(proof: Step, facts: Facts, today: date) -> Iterator[dict[str, Value]]:
    entangled = [c for c in checks_in(proof) if c.holds is None and not is_about_one_value(c)]
    options: dict[str, Sequence[Value]] = {}
    for check in entangled:
        for place, fact in enumerate(facts[name] for name in check.unknown):
            if fact.id in options:
                continue
            if fact.type.kind == "people":
                about = [c for c in entangled if any(facts[n].id == fact.id for n in c.unknown)]
                options[fact.id] = _households(fact.type, about, today)
            elif place > 0 or len(check.unknown) == 1:
                options[fact.id] = _usual(fact.type, today)
    for values in islice(product(*options.values()), _MOST_STAND_INS if options else 0):
        yield dict(zip(options, values, strict=True))


def _households(of_type: FactType, checks: Sequence[Check], today: date) -> list[People]:
    limits = [(check.expression, check.test.constant) for check in checks if check.test]
    options = []
    for name, own_type in of_type.attributes:
        own = [limit for about, limit in limits if about.startswith(f"{name.replace('_', ' ')} of")]
        near = [value for limit in own for value in values_around(limit, own_type)]
        options.append(dict.fromkeys(near or _usual(own_type, today)))
    names = [name for name, _ in of_type.attributes]
    members = [dict(zip(names, one, strict=True)) for one in islice(product(*options), 6)]
    counts = [
        n for about, n in limits if about.startswith("the number") and isinstance(n, Fraction)
    ]
    sizes = {1} | {int(n) + more for n in counts for more in (-1, 0, 1)}
    return [
        People((member,) * size, complete=True)
        for size in sorted(sizes & set(range(1, _LARGEST_HOUSEHOLD)))
        for member in members
    ]


def _usual(of_type: FactType, today: date) -> list[Scalar]:
    match of_type.kind:
        case "bool":
            return [True, False]
        case "one_of" | "string":
            return list(of_type.choices) or ["other"]
        case "date":
            return [today]
        case "age":
            return [Fraction(age) for age in _USUAL_AGES]
        case "money":
            return [Fraction(_USUAL_SUM)]
        case _:
            return [Fraction(max(of_type.least or 0, 2))]
