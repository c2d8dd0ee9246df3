"""What a reader should know about a verdict: where the text is silent, or leaves a list open."""

from collections.abc import Iterator, Mapping

from nesy_rag.core.proof import All, Rule, Step, Undetermined
from nesy_rag.documents.blocks import plain_text
from nesy_rag.reasoning.diagram import Diagram, Formula, swayed
from nesy_rag.reasoning.tree import parts_of, steps_in


def silences(
    diagram: Diagram, proof: Step, seen: Mapping[int, Formula], *, more_to_ask: bool
) -> Iterator[str]:
    """The undetermined points that stand in the way of a verdict.

    While there is more to ask, one that only some answers would lead to (a household larger than
    the table) is not yet worth telling.
    """
    for step in _reached(proof, seen, set()) if more_to_ask else steps_in(proof):
        if isinstance(step, Undetermined):
            bits = diagram.bits_of([diagram.unknown_of(step)])
            if swayed(seen[id(proof)], bits, diagram.possible).satisfiable():
                yield f"Not settled: {step.reason.rstrip('.')}."


def open_lists(diagram: Diagram, proof: Step, seen: Mapping[int, Formula]) -> Iterator[str]:
    """The open lists in which an alternative that the text does not name would turn the verdict."""
    unmet = [
        step
        for step in steps_in(proof)
        if isinstance(step, Rule) and step.open_list and not seen[id(step)].valid()
    ]
    if not unmet:
        return
    lists: dict[tuple[str, str], tuple[Rule, Formula]] = {}
    widened: dict[int, Formula] = {}
    # Inner lists come first, so that an outer one is built on their wider formulas.
    for rule in reversed(unmet):
        key = (rule.cited.module, rule.name)
        unnamed = lists[key][1] if key in lists else diagram.new_bit()
        lists[key] = (rule, unnamed)
        widened[id(rule)] = diagram.formula(rule.body, widened) | unnamed
    formula = diagram.formula(proof, widened)
    for rule, unnamed in reversed(lists.values()):
        if swayed(formula, unnamed, diagram.possible).satisfiable():
            words = (
                " ".join(plain_text(rule.cited.quotes[0].text).split()) if rule.cited.quotes else ""
            )
            yield (
                f"This rests on a list that the text leaves open{words and f' (“{words}”)'}: "
                "a case that it does not name may count too."
            )


def _reached(step: Step, seen: Mapping[int, Formula], passed: set[int]) -> Iterator[Step]:
    """The steps that Prolog comes to whatever the answers are."""
    passed.add(id(step))
    yield step
    for part in parts_of(step):
        if id(part) not in passed:
            yield from _reached(part, seen, passed)
        if isinstance(step, All) and not seen[id(part)].valid():
            return
