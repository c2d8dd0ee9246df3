"""Editing a module in the person's own editor, with its passage at hand."""

import os
import shlex
import subprocess
from pathlib import Path
from tempfile import mkdtemp

import typer

from nesy_rag.cli.output import complain, warn
from nesy_rag.core.errors import DocumentError, ModuleError
from nesy_rag.knowledge_base import KnowledgeBase

_ASIDE = "%|"
_HELP = """\
Lines that start like this one are not saved. A rule looks like this:

    % cites: "words of the passage"
    :- dynamic_fact(age, age, "How old are you?").

    :- claim(can_join, grants, "You can join").
    % cites: "words of the passage"
    can_join :- age(Age), Age >= 18.

A claim grants its outcome (it is enough), requires (it is necessary) or excludes.
Claims on one outcome must word it alike. The passage:
"""


def edit_in_editor(module: str, base: KnowledgeBase) -> None:
    text = base.module_text(module)
    file = Path(mkdtemp(), f"{module}.pl")
    # The help comes last, so that errors name the same lines with it as without.
    aside = "\n".join([_HELP, *(passage.quote for passage in base.rules(module)[0].passages)])
    lines = (f"{_ASIDE} {line}".rstrip() for line in aside.splitlines())
    file.write_text("\n".join([text, *lines, ""]), encoding="utf-8")
    while True:
        try:
            _open_in_editor(file)
            report = base.edit(module, _without_help(file))
            break
        except (DocumentError, ModuleError) as error:
            complain(str(error))
            if not (os.isatty(0) and typer.confirm("Edit it again?", default=True)):
                raise DocumentError(f"nothing was changed; your edit is in {file}") from None
    file.unlink()
    for warning in report.warnings:
        warn(warning)


def _open_in_editor(file: Path) -> None:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
    try:
        subprocess.run([*shlex.split(editor), str(file)], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        raise DocumentError(f"the editor failed ({error}); set EDITOR to another") from error


def _without_help(file: Path) -> str:
    try:
        lines = file.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise DocumentError(f"cannot read {file} as UTF-8 text: {error}") from error
    return "\n".join("" if line.startswith(_ASIDE) else line for line in lines).rstrip() + "\n"
