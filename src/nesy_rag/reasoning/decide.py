"""From proofs with open leaves to verdicts, and to the questions that can still change them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from nesy_rag.core.answers import Answer
from nesy_rag.core.proof import Step
from nesy_rag.reasoning.caveats import open_lists, silences
from nesy_rag.reasoning.diagram import Diagram, Formula, diagram_of
from nesy_rag.reasoning.questions import (
    Worth,
    best_first,
    by_fact,
    verdicts_of,
    worth_of_asking,
)
from nesy_rag.reasoning.tree import Answers, Either, Facts

ProofVerdict: TypeAlias = Literal["yes", "no", "more"]


@dataclass(frozen=True, slots=True)
class Decision:
    verdict: ProofVerdict
    questions: tuple[str, ...]
    """The facts whose answers can still bring a yes or a no, best first."""
    unresolved: tuple[str, ...]
    """The facts answered "I don't know", or only in part, that would matter."""
    caveats: tuple[str, ...]
    can_be_yes: bool
    """Whether some values of the unknown facts would give a yes."""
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


def decide(
    proofs: Sequence[Step], facts: Facts, answers: Answers, either: Either = ()
) -> Decisions:
    """`yes` is true whatever the unknown facts are, `no` is false whatever they are."""
    declined = {fact for fact, answer in answers.items() if _is_last_word(answer, facts)}
    verbatim = {fact.id for fact in facts.values() if fact.verbatim}
    decisions, worths = [], []
    for proof in proofs:
        with diagram_of([proof], facts, answers, either) as diagram:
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


def _is_last_word(answer: Answer, facts: Facts) -> bool:
    """Asking the same question again would only bring the same "over 60", or "7 and others"."""
    fact = facts.get(answer.fact)
    was_asked = fact is not None and (answer.quote or "").startswith(fact.question)
    return answer.value is None or answer.origin == "facts" or was_asked


def _decide(
    diagram: Diagram, proof: Step, declined: set[str], verbatim: set[str]
) -> tuple[Decision, dict[str, Worth]]:
    seen: dict[int, Formula] = {}
    formula = diagram.formula(proof, seen)
    truths = {step: diagram.truth(held) for step, held in seen.items()}
    holds = truths[id(proof)]
    if holds is not None:
        caveats = _once(open_lists(diagram, proof, seen))
        return Decision("yes" if holds else "no", (), (), caveats, holds, proof, truths), {}
    worths = worth_of_asking(diagram, formula, declined)
    questions = best_first([worths], verbatim)
    caveats = _once(silences(diagram, proof, seen, more_to_ask=bool(questions)))
    were_all_known = verdicts_of(diagram, formula)
    unresolved = tuple(
        fact
        for fact, unknowns in by_fact(diagram.unknowns).items()
        if fact in declined and were_all_known.swayed_by(diagram.bits_of(unknowns)).satisfiable()
    )
    can_be_yes = (were_all_known.yes & were_all_known.possible).satisfiable()
    return Decision("more", questions, unresolved, caveats, can_be_yes, proof, truths), worths


def _once(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))
