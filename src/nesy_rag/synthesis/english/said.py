"""A statement as the text goes on to qualify it."""

from dataclasses import dataclass, replace

from nesy_rag.synthesis.english.exceptions import Amendment
from nesy_rag.synthesis.english.logic import (
    Condition,
    Nested,
    Statement,
    all_of,
    any_of,
    implying,
    negated,
)


@dataclass(frozen=True, slots=True)
class Said:
    statement: Statement
    adds: bool = False
    """It opens with "also", "still" or "however": a further way, or a way back in."""
    exceptions: tuple[Nested, ...] = ()

    def within(self, case: Condition) -> "Said":
        statement = self.statement
        if statement.role == "requires":
            condition = implying(case, statement.condition)
        else:
            condition = all_of([case, statement.condition])
        return replace(self, statement=replace(statement, condition=condition))

    def amended(self, amendment: Amendment) -> "Said":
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
