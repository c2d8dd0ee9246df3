"""A later sentence that gives one group an easier figure: "Members get 90 days"."""

from collections.abc import Sequence
from dataclasses import replace

from nesy_rag.language.quantities import Quantity, quantities_in
from nesy_rag.language.terms import terms_of
from nesy_rag.synthesis.english.chunks.said import Said
from nesy_rag.synthesis.english.logic import (
    ALWAYS,
    AllOf,
    AnyOf,
    Condition,
    Holds,
    Nested,
    Statement,
    all_of,
    any_of,
)
from nesy_rag.synthesis.english.sentences.outcomes import gist, is_allowance

# How many statements back the stricter figure can stand.
_REACH = 4


def with_figures_eased(said: Sequence[Said]) -> list[Said]:
    result: list[Said] = []
    for each in said:
        later, before = each.statement, result[-_REACH:]
        is_for_a_group = later.role == "grants" and later.general and later.condition != ALWAYS
        figures = quantities_in(later.outcome) if is_for_a_group and not later.duty else ()
        eased = [_eased_in(one, later, figures[0]) for one in before] if figures else before
        result[-_REACH:] = eased if eased != before else [*before, each]
    return result


def _eased_in(earlier: Said, later: Statement, figure: Quantity) -> Said:
    statement = earlier.statement
    if statement.role == "excludes":
        return earlier
    condition = _eased(statement.condition, later, figure)
    return replace(earlier, statement=replace(statement, condition=condition))


def _eased(condition: Condition, later: Statement, figure: Quantity) -> Condition:
    if isinstance(condition, AllOf | AnyOf):
        return type(condition)(tuple(_eased(part, later, figure) for part in condition.parts))
    if not isinstance(condition, Holds) or condition.fact.verbatim:
        return condition
    question = condition.fact.question
    own = next((q for q in quantities_in(question) if q.unit == figure.unit), None)
    if own is None or own.kind != figure.kind or not _is_about(later.outcome, question, figure):
        return condition
    old, new = _number_in(question, own), _number_in(later.outcome, figure)
    if not old or not new or old == new:
        return condition
    easier = Holds(replace(condition.fact, question=question.replace(old, new, 1)), later.quote)
    way = Nested("exception", all_of([later.condition, easier]), later.quote)
    return any_of([condition, way])


def _is_about(outcome: str, question: str, figure: Quantity) -> bool:
    """It gives a longer deadline and nothing else, or it repeats the test's verb and noun."""
    if is_allowance(outcome) and figure.end == len(outcome):
        return figure.kind == "duration" and " within " in question
    shared = set(terms_of(outcome)) & set(terms_of(question))
    return figure.kind == "number" and len(shared) > 1 and len(shared) * 2 >= len(gist(outcome))


def _number_in(text: str, amount: Quantity) -> str:
    return next((word for word in text[amount.start : amount.end].split() if word.isdigit()), "")
