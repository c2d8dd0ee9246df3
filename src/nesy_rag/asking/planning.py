"""From a question to the queries that decide it, or to the reason why none does."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from nesy_rag.asking.case import Case, Situation
from nesy_rag.asking.shelf import Shelf
from nesy_rag.authoring.updating import stored_document
from nesy_rag.core.results import Citation
from nesy_rag.prolog.interpreter import claims_in
from nesy_rag.resources import Resources
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.claims import top_claims
from nesy_rag.retrieval.compose import Composed, compose
from nesy_rag.retrieval.llm_query import judge
from nesy_rag.retrieval.outcomes import Outcome
from nesy_rag.retrieval.relevance import relevant_chunks
from nesy_rag.retrieval.search import Hit, find_chunks
from nesy_rag.store.records import Scope, StoredDocument

_PASSAGES_CITED = 3


@dataclass(frozen=True, slots=True)
class Goal:
    """One query to run."""

    query: str
    claims: tuple[str, ...]
    document: StoredDocument | None = None
    outcome: str = ""
    headline: str = ""
    """The outcome again, where the query's other outcomes only override it."""

    @classmethod
    def of(cls, outcome: Outcome) -> "Goal":
        claims = tuple(claim.id for claim in outcome.queried)
        leads = outcome.contrary and outcome.is_granted and not (outcome.alike or outcome.ways)
        return cls(
            outcome.query, claims, outcome.document, outcome.text, outcome.text if leads else ""
        )


@dataclass(frozen=True, slots=True)
class Plan:
    goals: tuple[Goal, ...]
    """One for each document that speaks of the outcome."""
    negative: bool = False
    """The question asks whether the outcome fails."""


@dataclass(frozen=True, slots=True)
class Undecided:
    verdict: Literal["irrelevant", "open"]
    answer: str
    citations: tuple[Citation, ...] = ()


def plan_for(case: Case, shelf: Shelf, today: date, resources: Resources) -> Plan | Undecided:
    if case.query.strip():
        return Plan((Goal(case.query.strip(), claims_in(resources.prolog, case.query)),))
    asked = Asked(case.question, case.scenario, case.exchanges)
    found = _candidates(asked, case, shelf, today, resources)
    hits, is_open, composed = _judged(asked, found, resources) if found else ((), False, None)
    if composed and not is_open:
        return Plan(tuple(map(Goal.of, composed.outcomes)), composed.negative)
    return _undecided(hits, shelf, is_open=is_open)


def _judged(
    asked: Asked, found: Sequence[Hit], resources: Resources
) -> tuple[Sequence[Hit], bool, Composed | None]:
    """The relevant chunks, whether the question is open, and the outcomes that decide it."""
    k = resources.settings.k
    if chat := resources.chat:
        judged = judge(chat, asked, found, top_claims(asked, found, k, resources.claim_embedder))
        return judged.relevant, judged.is_open, judged.composed
    hits = relevant_chunks(asked, found, resources.chunk_embedder)
    if not hits or asked.is_open:
        return hits, asked.is_open, None
    ranked = top_claims(asked, _with_rules_first(hits), k, resources.claim_embedder)
    return hits, False, compose(asked, ranked, resources.entailment)


def _with_rules_first(hits: Sequence[Hit]) -> Sequence[Hit]:
    """A passage that only introduces the topic gives way to one that likely has its rule."""
    modules = {hit.chunk.key: hit.document.modules_by_chunk[hit.chunk.key] for hit in hits}
    ruling = [hit for hit in hits if not any(m.is_stand_in for m in modules[hit.chunk.key])]
    return ruling if any(hit.relevance > 0 for hit in ruling) else hits


def scope_of(situation: Situation, shelf: Shelf, today: date) -> Scope:
    if situation.documents is None:
        return Scope(today)
    names = (stored_document(shelf.store, name).name for name in situation.documents)
    return Scope(today, frozenset(names))


def _candidates(
    asked: Asked, case: Case, shelf: Shelf, today: date, resources: Resources
) -> list[Hit]:
    if shelf.passages is not None:
        return [Hit(document, chunk) for document in shelf.passages for chunk in document.chunks]
    scope, embedder = scope_of(case, shelf, today), resources.chunk_embedder
    with shelf.store.snapshot() as now:
        return find_chunks(now, asked, scope, embedder)


def _undecided(hits: Sequence[Hit], shelf: Shelf, *, is_open: bool) -> Undecided:
    if not hits:
        return Undecided("irrelevant", "No passage speaks to this question.")
    best = hits[:_PASSAGES_CITED]
    cited = tuple(shelf.source_of(h.document, h.chunk.key).whole_chunk(h.chunk.key) for h in best)
    if is_open:
        why = "This is not a yes-or-no question, so nothing was decided."
        return Undecided("open", f"{why} These passages speak to it.", cited)
    for stored in best[0].document.modules_by_chunk[best[0].chunk.key]:
        if stored.problem and not stored.is_stand_in:
            why = f"Nothing was decided, since the passage was not compiled: {stored.problem}"
            return Undecided("open", why, cited)
    return Undecided(
        "irrelevant", "No rule answers this question. These passages come closest.", cited
    )
