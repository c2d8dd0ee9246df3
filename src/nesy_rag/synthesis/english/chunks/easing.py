"""A later sentence that gives one group an easier test: "Members get 90 days"."""

from collections.abc import Sequence
from dataclasses import replace

from nesy_rag.language.phrases import phrase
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

# How many statements back the stricter test can stand.
_REACH = 4


def with_tests_eased(said: Sequence[Said]) -> list[Said]:
    result: list[Said] = []
    for each in said:
        later, before = each.statement, result[-_REACH:]
        is_for_a_group = later.role == "grants" and later.general and later.condition != ALWAYS
        eases = is_for_a_group and not later.duty
        eased = [_eased_in(one, later) for one in before] if eases else before
        result[-_REACH:] = eased if eased != before else [*before, each]
    return result


def _eased_in(earlier: Said, later: Statement) -> Said:
    statement = earlier.statement
    if statement.role == "excludes":
        return earlier
    condition = _eased(statement.condition, later)
    return replace(earlier, statement=replace(statement, condition=condition))


def _eased(condition: Condition, later: Statement) -> Condition:
    if isinstance(condition, AllOf | AnyOf):
        return type(condition)(tuple(_eased(part, later) for part in condition.parts))
    if not isinstance(condition, Holds) or condition.fact.verbatim:
        return condition
    easier = _with_later_figure(condition, later)
    if easier is None and not _allows_what_it_forbids(later.outcome, condition.fact.question):
        return condition
    way = Nested("exception", all_of([later.condition, easier or ALWAYS]), later.quote)
    return any_of([condition, way])


def _allows_what_it_forbids(outcome: str, question: str) -> bool:
    """ "Members may return a marked book", after "…if you return the book with no marks"."""
    terms = gist(outcome)
    is_negative = phrase(question).has({"no", "without"})
    return is_negative and len(terms) > 2 and terms <= set(terms_of(question))


def _with_later_figure(test: Holds, later: Statement) -> Holds | None:
    question = test.fact.question
    for figure in quantities_in(later.outcome)[:1]:
        alike = (
            q for q in quantities_in(question) if (q.kind, q.unit) == (figure.kind, figure.unit)
        )
        if (own := next(alike, None)) and _is_about(later.outcome, question, figure):
            old, new = _number_in(question, own), _number_in(later.outcome, figure)
            if old and new and old != new:
                return Holds(
                    replace(test.fact, question=question.replace(old, new, 1)), later.quote
                )
    return None


def _is_about(outcome: str, question: str, figure: Quantity) -> bool:
    """It gives a longer deadline and nothing else, or it repeats the test's verb and noun."""
    if is_allowance(outcome) and figure.end == len(outcome):
        return figure.kind == "duration" and " within " in question
    shared = set(terms_of(outcome)) & set(terms_of(question))
    return figure.kind == "number" and len(shared) > 1 and len(shared) * 2 >= len(gist(outcome))


def _number_in(text: str, amount: Quantity) -> str:
    return next((word for word in text[amount.start : amount.end].split() if word.isdigit()), "")
