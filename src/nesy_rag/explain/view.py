"""What the terminal and HTML renderers share."""

from collections.abc import Sequence
from typing import Protocol

from nesy_rag.core.results import Citation, ProofStep, Question, Status, UsedFact, Verdict
from nesy_rag.explain.sources import quoted

TITLES: dict[Verdict, str] = {
    "yes": "Yes",
    "no": "No",
    "more": "More is needed",
    "conflict": "Conflict",
    "irrelevant": "Not in the documents",
    "open": "Not a yes or no question",
}
LONGEST_PASSAGE = 600
_MARKS: dict[Status, str] = {"holds": "✓", "fails": "✗", "open": "?"}
_NOT_NEEDED_MARK = "·"
_ORIGINS = {
    "facts": "as you said",
    "history": "from an earlier answer",
    "story": "from your story",
    "profile": "from your profile",
}


class Shown(Protocol):
    """The parts of a result that are shown."""

    @property
    def verdict(self) -> Verdict: ...
    @property
    def answer(self) -> str: ...
    @property
    def questions(self) -> Sequence[Question]: ...
    @property
    def facts(self) -> Sequence[UsedFact]: ...
    @property
    def proof(self) -> ProofStep | None: ...
    @property
    def citations(self) -> Sequence[Citation]: ...
    @property
    def caveats(self) -> Sequence[str]: ...
    @property
    def changes(self) -> Sequence[str]: ...


def summary_of(result: Shown) -> str:
    """The answer, cut to its headline where the proof or the questions beside it say the rest."""
    repeated = result.verdict in ("yes", "no", "conflict") or result.questions
    return result.answer.partition("\n")[0] if result.proof and repeated else result.answer


def notes_of(result: Shown) -> list[tuple[str, Sequence[str]]]:
    notes = (("What would make it a yes", result.changes), ("Worth knowing", result.caveats))
    return [(title, lines) for title, lines in notes if lines]


def mark_of(step: ProofStep) -> str:
    return _MARKS[step.status] if step.needed else _NOT_NEEDED_MARK


def parts_to_show(step: ProofStep) -> list[ProofStep]:
    """A step's parts, with those that it did not need folded into one line if there are several."""
    spare = "fails" if step.status == "holds" else None
    needed = [part for part in step.steps if part.needed and part.status != spare]
    folded = len(step.steps) - len(needed)
    if folded < 2:
        return list(step.steps)
    return [*needed, ProofStep(text=f"{folded} others, not needed", status="open", needed=False)]


def place_of(citation: Citation) -> str:
    return f"{citation.document}, page {citation.page}" if citation.page else citation.document


def origin_of(fact: UsedFact) -> str:
    origin = _ORIGINS.get(fact.origin, fact.origin)
    return f"{origin}: “{' '.join(fact.quote.split())}”" if fact.quote else origin


def source_line(step: ProofStep, above: ProofStep | None) -> str:
    """The step's quote and its place, less what the step or the one above already shows."""
    if not step.citation or not step.needed:
        return ""
    words, place = quoted(step.citation.quote), place_of(step.citation)
    before = above.citation if above else None
    is_new_place = before is None or place_of(before) != place
    if words in step.text or (before == step.citation):
        return place if is_new_place else ""
    return f"{words} — {place}" if is_new_place else words
