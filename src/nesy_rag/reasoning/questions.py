"""Which facts can still bring a verdict, and which to ask first."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from nesy_rag.reasoning.diagram import Diagram, Formula, Unknown, depends_on


@dataclass(frozen=True, slots=True)
class Worth:
    """What one answer is worth, taking each cell of each unknown to be as likely as another."""

    settles: Fraction
    """The chance that it brings a verdict at once."""
    sways: Fraction
    """The chance that the verdict would hang on it, were all the other answers in."""


def verdicts_despite(
    diagram: Diagram, formula: Formula, never_known: Iterable[Unknown]
) -> tuple[Formula, Formula]:
    """When the verdict is yes, and when it is no, whatever these unknowns are."""
    bits = diagram.bits_of(never_known)
    return formula.forall(bits), (~formula).forall(bits)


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
    askable = [
        unknown
        for unknown in diagram.unknowns
        if unknown.facts and not any(fact in declined for fact in unknown.facts)
    ]
    yes, no = verdicts_despite(diagram, formula, _without(diagram.unknowns, askable))
    all_bits = diagram.bits_of(askable)
    worths = {}
    for fact, unknowns in by_fact(askable).items():
        bits = diagram.bits_of(unknowns)
        if depends_on(yes, bits) or depends_on(no, bits):
            others = all_bits.exists(diagram.bits_of(u for u in unknowns if u.facts == (fact,)))
            swayed = (yes.exists(bits) | no.exists(bits)) & ~(yes.forall(bits) | no.forall(bits))
            settled = yes.forall(others) | no.forall(others)
            worths[fact] = Worth(diagram.share(settled), diagram.share(swayed))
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


def _without(unknowns: Iterable[Unknown], removed: Iterable[Unknown]) -> list[Unknown]:
    gone = set(removed)
    return [unknown for unknown in unknowns if unknown not in gone]
