"""The texts by which chunks and claims are found."""

from typing import Literal, TypeAlias

from nesy_rag.core.modules import Claim
from nesy_rag.documents.blocks import plain_text
from nesy_rag.documents.model import Chunk

ClaimForm: TypeAlias = Literal["prose", "prolog", "both"]


def chunk_text(chunk: Chunk) -> str:
    """The chunk's words under its headings: a section called "Eligibility" rarely says for what."""
    body = plain_text(chunk.text)
    above = [heading for heading in chunk.headings if not body.startswith(heading)]
    return "\n".join([*above, body])


def claim_text(claim: Claim, chunk: Chunk, form: ClaimForm) -> str:
    prose = " ".join([f"{claim.outcome}.", *(f"{heading}." for heading in chunk.headings[-1:])])
    return {"prose": prose, "prolog": claim.prolog, "both": f"{prose}\n{claim.prolog}"}[form]
