"""Each module beside its passage, with its rules read back in plain English."""

from datetime import date

from nesy_rag.asking.planning import Goal
from nesy_rag.asking.shelf import Source
from nesy_rag.core.errors import NesyError
from nesy_rag.core.results import Citation, Frozen
from nesy_rag.explain.readback import RuleLine, read_back
from nesy_rag.resources import Resources
from nesy_rag.review.coverage import missed_by, warnings_of
from nesy_rag.review.symbolic import inquiry_of
from nesy_rag.store.records import StoredDocument, StoredModule


class RuleSheet(Frozen):
    module: str
    document: str
    headings: tuple[str, ...]
    author: str
    """The compiler or model that wrote it, or "person"."""
    approved_by: str | None
    passages: tuple[Citation, ...]
    rules: tuple[RuleLine, ...]
    missed: tuple[str, ...]
    """Sentences of its passages that look like rules, but that no rule cites."""
    warnings: tuple[str, ...]
    prolog: str


def sheet_of(stored: StoredModule, document: StoredDocument, resources: Resources) -> RuleSheet:
    warnings = warnings_of(stored)
    try:
        rules = _read_back(stored, document, resources)
    except NesyError as error:
        rules, warnings = (), (*warnings, f"it cannot run: {error}")
    source = Source(document.name, document)
    return RuleSheet(
        module=stored.module.name,
        document=document.name,
        headings=document.chunk_by_key[stored.chunks[0]].chunk.headings,
        author=stored.author,
        approved_by=stored.approved_by,
        passages=tuple(map(source.whole_chunk, stored.chunks)),
        rules=rules,
        missed=missed_by(stored, document),
        warnings=warnings,
        prolog=stored.module.text,
    )


def _read_back(
    stored: StoredModule, document: StoredDocument, resources: Resources
) -> tuple[RuleLine, ...]:
    claims = tuple(claim.id for claim in stored.module.claims)
    if not claims:
        return ()
    inquiry = inquiry_of([Goal(", ".join(claims), claims, document)], date.today(), resources)
    return read_back(inquiry.proofs({})[0], inquiry.facts, inquiry.cite)
