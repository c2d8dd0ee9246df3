"""Applying a person's edits to one document."""

from collections.abc import Iterator, Sequence

from nesy_rag.authoring.compilers import compiling_with
from nesy_rag.authoring.links import broken_links, split_outcomes
from nesy_rag.authoring.own_modules import Offered, accepted, with_modules
from nesy_rag.authoring.report import AddReport
from nesy_rag.authoring.revising import Compiling, revised
from nesy_rag.authoring.updating import update
from nesy_rag.core.diagnostics import Diagnostic
from nesy_rag.core.errors import ModuleError
from nesy_rag.prolog.checker import header
from nesy_rag.resources import Resources
from nesy_rag.store.records import StoredDocument, StoredModule
from nesy_rag.store.store import Store


def edit_module(module: str, text: str, document: str, resources: Resources) -> AddReport:
    file = f"{module}.pl"
    name, _ = header(resources.prolog, text, file=file)
    offered = Offered(file, text, name, document, is_file=False)
    if offered.name != module:
        raise offered.refusal("module(", f"the module must keep its name, {module}")
    report = AddReport()
    apply_edits(document, [offered], compiling_with(resources), resources, report)
    return report


def apply_edits(
    name: str,
    edits: Sequence[Offered],
    compiling: Compiling,
    resources: Resources,
    report: AddReport,
) -> None:
    """All or none: half of a change that moves a condition between modules would drop it."""
    taken: dict[Offered, StoredModule] = {}
    notes: list[str] = []

    def edit(document: StoredDocument) -> StoredDocument:
        nonlocal taken, notes
        taken, notes = _sorted_out(edits, document, resources)
        if not taken:
            return document
        edited = with_modules(document, list(taken.values()))
        _refuse_broken_links(list(taken), document, edited, resources.store)
        notes += [*_new_warnings(list(taken.values()), document), *split_outcomes(document, edited)]
        return revised(edited, document.document, compiling, resources)[0]

    update(resources.store, name, edit)
    report.edits += [offered.name for offered in taken]
    report.warnings += notes


def _new_warnings(edited: Sequence[StoredModule], before: StoredDocument) -> Iterator[str]:
    for stored in edited:
        earlier = before.module_by_name.get(stored.module.name)
        known = {each.message for each in earlier.module.warnings} if earlier else set()
        yield from (str(each) for each in stored.module.warnings if each.message not in known)


def _sorted_out(
    edits: Sequence[Offered], document: StoredDocument, resources: Resources
) -> tuple[dict[Offered, StoredModule], list[str]]:
    taken: dict[Offered, StoredModule] = {}
    notes: list[str] = []
    refusals: list[Diagnostic] = []
    for offered in edits:
        try:
            outcome = accepted(offered, document, resources)
            if isinstance(outcome, str):
                notes.append(outcome)
            elif outcome:
                _refuse_twin(offered, list(taken))
                taken[offered] = outcome
        except ModuleError as error:
            refusals += error.diagnostics
    if refusals:
        raise ModuleError(refusals)
    return taken, notes


def _refuse_twin(offered: Offered, others: Sequence[Offered]) -> None:
    for other in others:
        if other.name == offered.name:
            raise offered.refusal("module(", f"{other.file} is also the module {offered.name}")


def _refuse_broken_links(
    edits: Sequence[Offered], before: StoredDocument, after: StoredDocument, store: Store
) -> None:
    by_name = {offered.name: offered for offered in edits}
    already = set(broken_links(before, store))
    for caller, claim in broken_links(after, store):
        if caller in by_name:
            raise by_name[caller].refusal(claim, f"no module has the claim {claim}")
        if (caller, claim) not in already:
            offered = by_name.get(claim.partition(":")[0], edits[0])
            raise offered.refusal("module(", f"this removes {claim}, which {caller} calls")
