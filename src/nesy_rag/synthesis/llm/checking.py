"""What the model wrote → a checked module, or the faults to send back."""

import re
from collections.abc import Iterator

from nesy_rag.core.errors import EngineError, LimitError, ModuleError
from nesy_rag.core.modules import Module
from nesy_rag.prolog import terms
from nesy_rag.prolog.checker import check
from nesy_rag.prolog.engine import Prolog
from nesy_rag.synthesis.compiler import Assignment

_MOST_FAULTS = 12
# Models add a code fence or a header from habit. Ours is the only header that counts.
_WRAPPING = re.compile(
    r"^(?:```\w*|:- *(?:module\(\w+, *\[\]\)|use_module\(library\(nesy\)\))\.) *$\n?", re.MULTILINE
)


def checked(prolog: Prolog, assignment: Assignment, body: str) -> Module:
    """The module with this body, or ModuleError."""
    return check(
        prolog, _text(assignment, body), file=f"{assignment.module}.pl", chunks=[assignment.text]
    )


def judged(prolog: Prolog, assignment: Assignment, written: str) -> Module | list[str]:
    """The module, or its faults. These quote the line, as the model cannot count on our header."""
    body = _WRAPPING.sub("", written)
    try:
        module = checked(prolog, assignment, body)
    except (EngineError, LimitError) as error:
        return [str(error)]
    except ModuleError as error:
        lines = dict(enumerate(_text(assignment, body).split("\n"), start=1))
        return [
            f"{fault.message} (at: {lines.get(fault.line, '').strip()[:120]})"
            for fault in error.diagnostics
            if fault.severity == "error"
        ][:_MOST_FAULTS]
    return list(_misfits(module, assignment)) or module


def _text(assignment: Assignment, body: str) -> str:
    header = (
        f":- module({terms.atom(assignment.module)}, []).\n"
        ":- use_module(library(nesy)).\n"
        f":- source({terms.string(assignment.source)}).\n"
    )
    return f"{header}\n{body.strip()}\n" if body.strip() else header


def _misfits(module: Module, assignment: Assignment) -> Iterator[str]:
    """How a module that is sound in itself fails its place in the document."""
    defined = {claim.name for claim in module.claims if claim.role == "defines"}
    for wanted in assignment.defines:
        if wanted.claim not in defined:
            yield f"the claim {wanted.claim}, with the role defines, is missing"
    offered = {f"{used.module}:{used.claim}" for used in assignment.uses}
    for used in module.uses:
        if used not in offered:
            yield f"{used} was not offered, so it cannot be called"
    if module.facts and not module.claims:
        yield "facts are declared, but no claim uses them"
