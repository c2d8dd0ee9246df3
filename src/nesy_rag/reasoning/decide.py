"""From proofs with open leaves to verdicts, and to the questions that can still change them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from nesy_rag.core.proof import Step
from nesy_rag.reasoning.caveats import open_lists, silences
from nesy_rag.reasoning.diagram import Diagram, Formula, depends_on, diagram_of, truth_of
from nesy_rag.reasoning.questions import (
    Worth,
    best_first,
    by_fact,
    verdicts_despite,
    worth_of_asking,
)
from nesy_rag.reasoning.tree import Answers, Facts

ProofVerdict: TypeAlias = Literal["yes", "no", "more"]
_VERDICTS: dict[bool | None, ProofVerdict] = {True: "yes", False: "no", None: "more"}


@dataclass(frozen=True, slots=True)
class Decision:
    verdict: ProofVerdict
    questions: tuple[str, ...]
    """The facts whose answers can still bring a yes or a no, best first."""
    unresolved: tuple[str, ...]
    """The facts answered "I don't know" that would matter."""
    caveats: tuple[str, ...]
    proof: Step = field(repr=False, compare=False)
    _truths: Mapping[int, bool | None] = field(repr=False, compare=False)

    def holds(self, step: Step) -> bool | None:
        """Whether a step of `proof` holds whatever the unknown facts are; None if that depends."""
        return self._truths[id(step)]


@dataclass(frozen=True, slots=True)
class Decisions:
    each: tuple[Decision, ...]
    questions: tuple[str, ...]
    """Over all the proofs, with the question that settles the most first."""

    @property
    def verdict(self) -> ProofVerdict | Literal["conflict"]:
        return joint_verdict(self.each)

    @property
    def unresolved(self) -> tuple[str, ...]:
        return _once(fact for decision in self.each for fact in decision.unresolved)

    @property
    def caveats(self) -> tuple[str, ...]:
        return _once(caveat for decision in self.each for caveat in decision.caveats)


def decide(proofs: Sequence[Step], facts: Facts, answers: Answers) -> Decisions:
    """`yes` is true whatever the unknown facts are, `no` is false whatever they are."""
    declined = {fact for fact, answer in answers.items() if answer.value is None}
    verbatim = {fact.id for fact in facts.values() if fact.verbatim}
    decisions, worths = [], []
    for proof in proofs:
        with diagram_of([proof], facts, answers) as diagram:
            decision, worth = _decide(diagram, proof, declined, verbatim)
        decisions.append(decision)
        worths.append(worth)
    return Decisions(tuple(decisions), best_first(worths, verbatim))


def joint_verdict(decisions: Iterable[Decision]) -> ProofVerdict | Literal["conflict"]:
    """The verdict on one outcome of which several documents speak."""
    verdicts = {decision.verdict for decision in decisions}
    if {"yes", "no"} <= verdicts:
        return "conflict"
    return verdicts.pop() if len(verdicts) == 1 else "more"


def _decide(
    diagram: Diagram, proof: Step, declined: set[str], verbatim: set[str]
) -> tuple[Decision, dict[str, Worth]]:
    seen: dict[int, Formula] = {}
    formula = diagram.formula(proof, seen)
    truths = {step: truth_of(held) for step, held in seen.items()}
    verdict = _VERDICTS[truths[id(proof)]]
    if verdict != "more":
        return Decision(verdict, (), (), _once(open_lists(diagram, proof, seen)), proof, truths), {}
    worths = worth_of_asking(diagram, formula, declined)
    questions = best_first([worths], verbatim)
    caveats = _once(silences(diagram, proof, seen, more_to_ask=bool(questions)))
    unresolved = _unresolved(diagram, formula, declined)
    return Decision(verdict, questions, unresolved, caveats, proof, truths), worths


def _unresolved(diagram: Diagram, formula: Formula, declined: set[str]) -> tuple[str, ...]:
    silent = (unknown for unknown in diagram.unknowns if not unknown.facts)
    verdicts = verdicts_despite(diagram, formula, silent)
    return tuple(
        fact
        for fact, unknowns in by_fact(diagram.unknowns).items()
        if fact in declined and any(depends_on(one, diagram.bits_of(unknowns)) for one in verdicts)
    )


def _once(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))
