"""Keeping a conversation as a decision record or as a test case, and `verify`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nesy_rag.core.errors import DocumentError

if TYPE_CHECKING:
    from nesy_rag.asking.result import Result
    from nesy_rag.review.record import Record


def save_record(record: "Record", file: Path) -> None:
    is_page = file.suffix.lower() in (".html", ".htm")
    _write(file, "w", record.to_html() if is_page else record.to_json())


def save_case(result: "Result", file: Path) -> None:
    ends_mid_line = file.is_file() and file.read_bytes()[-1:] not in (b"", b"\n")
    line = json.dumps(result.as_case(), ensure_ascii=False)
    _write(file, "a", f"\n{line}\n" if ends_mid_line else f"{line}\n")


def _write(file: Path, mode: str, text: str) -> None:
    try:
        with file.open(mode, encoding="utf-8") as stream:
            stream.write(text)
    except OSError as error:
        raise DocumentError(f"cannot write {file}: {error.strerror}") from error


def verify(file: Annotated[Path, typer.Argument(metavar="FILE", readable=False)]) -> None:
    """Run a decision record again, with no model and no store."""
    from nesy_rag.cli.output import complain, say
    from nesy_rag.review.verifying import verify

    verification = verify(file)
    if verification.holds:
        say(f"verified: the same verdict follows ({verification.verdict})")
    for note in verification.notes:
        say(note)
    for problem in verification.problems:
        complain(f"{file} does not verify: {problem}")
    raise typer.Exit(0 if verification.holds else 1)
