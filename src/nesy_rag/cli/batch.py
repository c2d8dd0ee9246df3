"""`batch`: one case a line in, one result a line out."""

import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, BinaryIO, NoReturn

import typer

from nesy_rag.cli import options
from nesy_rag.cli.options import DEFAULT_KB, opened, start_prolog
from nesy_rag.core import limits
from nesy_rag.core.errors import CaseError, DocumentError, NesyError

if TYPE_CHECKING:
    from nesy_rag.knowledge_base import KnowledgeBase


def batch(
    cases: Annotated[str, typer.Argument(metavar="CASES.jsonl", help="- reads standard input.")],
    kb: options.Kb = DEFAULT_KB,
    k: options.TopK = None,
    approved_only: options.ApprovedOnly = False,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
) -> None:
    """Decide each case of a JSON Lines file, and print one result a line."""
    start_prolog()
    from nesy_rag.cli.output import complain, progress_bar, write_json

    failures = 0
    with (
        opened(kb, config, model, base_url, k=k, approved_only=approved_only) as base,
        progress_bar(hidden=sys.stdout.isatty()) as progress,
    ):
        for number, line in numbered_lines(cases):
            result = _result_of(line, base)
            write_json(result)
            if "error" in result:
                failures += 1
                complain(f"line {number}: {result['error']}")
            progress("cases", number, None)
    raise typer.Exit(1 if failures else 0)


def numbered_lines(file: str) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, each as soon as it arrives."""
    try:
        stream = sys.stdin.buffer if file == "-" else open(file, "rb")  # noqa: PTH123, SIM115
    except OSError as error:
        raise DocumentError(f"{file}: {error.strerror}") from error
    with stream:
        lines = iter(lambda: _bounded_line(stream), b"")
        yield from ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def _bounded_line(stream: BinaryIO) -> bytes:
    """Of a line past the limit, only enough is kept to refuse it."""
    line = rest = stream.readline(limits.REQUEST_BYTES + 1)
    while len(rest) > limits.REQUEST_BYTES and not rest.endswith(b"\n"):
        rest = stream.readline(limits.REQUEST_BYTES + 1)
    return line


def case_in(line: bytes) -> dict[str, object]:
    if len(line) > limits.REQUEST_BYTES:
        raise CaseError(f"the case is longer than the limit of {limits.REQUEST_BYTES:,} bytes")
    try:
        case = json.loads(line.decode("utf-8-sig"), parse_constant=_not_json)
    except (ValueError, RecursionError) as error:
        raise CaseError(f"not a line of JSON in UTF-8: {error}") from None
    if not isinstance(case, dict):
        raise CaseError("a case must be a JSON object")
    return case


def _not_json(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a JSON value")


def _result_of(line: bytes, base: "KnowledgeBase") -> dict[str, object]:
    case: dict[str, object] = {}
    try:
        case = case_in(line)
        return base.answer(case).model_dump(mode="json")
    except NesyError as error:
        return {"id": case.get("id"), "error": str(error)}
