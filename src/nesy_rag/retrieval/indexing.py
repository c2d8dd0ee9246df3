"""The texts and terms by which chunks and claims are found."""

from typing import Literal, TypeAlias

from nesy_rag.core.modules import Claim
from nesy_rag.documents.blocks import plain_text
from nesy_rag.documents.model import Chunk
from nesy_rag.language.terms import terms_of
from nesy_rag.retrieval.names import acronyms_of, file_title

ClaimForm: TypeAlias = Literal["prose", "prolog", "both"]


def chunk_text(chunk: Chunk) -> str:
    """The chunk's words under its headings: a section called "Eligibility" rarely says for what."""
    body = plain_text(chunk.text)
    above = [heading for heading in chunk.headings if not body.startswith(heading)]
    return "\n".join([*above, body])


def chunk_terms(chunk: Chunk, document_name: str) -> tuple[str, ...]:
    """The terms of its text, then the initials of its headings and the words of its file's name."""
    initials = acronyms_of("", chunk.headings)
    return (*terms_of(chunk_text(chunk)), *initials, *terms_of(file_title(document_name)))


def claim_text(claim: Claim, chunk: Chunk, form: ClaimForm) -> str:
    prose = " ".join([f"{claim.outcome}.", *(f"{heading}." for heading in chunk.headings[-1:])])
    return {"prose": prose, "prolog": claim.prolog, "both": f"{prose}\n{claim.prolog}"}[form]
