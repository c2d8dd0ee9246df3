"""Kinds of people in plain words: "someone with 9 months of service"."""

from collections.abc import Iterable

from nesy_rag.core.modules import DynamicFact
from nesy_rag.core.values import NUMERIC_KINDS, Bounds, FactType, Value
from nesy_rag.explain.conditions import comparison_text, filled, type_to_show
from nesy_rag.explain.values import capitalised, in_words, listed, shown
from nesy_rag.reasoning.differences import Difference
from nesy_rag.reasoning.examples import Example
from nesy_rag.reasoning.regions import Trait
from nesy_rag.reasoning.tree import Facts, is_about_one_value

_VERDICTS = {"yes": "yes", "no": "no", "more": "not settled by the text"}


def difference_text(difference: Difference, facts: Facts) -> str:
    """ "Someone with 6 to 11 months of service: was no, now yes". `facts` came with it."""
    who = _someone(_trait(trait, facts) for trait in difference.traits)
    doubt = "" if difference.is_certain else " (if there can be such a person)"
    return f"{who}{doubt}: was {_VERDICTS[difference.was]}, now {_VERDICTS[difference.now]}"


def example_text(example: Example, facts: Facts) -> str:
    """ "Someone with 11 months of service, just outside the limit: no"."""
    if example.limit_of:
        who = _someone([_having(facts[example.limit_of], example.values[example.limit_of])])
        side = "within" if example.verdict == "yes" else "outside"
        return f"{who}, just {side} the limit: {example.verdict}"
    who = _someone(_having(facts[fact], value) for fact, value in example.values.items())
    return f"{who}: {example.verdict}"


def _someone(traits: Iterable[str]) -> str:
    # "Someone aged 30 with 9 months of service who…" reads better than the order of the text.
    described = sorted(
        _with_answers_gathered(traits),
        key=lambda text: (not text.startswith("aged"), text.startswith("wh")),
    )
    return capitalised(f"someone {listed(described)}" if described else "everyone")


def _with_answers_gathered(traits: Iterable[str]) -> list[str]:
    """ "who answers “Yes” to “A?”, “B?” and “C?”", where that would be said three times."""
    questions: dict[str, list[str]] = {}
    for trait in traits:
        answer, joint, question = trait.partition("” to ")
        questions.setdefault(answer + joint, []).append(question)
    return [opening + listed(its) for opening, its in questions.items()]


def _having(fact: DynamicFact, value: Value | Bounds) -> str:
    fact_type, name = type_to_show(fact), in_words(fact.name)
    amount = shown(value, fact_type)
    if fact_type.kind == "age" and name == "age":
        return f"aged {amount}"
    if fact_type.unit and name.startswith(f"{fact_type.unit} "):
        return f"with {amount} {name.removeprefix(f'{fact_type.unit} ')}"
    if fact_type.kind in (*NUMERIC_KINDS, "date"):
        return f"whose {name} is {amount}"
    return f"who answers “{capitalised(amount)}” to “{fact.question}”"


def _trait(trait: Trait, facts: Facts) -> str:
    check = trait.check
    if is_about_one_value(check):
        return _having(facts[check.subject], trait.bounds)
    if check.test:
        about = filled(check.expression or f"{{{check.facts[0]}}}", facts, {})
        return f"for whom {about} is {shown(trait.bounds, FactType('float'))}"
    holds = bool(trait.bounds.alternatives[0][0].constant)
    return f"for whom {comparison_text(check, holds, facts)}"
