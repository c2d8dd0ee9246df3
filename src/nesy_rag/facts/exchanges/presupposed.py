"""What a question takes for granted, whatever the reply: "Is the van insured?" is about a van."""

from collections.abc import Iterator, Sequence

from nesy_rag.facts.exchanges.groups import Told
from nesy_rag.facts.exchanges.targets import Target
from nesy_rag.facts.wording.questions import Point
from nesy_rag.facts.wording.vocabulary import form, ideas_of, opens


def presupposed(point: Point, targets: Sequence[Target]) -> Iterator[Told]:
    """That its subject is what it is called. A reply that says otherwise outranks this."""
    if not opens("definite", point.subject) or point.roles:
        return
    for target in targets:
        kind = form("asks_its_kind").fullmatch(target.point.text)
        is_it = kind and (kind["thing"] or opens("as_good_as_you", point.subject))
        if is_it and target.point.ideas == ideas_of(point.subject):
            yield Told(target, True, score=0)
