"""What the model is shown of the rest of a document, so that its modules fit together."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nesy_rag.core.modules import Module
from nesy_rag.language.terms import terms_of
from nesy_rag.prolog import terms
from nesy_rag.synthesis.compiler import Assignment

_OUTLINE_CHARACTERS = 1_000
_DECLARED_CHARACTERS = 1_500


@dataclass(frozen=True, slots=True)
class Hints:
    outline: str = ""
    context: str = ""
    declared: str = ""


def hints_for(
    place: int, document: Sequence[Assignment], modules: Sequence[Module], context_characters: int
) -> Hints:
    """For the assignment at `place`, given the document's modules so far."""
    # The opening names the subject; after it, the nearer a chunk the more it shares.
    others = sorted(
        (other for other in range(len(document)) if other != place),
        key=lambda other: other and abs(other - place),
    )

    def within(characters: int, parts: dict[int, str]) -> list[str]:
        kept = set(_fitting(characters, dict.fromkeys(parts.values())))
        return list(dict.fromkeys(parts[other] for other in sorted(parts) if parts[other] in kept))

    sections = {o: " > ".join(document[o].headings[-2:]) for o in others if document[o].headings}
    texts = {other: document[other].text.strip() for other in others}
    return Hints(
        outline="\n".join(within(_OUTLINE_CHARACTERS, sections)),
        context="\n\n".join(within(context_characters, texts)),
        declared=_declared(document[place], modules),
    )


def _declared(assignment: Assignment, modules: Sequence[Module]) -> str:
    words = set(terms_of("\n".join((*assignment.headings, assignment.text))))

    def likeliest(lines: dict[str, str]) -> list[str]:
        ranked = sorted(lines, key=lambda text: -len(words.intersection(terms_of(text))))
        return _fitting(_DECLARED_CHARACTERS, (lines[text] for text in ranked))

    outcomes = {
        claim.outcome: f"outcome {json.dumps(claim.outcome, ensure_ascii=False)}"
        for module in modules
        for claim in module.claims
        if claim.role != "defines"
    }
    facts = {
        fact.question: (
            f"dynamic_fact({terms.atom(fact.name)}, {terms.fact_type(fact.type)}, "
            f"{terms.string(fact.question)})"
        )
        for module in modules
        for fact in module.facts
        if not fact.verbatim
    }
    return "\n".join(likeliest(outcomes) + likeliest(facts))


def _fitting(characters: int, parts: Iterable[str]) -> list[str]:
    kept = []
    for part in parts:
        if len(part) <= characters:
            kept.append(part)
            characters -= len(part)
    return kept
