"""The steps of a proof that its verdict rests on."""

from collections.abc import Iterator

from nesy_rag.core.results import Citation, ProofStep, Status


def reasons_of(proof: ProofStep) -> list[ProofStep]:
    """The innermost deciding steps, in the order of the text.

    An open step is among those of a yes or a no where it decides together with others, as two
    tests on an unknown age do if they leave no age out.
    """
    return [step for step in _deciding(proof, proof.status) if not step.steps]


def decisive_citations(proof: ProofStep) -> tuple[Citation, ...]:
    """The words behind the verdict: the deciding rules and their conditions, then the outcome."""
    _, *inside = _deciding(proof, proof.status)
    citations = (step.citation for step in (*inside, proof) if step.citation)
    return tuple({(one.document, one.start, one.end): one for one in citations}.values())


def _deciding(step: ProofStep, status: Status) -> Iterator[ProofStep]:
    yield step
    alike = [part for part in step.steps if part.status == status and part.needed]
    unsettled = [part for part in step.steps if part.status == "open" and part.needed]
    for part in alike + unsettled if step.status != status else alike or unsettled:
        yield from _deciding(part, status)
    if not alike and not unsettled:
        # Documents that conflict: each has a verdict of its own.
        for part in step.steps:
            yield from _deciding(part, part.status)
