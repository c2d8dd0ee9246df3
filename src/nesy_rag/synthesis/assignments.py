"""What each chunk's module must know of the rest of its document."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from nesy_rag.documents.model import Chunk
from nesy_rag.synthesis.compiler import Assignment
from nesy_rag.synthesis.english.chunks.headings import names_topic
from nesy_rag.synthesis.english.chunks.passage import blocks_in
from nesy_rag.synthesis.english.logic import ALWAYS
from nesy_rag.synthesis.english.sentences.outcomes import is_offer
from nesy_rag.synthesis.english.understanding import understand
from nesy_rag.synthesis.glossary import cross_references


def assign(source: str, chunks: Sequence[Chunk], names: Sequence[str]) -> tuple[Assignment, ...]:
    """`names` holds the module name of each chunk."""
    linked = cross_references(chunks, names)
    assignments = [
        Assignment(name, source, chunk.text, chunk.headings, uses, defines)
        for chunk, name, (uses, defines) in zip(chunks, names, linked, strict=True)
    ]
    for group in _by_topic(chunks):
        stated = ((index, _conditioned_outcome(assignments[index])) for index in group)
        owner, outcome = next(((index, text) for index, text in stated if text), (None, ""))
        for index in group:
            if index != owner:
                assignments[index] = replace(assignments[index], outcome=outcome)
    return tuple(assignments)


def _by_topic(chunks: Sequence[Chunk]) -> Iterator[list[int]]:
    """The first chunk of a section, with those of its subsections such as "Exclusions"."""
    groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for index, chunk in enumerate(chunks):
        topic = chunk.headings
        while topic and not names_topic(topic[-1]):
            topic = topic[:-1]
        if chunk.headings != topic or (topic and topic not in groups):
            groups[topic].append(index)
    return (group for group in groups.values() if len(group) > 1)


def _conditioned_outcome(assignment: Assignment) -> str:
    """The first thing that the chunk says how to get, unless it speaks of one case only."""
    found = understand(assignment, blocks_in(assignment.text))
    gains = (
        each.outcome
        for each in found.statements
        if each.role in ("grants", "requires") and not each.duty and each.condition != ALWAYS
        if not each.incidental and (each.outcome.startswith("You") or is_offer(each.outcome))
    )
    return next(gains, "") if not found.is_special_case else ""
