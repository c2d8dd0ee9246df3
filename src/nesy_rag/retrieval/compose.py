"""From the top claims to the outcomes that decide the question."""

from collections.abc import Sequence
from dataclasses import dataclass

from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.claims import RankedClaim
from nesy_rag.retrieval.outcomes import Outcome, outcomes_of


@dataclass(frozen=True, slots=True)
class Composed:
    outcomes: tuple[Outcome, ...]
    negative: bool


def compose(asked: Asked, ranked: Sequence[RankedClaim]) -> Composed | None:
    for best in ranked:
        for outcome in outcomes_of(best.hit.document):
            if best.claim in outcome.claims:
                return Composed((outcome,), negative=False)
    return None
