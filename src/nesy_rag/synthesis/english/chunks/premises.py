"""The case that a heading sets, less what a sentence under it says again."""

from nesy_rag.language.terms import terms_of
from nesy_rag.synthesis.english.logic import (
    AllOf,
    AnyOf,
    Compare,
    Condition,
    Holds,
    Statement,
    all_of,
    leaves,
)

_NEARLY_ALL = 0.75


def unsaid(premise: Condition, statement: Statement) -> Condition:
    """Under "If your pass is lost", "…if you have lost your pass" is not asked twice."""
    if statement.role == "requires":
        return premise
    said = set(terms_of(statement.outcome))
    # A condition implies the heading only where every way through the rule tests it.
    for part in _parts(statement.condition):
        ways = part.parts if isinstance(part, AnyOf) else (part,)
        said |= set.intersection(*map(_terms, ways))
    return all_of(part for part in _parts(premise) if not _is_among(part, said))


def _parts(condition: Condition) -> tuple[Condition, ...]:
    return condition.parts if isinstance(condition, AllOf) else (condition,)


def _terms(condition: Condition) -> set[str]:
    asked = condition.fact.question if isinstance(condition, Holds | Compare) else ""
    return set(terms_of(asked))


def _is_among(part: Condition, said: set[str]) -> bool:
    if not isinstance(part, Holds | AnyOf) or not all(isinstance(x, Holds) for x in leaves(part)):
        return False
    terms = {term for leaf in leaves(part) for term in _terms(leaf)}
    keeps_figures = all(term in said for term in terms if term.isdigit())
    return len(terms) > 1 and keeps_figures and len(terms & said) >= _NEARLY_ALL * len(terms)
