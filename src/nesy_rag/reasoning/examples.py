"""Cases made from the rules: each way to a yes and to a no, and both sides of each limit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import chain, islice, pairwise, zip_longest
from typing import Literal

from nesy_rag.core.answers import Answer
from nesy_rag.core.proof import Step
from nesy_rag.core.values import NUMERIC_KINDS, Scalar, Value
from nesy_rag.reasoning.changes import Prove
from nesy_rag.reasoning.decide import decide
from nesy_rag.reasoning.diagram import Diagram, Formula, Unknown, diagram_of
from nesy_rag.reasoning.neighbours import values_around
from nesy_rag.reasoning.regions import Region, regions_of
from nesy_rag.reasoning.stand_ins import stand_ins
from nesy_rag.reasoning.tree import Facts

MOST_EXAMPLES = 60


@dataclass(frozen=True, slots=True)
class Example:
    values: Mapping[str, Value]
    """Enough facts for the verdict, keyed by the id that is asked."""
    verdict: Literal["yes", "no"]
    limit_of: str | None = None
    """The fact whose value stands right at a limit, if that is what the example tries."""


def examples_of(
    prove: Prove, facts: Facts, today: date, most: int = MOST_EXAMPLES
) -> tuple[Example, ...]:
    """Each is proved to give its verdict. If `most` cuts them short, every kind has its share."""
    proof = prove({}, today)
    plain = _drafts(proof, facts, most)
    helped = (
        Example({**given, **draft.values}, draft.verdict, draft.limit_of)
        for given in stand_ins(proof, facts, today)
        for draft in _drafts(prove(given, today), facts, most)
        if draft not in plain
    )
    examples: list[Example] = []
    for draft in chain(plain, helped):
        same = next((at for at, one in enumerate(examples) if one.values == draft.values), None)
        if same is not None:
            examples[same] = draft if draft.limit_of else examples[same]
        elif len(examples) == most:
            break
        elif _verdict(prove, draft.values, facts, today) == draft.verdict:
            examples.append(draft)
    return tuple(sorted(examples, key=lambda one: (one.limit_of or "", one.verdict == "no")))


def _verdict(prove: Prove, values: Mapping[str, Value], facts: Facts, today: date) -> str:
    answers = {fact: Answer(fact, value, "facts") for fact, value in values.items()}
    return decide([prove(values, today)], facts, answers).verdict


def _drafts(proof: Step, facts: Facts, most: int) -> list[Example]:
    with diagram_of([proof], facts, {}) as diagram:
        formula = diagram.formula(proof)
        unpinned = diagram.bits_of(
            unknown for unknown in diagram.unknowns if not unknown.is_a_value
        )
        yes, no = formula.forall(unpinned), (~formula).forall(unpinned)
        kinds = (
            (Example(_values(region), "yes") for region in regions_of(diagram, yes)),
            (Example(_values(region), "no") for region in regions_of(diagram, no)),
            (one for unknown in diagram.unknowns for one in _at_limits(diagram, unknown, yes, no)),
        )
        return list(islice(filter(None, chain.from_iterable(zip_longest(*kinds))), most))


def _at_limits(diagram: Diagram, unknown: Unknown, yes: Formula, no: Formula) -> Iterator[Example]:
    """Pairs that differ only by the least step across a limit, and differ in their verdict."""
    if not unknown.is_a_value or unknown.type.kind not in (*NUMERIC_KINDS, "date"):
        return
    fact, bits = unknown.facts[0], diagram.bits_of([unknown])

    def given(formula: Formula, value: Scalar) -> Formula:
        return (formula & diagram.within(unknown, [unknown.cells.cell_of(value)])).exists(bits)

    ordering = (test for test in unknown.cells.tests if test.operator not in ("=", "\\="))
    for limit in dict.fromkeys(test.constant for test in ordering):
        for pair in pairwise(values_around(limit, unknown.type)):
            for good, bad in (pair, pair[::-1]):
                for region in islice(regions_of(diagram, given(yes, good) & given(no, bad)), 1):
                    yield Example({fact: good, **_values(region)}, "yes", fact)
                    yield Example({fact: bad, **_values(region)}, "no", fact)


def _values(region: Region) -> dict[str, Value]:
    return {unknown.facts[0]: _value(unknown, cells[0]) for unknown, cells in region.items()}


def _value(unknown: Unknown, cell: int) -> Scalar:
    """A value such as a person would give, where the cell has one."""
    cells = unknown.cells
    around = [value for limit in cells.limits for value in values_around(limit, unknown.type)]
    natural = sorted(around, key=lambda value: value not in cells.limits)
    return next((v for v in natural if cells.cell_of(v) == cell), cells.values_in(cell)[0])
