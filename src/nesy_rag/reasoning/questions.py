"""Which facts can still bring a verdict, and which to ask first."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from nesy_rag.reasoning.diagram import Diagram, Formula, Unknown, swayed


@dataclass(frozen=True, slots=True)
class Worth:
    """What one answer is worth, taking each cell of each unknown to be as likely as another."""

    settles: Fraction
    """The chance that it brings a verdict at once."""
    sways: Fraction
    """The chance that the verdict would hang on it, were all the other answers in."""


@dataclass(frozen=True, slots=True)
class Verdicts:
    """Over the unknowns that answers can settle: when the verdict is yes, and when it is no."""

    yes: Formula
    no: Formula
    possible: Formula

    def swayed_by(self, bits: Formula) -> Formula:
        by_yes = swayed(self.yes, bits, self.possible)
        return by_yes if self.no == ~self.yes else by_yes | swayed(self.no, bits, self.possible)

    def settled_without(self, bits: Formula) -> Formula:
        return self.possible.imp(self.yes).forall(bits) | self.possible.imp(self.no).forall(bits)


def verdicts_of(diagram: Diagram, formula: Formula, declined: Collection[str] = ()) -> Verdicts:
    """A verdict must hold whatever the text leaves unsaid, and whatever was declined."""
    bits = diagram.bits_of(u for u in diagram.unknowns if not _is_askable(u, declined))
    yes, no = (diagram.possible.imp(side).forall(bits) for side in (formula, ~formula))
    return Verdicts(yes, no, diagram.possible.exists(bits))


def by_fact(unknowns: Iterable[Unknown]) -> dict[str, list[Unknown]]:
    waiting: dict[str, list[Unknown]] = {}
    for unknown in unknowns:
        for fact in unknown.facts:
            waiting.setdefault(fact, []).append(unknown)
    return waiting


def worth_of_asking(
    diagram: Diagram, formula: Formula, declined: Collection[str]
) -> dict[str, Worth]:
    """Each fact on which a yes or a no still depends, in the order of the text."""
    verdicts = verdicts_of(diagram, formula, declined)
    askable = [unknown for unknown in diagram.unknowns if _is_askable(unknown, declined)]
    worths = _worths(diagram, verdicts, askable)
    if not worths and ((verdicts.yes | verdicts.no) & verdicts.possible).satisfiable():
        # Facts that can only change together ("exactly one of these") never sway alone.
        worths = _worths(diagram, replace(verdicts, possible=diagram.true), askable)
    return worths


def best_first(worths: Sequence[Mapping[str, Worth]], verbatim: Collection[str]) -> tuple[str, ...]:
    """Rank the questions of several proofs together. Ties keep the order of the text."""
    totals: dict[str, tuple[Fraction, Fraction]] = {}
    for one_proof in worths:
        for fact, worth in one_proof.items():
            settles, sways = totals.get(fact, (0, 0))
            totals[fact] = (settles + worth.settles, sways + worth.sways)
    return tuple(
        sorted(totals, key=lambda fact: (*totals[fact], fact not in verbatim), reverse=True)
    )


def _worths(diagram: Diagram, verdicts: Verdicts, askable: Sequence[Unknown]) -> dict[str, Worth]:
    all_bits = diagram.bits_of(askable)
    worths = {}
    for fact, unknowns in by_fact(askable).items():
        sways = verdicts.swayed_by(diagram.bits_of(unknowns))
        if sways.satisfiable():
            answered = diagram.bits_of(unknown for unknown in unknowns if len(unknown.facts) == 1)
            settles = verdicts.settled_without(all_bits.exists(answered))
            worths[fact] = Worth(diagram.share(settles), diagram.share(sways))
    return worths


def _is_askable(unknown: Unknown, declined: Collection[str]) -> bool:
    return bool(unknown.facts) and not any(fact in declined for fact in unknown.facts)
