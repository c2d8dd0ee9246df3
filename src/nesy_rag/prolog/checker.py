"""The one judge of modules, whoever wrote them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

from nesy_rag.core import limits
from nesy_rag.core.diagnostics import Diagnostic
from nesy_rag.core.errors import EngineError, ModuleError
from nesy_rag.core.modules import Claim, DynamicFact, Module, Quote
from nesy_rag.prolog import terms
from nesy_rag.prolog.bounds import out_of_bounds
from nesy_rag.prolog.cites import Cite, read_cites
from nesy_rag.prolog.engine import Prolog
from nesy_rag.prolog.figures import foreign_figures
from nesy_rag.prolog.quotes import closest_words, resolve

# The severity, the span of the module's text to show (often empty), and the message.
_Finding: TypeAlias = tuple[Literal["error", "warning"], int, int, str]
_SHOWN_CHARACTERS = 80


def check(prolog: Prolog, text: str, *, file: str, chunks: Sequence[str]) -> Module:
    """Accept a module that cites these chunks, or raise `ModuleError` with all that is wrong."""
    findings, head, outline, declarations, clauses, uses = _report(prolog, "check", text, file)
    _, name, _, source = head
    cites, faults = read_cites(text, outline)
    found = resolve(cites, chunks)
    faults += _false_quotes(cites, found, chunks)
    faults += _reserved_names(head, declarations, clauses, uses)
    findings += [("error", offset, offset, message) for offset, message in faults]
    _refuse_errors(findings, text, file)

    quotes = tuple(quote for quote in found if quote)
    quotes_at: dict[int, tuple[Quote, ...]] = defaultdict(tuple)
    for cite, quote in zip(cites, quotes, strict=True):
        quotes_at[cite.supports] += (quote,)
    findings += _foreign_figures(clauses, [chunks[index] for index in {q.chunk for q in quotes}])
    ends = {start: end for _, start, end, _ in outline}
    return Module(
        name=name,
        source=source,
        text=text,
        facts=tuple(_facts(name, declarations, quotes_at)),
        claims=tuple(_claims(name, declarations, clauses, quotes_at, text, ends)),
        quotes=quotes,
        uses=tuple(dict.fromkeys(f"{other}:{claim}" for other, claim, _ in uses if other != name)),
        warnings=_diagnostics(findings, text, file),
    )


def header(prolog: Prolog, text: str, *, file: str) -> tuple[str, str]:
    """The module's name and its source, which says what to check it against."""
    findings, (_, name, _, source) = _report(prolog, "check_header", text, file)
    _refuse_errors(findings, text, file)
    return name, source


def is_reserved(name: str) -> bool:
    """Whether SWI-Prolog or library(nesy) has a module, a predicate or an operator so named."""
    return name in _reserved()


@cache
def _reserved() -> dict[str, list[str]]:
    """For each name: `module`, `operator`, and the arities at which it is a predicate."""
    lines = (Path(__file__).parent / "reserved.txt").read_text("utf-8").splitlines()
    return {name: uses for name, *uses in map(str.split, lines) if name != "#"}


def _report(prolog: Prolog, goal: str, text: str, file: str) -> Any:
    limits.refuse_above(limits.MODULE_CHARACTERS, len(text), what=file, unit="characters")
    if fault := out_of_bounds(text):
        offset, message = fault
        _refuse_errors([("error", offset, offset, message)], text, file)
    try:
        return prolog.call("checker", f"{goal}({terms.string(text)})")
    except EngineError as error:
        raise EngineError(f"{file} could not be checked: {error}") from error


def _false_quotes(
    cites: list[Cite], found: list[Quote | None], chunks: Sequence[str]
) -> Iterator[tuple[int, str]]:
    false = [cite for cite, quote in zip(cites, found, strict=True) if quote is None]
    for count, cite in enumerate(false):
        closest = closest_words(cite.words, chunks) if count < 20 else None
        advice = f'it has "{closest}"' if closest else "copy its words exactly, from one passage"
        yield cite.offset, f'the quote "{_shown(cite.words)}" is not in the source; {advice}'


def _foreign_figures(clauses: Any, chunks: list[str]) -> Iterator[_Finding]:
    used = [(offset, terms.read_scalar(term)) for *_, offset, own in clauses for term in own]
    foreign = foreign_figures((figure for _, figure in used), "\n\n".join(chunks))
    for offset, figure in used:
        if figure in foreign:
            kind = "date" if isinstance(figure, date) else "number"
            yield (
                "warning",
                offset,
                offset,
                f"the {kind} {terms.value(figure)} is not in the source",
            )


def _reserved_names(
    head: Any, declarations: Any, clauses: Any, uses: Any
) -> Iterator[tuple[int, str]]:
    _, module, start, _ = head
    named = [(module, "module", start)]
    named += [(other, "module", offset) for other, _, offset in uses]
    named += [(name, str(arity), offset) for name, arity, offset, _ in clauses]
    named += [(name, "1", offset) for offset, name, *_ in _declared(declarations, "dynamic_fact")]
    for name, use, offset in named:
        if {use, "operator"} & set(_reserved().get(name, ())):
            what = f"the module name {name}" if use == "module" else f"{name}/{use}"
            yield offset, f"{what} is reserved by SWI-Prolog or library(nesy); use another name"


def _declared(declarations: Any, directive: str) -> list[Any]:
    """The offset and the arguments of each such directive."""
    return [[offset, *term[1:]] for _, offset, term in declarations if term[0] == directive]


def _facts(
    module: str, declarations: Any, quotes_at: dict[int, tuple[Quote, ...]]
) -> Iterator[DynamicFact]:
    verbatim = {name for _, name in _declared(declarations, "verbatim")}
    for offset, name, written, question in _declared(declarations, "dynamic_fact"):
        of = terms.read_fact_type(written)
        yield DynamicFact(module, name, of, question, quotes_at[offset], name in verbatim)


def _claims(
    module: str,
    declarations: Any,
    clauses: Any,
    quotes_at: dict[int, tuple[Quote, ...]],
    text: str,
    ends: dict[int, int],
) -> Iterator[Claim]:
    starts = defaultdict(list)
    for name, arity, offset, _ in clauses:
        starts[name, arity].append(offset)
    for _, name, role, outcome in _declared(declarations, "claim"):
        own = starts[name, 0]
        quotes = tuple(dict.fromkeys(quote for start in own for quote in quotes_at[start]))
        written = "\n".join(f"{text[start : ends[start]]}." for start in own)
        yield Claim(module, name, role, outcome, quotes, written)


def _refuse_errors(findings: list[_Finding], text: str, file: str) -> None:
    if errors := [finding for finding in findings if finding[0] == "error"]:
        raise ModuleError(_diagnostics(errors, text, file))


def _diagnostics(findings: list[_Finding], text: str, file: str) -> tuple[Diagnostic, ...]:
    diagnostics = []
    line, counted = 1, 0
    for severity, start, end, message in sorted(findings, key=lambda finding: finding[1]):
        line, counted = line + text.count("\n", counted, start), start
        about = f"`{_shown(text[start:end])}`: " if end > start else ""
        diagnostics.append(Diagnostic(severity, file, line, about + message))
    return tuple(dict.fromkeys(diagnostics))


def _shown(words: str) -> str:
    line = " ".join(words.split())
    return line if len(line) <= _SHOWN_CHARACTERS else f"{line[:_SHOWN_CHARACTERS]}…"
