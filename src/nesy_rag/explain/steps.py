"""A proof as lines that a person can read, each with the words that it rests on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from pydantic import JsonValue

from nesy_rag.core.modules import Quote
from nesy_rag.core.proof import Cited, Rule, Step
from nesy_rag.core.results import Citation, ProofStep, Status
from nesy_rag.explain.conditions import tests_text, type_to_show
from nesy_rag.explain.outline import (
    Group,
    Node,
    Row,
    Silence,
    Tests,
    conditions_in,
    nodes_in,
    outline,
)
from nesy_rag.explain.sources import quoted, source_of
from nesy_rag.explain.values import capitalised, shown
from nesy_rag.reasoning.decide import Decision
from nesy_rag.reasoning.tree import Answers, Facts, claims_of

Cite: TypeAlias = Callable[[str, Quote], Citation]
"""Takes a module's name and one of its quotes."""

STATUS: dict[bool | None, Status] = {True: "holds", False: "fails", None: "open"}
_APPLIES = {True: "applies", False: "does not apply", None: "may apply"}


def proof_steps(
    proof: Step, decision: Decision, facts: Facts, answers: Answers, cite: Cite
) -> ProofStep:
    """`decision` is the one made of this very `proof`."""
    outcomes = {claim.outcome.casefold(): claim.outcome for claim, _ in claims_of(proof)}  # type: ignore[union-attr]
    outcome = next(iter(outcomes.values())) if len(outcomes) == 1 else None
    top = outline(proof, decision.holds)
    wording = _Wording({*decision.questions, *decision.unresolved}, facts, answers, cite, outcome)
    step = wording.step(top, None, needed=True)
    if outcome is None:
        return step
    text = f"Ruled out: {outcome}" if is_negative(proof) else outcome
    if isinstance(top, Group) and (not top.rule or (top.rule.role == "grants" and top.parts)):
        return step.model_copy(update={"text": text + how_many(top)})
    return ProofStep(text=text, status=step.status, citation=step.citation, steps=(step,))


def is_negative(proof: Step) -> bool:
    """Whether the query asks that its outcome fail, as "Am I barred from…?" does."""
    claims = claims_of(proof)
    return bool(claims) and all(wanted == (claim.role == "excludes") for claim, wanted in claims)


def how_many(group: Group) -> str:
    if sum(not isinstance(part, Row) for part in group.parts) < 2:
        return ""
    return " (needs all of these)" if group.every else " (needs one of these)"


def is_worth_a_line(group: Group, facts: Facts) -> bool:
    """A rule around one part is a layer only if it is an exception, or has words of its own."""
    if len(group.parts) != 1 or group.is_table:
        return True
    part, words = group.parts[0], source_of(group, facts)
    inner = source_of(part, facts)
    if words is None or (inner and inner.quotes[0] == words.quotes[0]):
        return False
    return bool(group.rule and group.rule.role) or not group.wanted or not isinstance(part, Tests)


def rule_words(rule: Rule, outcome: str | None) -> str:
    if rule.outcome and rule.outcome.casefold() != (outcome or "").casefold():
        return quoted(rule.outcome) if rule.role == "excludes" else rule.outcome
    return quoted(rule.cited.quotes[0].text) if rule.cited.quotes else rule.outcome or "A rule"


@dataclass(frozen=True, slots=True)
class _Wording:
    mattering: set[str]
    facts: Facts
    answers: Answers
    cite: Cite
    outcome: str | None

    def step(self, node: Node, around: Cited | None, *, needed: bool) -> ProofStep:
        """`needed` is False under a step that is settled, or that no longer matters."""
        source = source_of(node, self.facts) or around or self._first_source(node)
        needed = needed and node.met is None and self._matters(node)
        parts: tuple[Node, ...] = ()
        if isinstance(node, Group) and not node.is_table:
            if around and not is_worth_a_line(node, self.facts):
                return self.step(node.parts[0], source, needed=needed)
            parts = node.parts if needed or node.met is not None else ()
        return ProofStep(
            text=self._text(node, needed),
            status=STATUS[node.met],
            needed=needed or node.met is not None,
            values={} if parts else self._values(node),
            citation=self.cite(source.module, source.quotes[0]) if source else None,
            steps=tuple(self.step(part, source, needed=needed) for part in parts),
        )

    def _text(self, node: Node, needed: bool) -> str:
        match node:
            case Tests():
                return tests_text(node, self.facts, self.answers, needed=needed)
            case Row(given):
                return f"The text gives {quoted(given.cited.quotes[0].text)}"
            case Silence(point):
                return f"The text does not settle this: {point.reason.rstrip('.')}"
            case Group() if node.met is None and not needed:
                words = rule_words(node.rule, self.outcome) if node.rule else self._asked(node)
                return f"{words} Not needed" if words[-1] in "?”" else f"{words}: not needed"
            case Group(is_table=True):
                return f"Depends on the row of the table: {self._asked(node)}"
            case Group(rule=Rule() as rule):
                return self._rule_text(node, rule)
            case Group():
                return "All of these" if node.every else "One of these"

    def _rule_text(self, group: Group, rule: Rule) -> str:
        words = rule_words(rule, self.outcome)
        applies = _APPLIES[None if group.met is None else group.met == group.wanted]
        if rule.role == "excludes":
            words = f"Exclusion {applies}: {words}"
        elif rule.role == "requires":
            words = f"Requirement: {words}"
        elif not group.wanted:
            words = f"{capitalised(applies)}: {words}"
        return words + how_many(group)

    def _asked(self, node: Node) -> str:
        questions = (self.facts[fact].question for fact in self._ids(node, unknown=True))
        return " ".join(dict.fromkeys(questions)) or "Another way"

    def _matters(self, node: Node) -> bool:
        silent = any(isinstance(part, Silence) for part in nodes_in(node))
        return silent or not self.mattering.isdisjoint(self._ids(node, unknown=True))

    def _ids(self, node: Node, *, unknown: bool) -> Iterable[str]:
        checks = (condition.check for condition in conditions_in(node))
        return (self.facts[f].id for c in checks for f in (c.unknown if unknown else c.facts))

    def _values(self, node: Node) -> dict[str, JsonValue]:
        return {
            fact: shown(self.answers[fact].value, type_to_show(self.facts[fact]))
            for fact in self._ids(node, unknown=False)
            if fact in self.answers
        }

    def _first_source(self, node: Node) -> Cited | None:
        return next(filter(None, (source_of(part, self.facts) for part in nodes_in(node))), None)
