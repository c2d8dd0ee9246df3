"""The steps of a proof that its verdict rests on."""

from collections.abc import Iterator

from nesy_rag.core.results import Citation, ProofStep


def reasons_of(step: ProofStep) -> list[ProofStep]:
    """The innermost deciding steps, each once, in the order of the text."""
    return list({one.text: one for one in _deciding(step) if not _deciding_parts(one)}.values())


def decisive_citations(step: ProofStep) -> tuple[Citation, ...]:
    """The words behind the verdict: the deciding rules and their conditions, then the outcome."""
    _, *inside = _deciding(step)
    citations = (one.citation for one in (*inside, step) if one.citation)
    return tuple({(one.document, one.start, one.end): one for one in citations}.values())


def _deciding(step: ProofStep) -> Iterator[ProofStep]:
    yield step
    for part in _deciding_parts(step):
        yield from _deciding(part)


def _deciding_parts(step: ProofStep) -> list[ProofStep]:
    alike = [part for part in step.steps if part.status == step.status and part.needed]
    # With no part like the whole, they decide together: documents that conflict, or tests on one
    # unknown number that leave no value out.
    return alike or list(step.steps)
