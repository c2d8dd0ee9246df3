"""Word the expression that a value came from. Facts stand in braces: `{rent:income} / 3`."""

from datetime import date
from fractions import Fraction
from typing import Any

from nesy_rag.prolog.terms import decimal, read_scalar

# How each operator is written, and how tightly it binds.
_INFIX = {
    "+": ("+", 1),
    "-": ("-", 1),
    "*": ("×", 2),
    "rdiv": ("/", 2),
    "mod": ("modulo", 2),
    "^": ("^", 3),
    "**": ("^", 3),
}
_PHRASES = {
    "-": "minus {}",
    "//": "the whole part of {} / {}",
    "abs": "the size of {}",
    "ceiling": "{} rounded up",
    "floor": "{} rounded down",
    "max": "the greater of {} and {}",
    "min": "the lesser of {} and {}",
    "round": "{} rounded",
    "truncate": "the whole part of {}",
    "elapsed": "{2} from {0} to {1}",
    "date_plus": "{1} {2} after {0}",
}
_RELATIONS = {
    "<": "under",
    "=<": "at most",
    "=": "of",
    "\\=": "other than",
    ">=": "at least",
    ">": "over",
}
_ATOMIC = 4


def is_fact(expression: Any) -> bool:
    return isinstance(expression, list) and expression[0] == "fact"


def is_constant(expression: Any) -> bool:
    return not isinstance(expression, list) or expression[0] in ("date", "ratio")


def identity(expression: Any) -> str:
    """Text that is equal only for equal unknowns: a fact's id, or else the whole expression."""
    match expression:
        case ["fact", module, name]:
            return f"{module}:{name}"
        case ["count", module, name, tag, _]:
            return f"count({module}:{name}, {tag})"
        case [function, *arguments]:
            return f"{identity(function)}({', '.join(map(identity, arguments))})"
        case _:
            return str(expression)


def words(expression: Any, binding: int = 0) -> str:
    match expression:
        case ["fact", module, name]:
            return f"{{{module}:{name}}}"
        case ["today", _]:
            return "today"
        case ["size" | "count" | "attribute", module, name, *details]:
            return _of_people(f"{{{module}:{name}}}", details)
        case ["depends", _, facts]:
            return f"a value that depends on {' and '.join(map(words, facts))}"
        case _ if is_constant(expression):
            return _constant(expression)
        case [function, left, right] if function in _INFIX:
            sign, own = _INFIX[function]
            text = f"{words(left, own)} {sign} {words(right, own + 1)}"
            return f"({text})" if own < binding else text
        case _:
            function, *arguments = expression
            text = _PHRASES[function].format(*(words(argument, _ATOMIC) for argument in arguments))
            return f"({text})" if binding else text


def _of_people(people: str, details: list[Any]) -> str:
    match details:
        case [int(place), str(attribute)]:
            return f"{_spoken(attribute)} of person {place} in {people}"
        case [["someone", _], attribute]:
            return f"{_spoken(attribute)} of someone in {people}"
        case [_, condition] if described := _condition(condition):
            return f"the number of people in {people} with {described}"
        case _:
            return f"the number of people in {people}"


def _condition(step: Any) -> str:
    """What a person must meet to be counted: "age under 18"."""
    match step:
        case ["check", _, operator, [_, _, left], [_, _, right], *_]:
            about = _spoken(left[4]) if left[0] == "attribute" else words(left)
            if isinstance(right, bool):
                return f'"{about}" {"true" if right == (operator == "=") else "false"}'
            return f"{about} {_RELATIONS[operator]} {words(right)}"
        case ["all" | "any" as kind, _, parts]:
            joint = " and " if kind == "all" else " or "
            described = [(part[0], text) for part in parts if (text := _condition(part))]
            return joint.join(f"({t})" if tag in ("all", "any") else t for tag, t in described)
        case ["not", _, part]:
            return f"not ({_condition(part)})"
        case ["rule", *_, body]:
            return _condition(body)
        case _:
            return ""


def _constant(term: Any) -> str:
    match read_scalar(term):
        case Fraction() as number:
            return decimal(number) or str(number)
        case date() as day:
            return f"{day.day} {day:%B} {day.year}"
        case other:
            return _spoken(str(other))


def _spoken(name: str) -> str:
    return name.replace("_", " ")
