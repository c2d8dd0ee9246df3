"""What changed between two versions of a document, in terms of people."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Literal

from nesy_rag.asking.planning import Goal
from nesy_rag.authoring.compilers import compiling_with
from nesy_rag.authoring.finding import name_of
from nesy_rag.authoring.revising import revised, unsaved
from nesy_rag.authoring.updating import stored_document
from nesy_rag.core.errors import DocumentError
from nesy_rag.core.results import Frozen
from nesy_rag.documents.reading import read_document
from nesy_rag.explain.persons import difference_text
from nesy_rag.reasoning.differences import differences
from nesy_rag.resources import Resources
from nesy_rag.retrieval.outcomes import Outcome, outcomes_of
from nesy_rag.review.symbolic import inquiry_of
from nesy_rag.store.records import StoredDocument


class ChangedOutcome(Frozen):
    outcome: str
    change: Literal["changed", "added", "removed"]
    people: tuple[str, ...] = ()
    """ "Someone with 6 to 11 months of service: was no, now yes"."""


class Comparison(Frozen):
    old: str
    new: str
    outcomes: tuple[ChangedOutcome, ...]


def compare(old: str, new: str | None, today: date, resources: Resources) -> Comparison:
    """Each is a stored document or else a file. Nothing is saved.

    Alone, `old` is compared with its file if that has changed, and else with its former self.
    """
    if new is not None:
        before = _version(old, None, resources)
        return _comparison(old, before, new, _version(new, before, resources), today, resources)
    stored = stored_document(resources.store, old)
    if stored.location and Path(stored.location).exists():
        now = _compiled(Path(stored.location), stored, resources)
        if now.document != stored.document:
            return _comparison(f"{old} as stored", stored, "its file", now, today, resources)
    if (earlier := resources.store.superseded(stored.name)) is None:
        raise DocumentError(f"{old} has had only one version; name a second to compare it with")
    return _comparison(f"{old} before its last change", earlier, "now", stored, today, resources)


def _version(name: str, earlier: StoredDocument | None, resources: Resources) -> StoredDocument:
    stored = resources.store.load(name_of(name))
    return stored or _compiled(Path(name), earlier or unsaved(name_of(name)), resources)


def _compiled(file: Path, earlier: StoredDocument, resources: Resources) -> StoredDocument:
    """As `add` would make it, with the edits that still apply."""
    document = replace(read_document(file, str(file)), name=earlier.name)
    return revised(earlier, document, compiling_with(resources), resources)[0]


def _comparison(
    old_label: str,
    old: StoredDocument,
    new_label: str,
    new: StoredDocument,
    today: date,
    resources: Resources,
) -> Comparison:
    return Comparison(
        old=old_label, new=new_label, outcomes=tuple(_changed(old, new, today, resources))
    )


def _changed(
    old: StoredDocument, new: StoredDocument, today: date, resources: Resources
) -> Iterator[ChangedOutcome]:
    earlier = list(outcomes_of(old))
    for outcome in outcomes_of(new):
        same = [each for each in earlier if each.gist.key == outcome.gist.key]
        same = [each for each in same if each.text == outcome.text] or same
        if not same:
            yield ChangedOutcome(outcome=outcome.text, change="added")
            continue
        earlier.remove(same[0])
        if people := tuple(_people(same[0], outcome, today, resources)):
            yield ChangedOutcome(outcome=outcome.text, change="changed", people=people)
    yield from (ChangedOutcome(outcome=each.text, change="removed") for each in earlier)


def _people(old: Outcome, new: Outcome, today: date, resources: Resources) -> Iterator[str]:
    before, after = (inquiry_of([Goal.of(each)], today, resources) for each in (old, new))
    found = differences(before.proofs({})[0], before.facts, after.proofs({})[0], after.facts)
    yield from (difference_text(each, found.facts) for each in found.each)
    if not found.is_complete:
        yield "And others, too many to list."
