"""All that stays the same from one turn of a conversation to the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

from nesy_rag.asking.planning import Goal
from nesy_rag.asking.sameness import meaning_of, measure_of
from nesy_rag.asking.shelf import Shelf, Shelved
from nesy_rag.core.answers import Answer, Reading
from nesy_rag.core.modules import DynamicFact, Quote
from nesy_rag.core.proof import Step
from nesy_rag.core.results import Citation
from nesy_rag.core.values import Value
from nesy_rag.prolog.engine import Prolog
from nesy_rag.prolog.interpreter import prove
from nesy_rag.reasoning.changes import values_of
from nesy_rag.reasoning.tree import checks_in


@dataclass(frozen=True)
class Runnable:
    goal: Goal
    modules: Mapping[str, Shelved]

    @property
    def document(self) -> str:
        return next(iter(self.modules.values())).source.name

    @cached_property
    def retired(self) -> tuple[str, ...]:
        """The modules on this outcome whose passage changed, and that no approved one succeeds."""
        shelved = self.modules.values()
        outcomes = {c.outcome.casefold() for each in shelved for c in each.stored.module.claims}
        return tuple(
            retired.name
            for document in dict.fromkeys(each.source.stored for each in shelved)
            for retired in document.outdated
            if any(outcome.casefold() in outcomes for outcome in retired.outcomes)
            and not ((now := document.module_by_name.get(retired.name)) and now.approved_by)
        )

    @property
    def drafts(self) -> tuple[str, ...]:
        return tuple(name for name, each in self.modules.items() if not each.stored.approved_by)


@dataclass(frozen=True)
class Inquiry:
    prolog: Prolog
    today: date
    runnables: tuple[Runnable, ...]
    facts: Mapping[str, DynamicFact]
    """Each fact by its id. Those that mean the same lead to the one that is asked."""
    meanings: Mapping[str, tuple[str, str, str]]
    reading: Reading = field(default_factory=Reading)
    """What the history and the story say."""

    @cached_property
    def modules(self) -> Mapping[str, Shelved]:
        return {name: each for one in self.runnables for name, each in one.modules.items()}

    def in_other_units(self, fact: str) -> list[DynamicFact]:
        """The facts that measure the same as this one, in another period or unit."""
        same = self._by_measure.get(measure_of(self.facts[fact], self.meanings[fact]), {})
        return [other for other in same.values() if other.type != self.facts[fact].type]

    @cached_property
    def _by_measure(self) -> Mapping[object, Mapping[str, DynamicFact]]:
        found: dict[object, dict[str, DynamicFact]] = {}
        for id, meaning in self.meanings.items():
            if measure := measure_of(asked := self.facts[id], meaning):
                found.setdefault(measure, {})[asked.id] = asked
        return found

    def cite(self, module: str, quote: Quote) -> Citation:
        return self.modules[module].cite(quote)

    def prove(self, runnable: Runnable, values: Mapping[str, Value], today: date) -> Step:
        """`values` are keyed by the ids that are asked."""
        modules = [each.stored.module for each in runnable.modules.values()]
        known = {
            fact.id: values[self.facts[fact.id].id]
            for module in modules
            for fact in module.facts
            if self.facts[fact.id].id in values
        }
        return prove(self.prolog, runnable.goal.query, modules, known, today)

    def proofs(self, answers: Mapping[str, Answer]) -> list[Step]:
        values = values_of(answers)
        return [self.prove(runnable, values, self.today) for runnable in self.runnables]

    @cached_property
    def tested(self) -> tuple[DynamicFact, ...]:
        """The facts that the queries can come to test, each once."""
        return self.facts_in(self.proofs({}))

    def facts_in(self, proofs: Sequence[Step]) -> tuple[DynamicFact, ...]:
        checks = (check for proof in proofs for check in checks_in(proof))
        ids = dict.fromkeys(self.facts[fact].id for check in checks for fact in check.facts)
        return tuple(self.facts[each] for each in ids)

    def having_read(self, reading: Reading) -> "Inquiry":
        return replace(self, reading=reading)


def inquiry_into(
    goals: Sequence[Goal], shelf: Shelf, today: date, prolog: Prolog, *, one_outcome: bool
) -> Inquiry:
    """Documents on `one_outcome` speak of the same things, so they share facts as sections do."""
    runnables = tuple(
        Runnable(goal, shelf.modules_for(goal.claims, [goal.document] if goal.document else []))
        for goal in goals
    )
    facts: dict[str, DynamicFact] = {}
    meanings: dict[str, tuple[str, str, str]] = {}
    first: dict[tuple[str, str, str], DynamicFact] = {}
    for runnable in runnables:
        for shelved in runnable.modules.values():
            lead = next(iter(runnables[0].modules.values())) if one_outcome else shelved
            for fact in shelved.stored.module.facts:
                meanings[fact.id] = meaning_of(fact, lead.document)
                asked = first.setdefault(meanings[fact.id], fact)
                # Two facts of one module are two, however they are worded.
                facts[fact.id] = fact if asked.module == fact.module else asked
    return Inquiry(prolog, today, runnables, facts, meanings)
