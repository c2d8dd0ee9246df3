"""Whether a draft is still what its compiler would write."""

from dataclasses import astuple

from nesy_rag.core.digest import digest
from nesy_rag.store.records import BUILT_IN, StoredModule
from nesy_rag.synthesis.compiler import Assignment

# Raise this in a release whose built-in compiler reads some text differently.
_BUILT_IN_EDITION = "2:"


def fingerprint_of(assignment: Assignment, author: str) -> str:
    *request, _is_retrieved = astuple(assignment)
    return _BUILT_IN_EDITION * (author == BUILT_IN) + digest(tuple(request))


def is_of_an_earlier_release(draft: StoredModule) -> bool:
    return draft.is_built_in and not draft.fingerprint.startswith(_BUILT_IN_EDITION)


def is_fresh(draft: StoredModule, assignment: Assignment, *, is_same_text: bool) -> bool:
    """A release may link a document's chunks anew, which is no reason to pay for a model again."""
    if draft.fingerprint == fingerprint_of(assignment, draft.author):
        return True
    offered = {f"{used.module}:{used.claim}" for used in assignment.uses}
    has_what_is_called = {each.claim for each in assignment.defines} <= {
        claim.name for claim in draft.module.claims
    }
    still_links = offered.issuperset(draft.module.uses) and has_what_is_called
    return is_same_text and not draft.is_built_in and still_links
