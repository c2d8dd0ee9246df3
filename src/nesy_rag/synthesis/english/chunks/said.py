"""A statement as the text goes on to qualify it."""

from dataclasses import dataclass, replace

from nesy_rag.language.phrases import phrase
from nesy_rag.language.terms import terms_of
from nesy_rag.synthesis.english.conditions.exceptions import Amendment
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import (
    AllOf,
    AnyOf,
    Compare,
    Condition,
    Holds,
    Lookup,
    Nested,
    Statement,
    all_of,
    any_of,
    implying,
    leaves,
    negated,
)


@dataclass(frozen=True, slots=True)
class Said:
    statement: Statement
    adds: bool = False
    """It opens with "also", "still" or "however": a further way, or a way back in."""
    exceptions: tuple[Nested, ...] = ()
    only_restores: bool = False
    """ "You can still…" lifts the bar before it, and no other condition."""

    def within(self, case: Condition) -> "Said":
        statement = self.statement
        if statement.role == "requires":
            condition = implying(case, statement.condition)
        else:
            condition = all_of([case, statement.condition])
        return replace(self, statement=replace(statement, condition=condition))

    def amended(self, amendment: Amendment) -> "Said":
        if amendment.about and not amendment.restores and self.statement.role != "excludes":
            condition = _lifted(self.statement.condition, amendment)
            return replace(self, statement=replace(self.statement, condition=condition))
        if not amendment.restores:
            return replace(self, exceptions=(*self.exceptions, amendment.rule))
        if not self.exceptions:
            return self
        *earlier, last = self.exceptions
        narrower = replace(last, body=all_of([last.body, negated(amendment.rule)]))
        return replace(self, exceptions=(*earlier, narrower))

    @property
    def settled(self) -> Statement:
        statement = self.statement
        if statement.role == "requires":
            condition = any_of([statement.condition, *self.exceptions])
        else:
            condition = all_of([statement.condition, *map(negated, self.exceptions)])
        return replace(statement, condition=condition)


def _lifted(condition: Condition, amendment: Amendment) -> Condition:
    """With the exception as a way round each test that it names."""
    if isinstance(condition, AllOf | AnyOf):
        join = all_of if isinstance(condition, AllOf) else any_of
        return join(_lifted(part, amendment) for part in condition.parts)
    named = any(_is_about(leaf, amendment.about) for leaf in leaves(condition))
    return any_of([condition, amendment.rule]) if named else condition


def _is_about(leaf: Condition, word: str) -> bool:
    if not isinstance(leaf, Holds | Compare | Lookup):
        return False
    fact = leaf.value if isinstance(leaf, Lookup) else leaf.fact
    usual = cues("exception.about_" + word) if word in cues("exception.topics") else None
    named = not set(terms_of(word)).isdisjoint(terms_of(fact.question))
    return named or (usual is not None and usual.find(phrase(fact.question)) is not None)
