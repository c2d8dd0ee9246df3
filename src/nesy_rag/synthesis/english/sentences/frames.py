"""The conditions that a sentence puts around its main clause."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from nesy_rag.core.modules import Role
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Span
from nesy_rag.synthesis.english.conditions.conditionals import Hedged
from nesy_rag.synthesis.english.conditions.parsing import clause_condition, exception_of, premise
from nesy_rag.synthesis.english.logic import (
    ALWAYS,
    Compare,
    Condition,
    Statement,
    all_of,
    any_of,
    implying,
    negated,
)
from nesy_rag.synthesis.english.setting import Setting


@dataclass(frozen=True, slots=True)
class Frame:
    setting: Setting
    quote: Span | None
    group: Condition = ALWAYS
    """What the subject, or the action's scope, limits the rule to."""
    cases: Condition = ALWAYS
    necessary: Condition = ALWAYS
    exception: Condition = ALWAYS

    def hedged_by(self, parts: Hedged) -> "Frame":
        return replace(
            self,
            cases=all_of([self.cases, premise(parts.cases, self.setting)]),
            necessary=all_of([self.necessary, premise(parts.necessary, self.setting)]),
            exception=any_of([self.exception, exception_of(parts, self.setting)]),
        )

    def narrowed(self, group: Condition) -> "Frame":
        return replace(self, group=all_of([self.group, group]))

    def exclusive(self) -> "Frame":
        """With "only" before the verb, every condition is a necessary one."""
        necessary = all_of([self.group, self.cases, self.necessary])
        return replace(self, group=ALWAYS, cases=ALWAYS, necessary=necessary)

    @property
    def is_hedged(self) -> bool:
        return not self.cases == self.necessary == self.exception == ALWAYS

    @property
    def is_plain(self) -> bool:
        return not self.is_hedged and self.group == ALWAYS

    def stating(self, outcome: str, *, denied: bool = False, duty: bool = False) -> list[Statement]:
        if self.necessary != ALWAYS and not denied and not duty:
            needed = implying(self.cases, all_of([self.group, self.necessary]))
            return [Statement(outcome, "requires", any_of([needed, self.exception]), self.quote)]
        role: Role = "excludes" if denied else "grants"
        condition = all_of([self.group, self.cases, self.necessary, negated(self.exception)])
        return [Statement(outcome, role, condition, self.quote, duty, general=not self.is_hedged)]

    def capping(self, outcome: str, ceiling: Condition) -> list[Statement]:
        """A ceiling beside other conditions is a claim apart, for those who name an amount."""
        if not outcome or not isinstance(ceiling, Compare):
            return []
        within = implying(all_of([self.group, self.cases]), ceiling)
        return [Statement(outcome, "requires", within, ceiling.quote, general=True)]

    def confining(self, outcome: str, scope: Condition) -> list[Statement]:
        """An offer reaches no further than its own words. As a grant, that would be a way in."""
        limit = Statement(outcome, "requires", scope, self.quote, general=True, incidental=True)
        return [] if scope == ALWAYS else [limit]

    def requiring(self, outcome: str, clause: Clause) -> list[Statement]:
        needed = clause_condition(clause, replace(self.setting, required=True))
        group = all_of([self.group, self.cases, self.necessary])
        condition = any_of([implying(group, needed), self.exception])
        return [Statement(outcome, "requires", condition, self.quote)] if needed != ALWAYS else []


def incidental(statements: Sequence[Statement]) -> list[Statement]:
    """Those that turned out to have a condition."""
    return [replace(each, incidental=True) for each in statements if each.condition != ALWAYS]
