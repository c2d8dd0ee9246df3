"""A chunk that the model could not compile, kept as questions in the source's own words."""

from collections.abc import Iterable, Sequence

from nesy_rag.core.modules import Module
from nesy_rag.documents.blocks import plain_text
from nesy_rag.prolog import terms
from nesy_rag.synthesis.compiler import Assignment
from nesy_rag.synthesis.llm.requests import wording


def quoted_body(assignment: Assignment, outcomes: Iterable[str]) -> str:
    """The passage is asked whole, since nothing is known of how its sentences join.

    It stands as an outcome of its own, and as a possible bar to each of `outcomes`: a condition
    that was dropped would be a false "yes".
    """
    words = wording()["quoted"]
    passage = " ".join(plain_text(assignment.text).split())
    cites = terms.cite(assignment.text.strip())

    def fact(name: str, question: str, term: str = "") -> str:
        asked = terms.string(words[question].format(passage=passage, term=term))
        return f"{cites}\n:- dynamic_fact({name}, bool, {asked}).\n:- verbatim({name})."

    def claim(name: str, role: str, outcome: str, condition: str) -> str:
        return (
            f":- claim({terms.atom(name)}, {role}, {terms.string(outcome)}).\n"
            f"{cites}\n{terms.atom(name)} :- {condition}(true)."
        )

    own = ": ".join(assignment.headings[-2:]) or passage[:80]
    parts = [fact("passage_allows", "allows"), claim("as_quoted", "grants", own, "passage_allows")]
    if barred := sorted(set(outcomes)):
        parts.append(fact("passage_rules_out", "rules_out"))
    for number, outcome in enumerate(barred, start=1):
        parts.append(claim(f"ruled_out_{number}", "excludes", outcome, "passage_rules_out"))
    for number, term in enumerate(assignment.defines, start=1):
        parts.append(fact(f"term_applies_{number}", "defines", term.words))
        parts.append(claim(term.claim, "defines", term.words, f"term_applies_{number}"))
    return "\n\n".join(parts)


def outcomes_at_stake(
    failed: Assignment, modules: Sequence[Module], document: Sequence[Assignment]
) -> list[str]:
    """Those of the smallest section around the chunk that has any."""
    headings = {assignment.module: assignment.headings for assignment in document}
    for depth in range(len(failed.headings), -1, -1):
        outcomes = [
            claim.outcome
            for module in modules
            if headings.get(module.name, ())[:depth] == failed.headings[:depth]
            for claim in module.claims
            if claim.role != "defines"
        ]
        if outcomes:
            return outcomes
    return []
