"""Results go to standard output; progress, warnings and errors to standard error."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from pydantic import BaseModel
from rich.console import Console, RenderableType
from rich.text import Text

from nesy_rag.explain.terminal import safe

Item = TypeVar("Item", bound=BaseModel)
_WIDEST = 110


def console() -> Console:
    shown = Console(highlight=False, markup=False, emoji=False)
    shown.width = min(shown.width, _WIDEST)
    return shown


def say(text: str) -> None:
    print(safe(text))


def write_exactly(text: str) -> None:
    """In UTF-8 and with its own line ends, whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace"))
    sys.stdout.buffer.flush()


def write_json(data: object, *, indent: int | None = None) -> None:
    # Escaping is left on for a terminal, where some characters outside ASCII are commands.
    write_exactly(json.dumps(data, indent=indent, ensure_ascii=sys.stdout.isatty()) + "\n")


def present(
    items: Sequence[Item], view: Callable[[Item], RenderableType], if_none: str, as_json: bool
) -> None:
    if as_json:
        write_json([item.model_dump(mode="json") for item in items], indent=2)
    elif not items:
        say(if_none)
    else:
        for item in items:
            console().print(view(item), "")


def note(text: str) -> None:
    _to_stderr("", "dim", text)


def warn(text: str) -> None:
    _to_stderr("warning: ", "yellow", text)


def complain(text: str) -> None:
    _to_stderr("error: ", "bold red", text)


def _to_stderr(label: str, style: str, text: str) -> None:
    label = "" if label and f": {label}" in text else label
    Console(stderr=True).print(Text.assemble((label, style), safe(text)), soft_wrap=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress_bar(*, hidden: bool = False) -> Iterator[Callable[[str, float, int | None], None]]:
    """Yields `show(what, done, total)`. It draws only on a terminal."""
    if hidden or not sys.stderr.isatty():
        yield lambda _what, _done, _total: None
        return
    from rich import progress

    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    errors = Console(stderr=True)
    with progress.Progress(*columns, console=errors, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield lambda what, done, total: bar.update(
            task, description=safe(what), completed=done, total=total
        )
