"""Relevance and the query, in one call to a language model.

The model picks among numbered outcomes and writes no Prolog. The query is then composed by role,
so it is always valid, and cannot leave out a requirement or an exclusion.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from nesy_rag.core.modules import Claim
from nesy_rag.documents.blocks import plain_text
from nesy_rag.models.chat import Chat, Choice, Message, Prompt, Reply, fenced, instructions
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.claims import RankedClaim
from nesy_rag.retrieval.compose import Composed
from nesy_rag.retrieval.groups import is_bare
from nesy_rag.retrieval.outcomes import Outcome, outcomes_of
from nesy_rag.retrieval.search import Hit

_MOST_PASSAGES = 10
_PASSAGE_CHARACTERS = 1_200
_CLAIMS_SHOWN = 6
_QUOTE_CHARACTERS = 120
_EXCHANGES_SHOWN = 20
# A schema's list of choices cannot be empty.
_NONE = "none"


class Judgement(Reply):
    passages: list[Choice]
    form: Literal["yes_no", "open"]
    outcomes: list[Choice]
    negative: bool


@dataclass(frozen=True, slots=True)
class Judged:
    relevant: tuple[Hit, ...] = ()
    """Best first. Empty where no passage speaks to the question."""
    is_open: bool = False
    composed: Composed | None = None
    """None where nothing is relevant, the question is open, or no claim fits."""


def judge(chat: Chat, asked: Asked, hits: Sequence[Hit], ranked: Sequence[RankedClaim]) -> Judged:
    """`ranked` is the top k claims of `hits`. Only their outcomes are offered."""
    if not hits:
        return Judged()
    passages = {f"P{n}": hit for n, hit in enumerate(_passages(hits, ranked), start=1)}
    outcomes = {f"O{n}": outcome for n, outcome in enumerate(_outcomes(ranked), start=1)}
    parts = [
        *(fenced("passage", _passage_text(label, hit)) for label, hit in passages.items()),
        *(fenced("outcome", _outcome_text(label, each)) for label, each in outcomes.items()),
        *_person(asked),
    ]
    reply = chat.ask(
        Prompt(
            instructions(__package__, "query"),
            (Message("user", "\n\n".join(parts)),),
            Judgement,
            choices={"passages": list(passages), "outcomes": list(outcomes) or [_NONE]},
        )
    )
    relevant = tuple(passages[label] for label in dict.fromkeys(reply.passages))
    chosen = [outcomes[label] for label in dict.fromkeys(reply.outcomes) if label != _NONE]
    if not relevant or reply.form == "open" or not chosen:
        return Judged(relevant, is_open=reply.form == "open")
    return Judged(relevant, composed=Composed(_one_a_document(chosen), reply.negative))


def _passages(hits: Sequence[Hit], ranked: Sequence[RankedClaim]) -> list[Hit]:
    """The best hits, and any other that an offered claim stands in."""
    return list(
        {hit.chunk: hit for hit in (*hits[:_MOST_PASSAGES], *(r.hit for r in ranked))}.values()
    )


def _outcomes(ranked: Sequence[RankedClaim]) -> list[Outcome]:
    offered = (
        outcome
        for each in ranked
        for outcome in outcomes_of(each.hit.document)
        if each.claim in outcome.own
    )
    return list({(each.document.name, each.own): each for each in offered}.values())


def _one_a_document(chosen: Iterable[Outcome]) -> tuple[Outcome, ...]:
    """Where a document words one outcome in two ways, the claims of both bear on it."""
    joined: dict[str, Outcome] = {}
    for outcome in chosen:
        first = joined.setdefault(outcome.document.name, outcome)
        if first is not outcome:
            joined[outcome.document.name] = replace(first, claims=_claims_of_both(first, outcome))
    return tuple(joined.values())


def _claims_of_both(one: Outcome, other: Outcome) -> tuple[Claim, ...]:
    """A grant with no condition gives way to one that has some, as it would void them."""
    claims = tuple(dict.fromkeys(one.claims + other.claims))
    if any(claim.role == "grants" and not is_bare(claim) for claim in claims):
        return tuple(c for c in claims if not (c.role == "grants" and is_bare(c)))
    return claims


def _passage_text(label: str, hit: Hit) -> str:
    place = " > ".join((hit.document.name, *hit.chunk.chunk.headings))
    return f"{label} ({place})\n{_clipped(plain_text(hit.chunk.chunk.text), _PASSAGE_CHARACTERS)}"


def _outcome_text(label: str, outcome: Outcome) -> str:
    def line(claim: Claim) -> str:
        words = " … ".join(quote.text for quote in claim.quotes)
        return f"- {claim.role}: {_clipped(words, _QUOTE_CHARACTERS)}"

    lines = [line(claim) for claim in outcome.claims[:_CLAIMS_SHOWN]]
    return "\n".join((f"{label} ({outcome.document.name}): {outcome.text}", *lines))


def _person(asked: Asked) -> list[str]:
    # Sorted, since the order of the exchanges must not matter.
    earlier = sorted({question for question, _ in asked.history})[:_EXCHANGES_SHOWN]
    parts = {"story": asked.story, "asked-earlier": "\n".join(earlier), "question": asked.question}
    return [fenced(label, text) for label, text in parts.items() if text]


def _clipped(text: str, characters: int) -> str:
    return text if len(text) <= characters else f"{text[:characters]}…"
