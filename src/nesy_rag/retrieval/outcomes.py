"""The outcomes of a document, each with every claim that bears on it."""

from collections import defaultdict
from dataclasses import dataclass

from nesy_rag.core.modules import Claim
from nesy_rag.store.records import StoredDocument


@dataclass(frozen=True, slots=True, eq=False)
class Outcome:
    document: StoredDocument
    text: str
    claims: tuple[Claim, ...]

    @property
    def query(self) -> str:
        """Any `grants`, all `requires`, no `excludes`."""
        grants = [claim.id for claim in self.claims if claim.role == "grants"]
        goals = [f"({' ; '.join(grants)})"] if len(grants) > 1 else grants
        goals += [claim.id for claim in self.claims if claim.role == "requires"]
        goals += [f"\\+ {claim.id}" for claim in self.claims if claim.role == "excludes"]
        return ", ".join(goals)


def outcomes_of(document: StoredDocument) -> tuple[Outcome, ...]:
    groups = defaultdict(list)
    for stored in document.modules:
        for claim in stored.module.claims:
            if claim.role != "defines":
                groups[claim.outcome.casefold()].append(claim)
    return tuple(Outcome(document, each[0].outcome, tuple(each)) for each in groups.values())
