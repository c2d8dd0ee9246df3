"""The `rules` commands that change a module or its standing."""

import getpass
from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from nesy_rag.cli.options import DEFAULT_KB, BaseUrl, Config, Kb, Model, opened
from nesy_rag.core.errors import DocumentError, ModuleError

if TYPE_CHECKING:
    from nesy_rag.knowledge_base import KnowledgeBase

ModuleName = Annotated[str, typer.Argument(metavar="MODULE")]
Names = Annotated[list[str], typer.Argument(metavar="DOCUMENT_OR_MODULE...")]
_CHOICES = "(a)pprove, (e)dit, (d)rop its rules, (s)kip or (q)uit"


def edit(module: ModuleName, kb: Kb = DEFAULT_KB) -> None:
    """Open one module in $EDITOR, check it, and read the result back."""
    from nesy_rag.cli.editor import edit_in_editor
    from nesy_rag.cli.output import console
    from nesy_rag.cli.owner_views import sheet_view

    with opened(kb) as base:
        edit_in_editor(module, base)
        console().print(sheet_view(base.rules(module)[0]))


def approve(
    names: Names,
    by: Annotated[str | None, typer.Option(metavar="NAME", help="Who approves (you).")] = None,
    one_by_one: Annotated[
        bool, typer.Option("--one-by-one", "-i", help="Read, correct and approve each draft.")
    ] = False,
    kb: Kb = DEFAULT_KB,
) -> None:
    """Approve modules, or all the rules of a document."""
    from nesy_rag.cli.output import counted, say

    by = by or getpass.getuser()
    with opened(kb) as base:
        if one_by_one:
            approved = list(_approved_one_by_one(names, by, base))
        else:
            approved = base.approve(*names, by=by)
    say(f"approved {counted(len(approved), 'module')} as {by}")


def _approved_one_by_one(names: list[str], by: str, base: "KnowledgeBase") -> Iterator[str]:
    from nesy_rag.cli.output import say

    drafts = [sheet.module for sheet in base.rules(*names) if not sheet.approved_by]
    for number, module in enumerate(drafts, 1):
        say(f"\nDraft {number} of {len(drafts)}")
        if (is_approved := _approve_after_reading(module, by, base)) is None:
            return
        if is_approved:
            yield module


def _approve_after_reading(module: str, by: str, base: "KnowledgeBase") -> bool | None:
    """Whether it was approved, or None to stop."""
    from nesy_rag.cli.editor import edit_in_editor
    from nesy_rag.cli.output import complain, console
    from nesy_rag.cli.owner_views import sheet_view

    while True:
        console().print(sheet_view(base.rules(module)[0], passages=True))
        try:
            match typer.prompt(f"\n{_CHOICES}", default="skip").strip().lower()[:1]:
                case "a":
                    return bool(base.approve(module, by=by))
                case "e":
                    edit_in_editor(module, base)
                case "d":
                    base.clear(module)
                case "s":
                    return False
                case "q":
                    return None
        except (DocumentError, ModuleError) as error:
            complain(str(error))


def withdraw(names: Names, kb: Kb = DEFAULT_KB) -> None:
    """Make approved modules drafts again."""
    from nesy_rag.cli.output import counted, say

    with opened(kb) as base:
        say(f"withdrew the approval of {counted(len(base.withdraw(*names)), 'module')}")


def reset(
    module: ModuleName,
    kb: Kb = DEFAULT_KB,
    model: Model = None,
    base_url: BaseUrl = None,
    config: Config = None,
) -> None:
    """Go back to what the compiler writes. An edit is kept for review."""
    from nesy_rag.cli.output import say

    with opened(kb, config, model, base_url) as base:
        base.reset(module)
    say(f"compiled the passage of {module} again")


def dismiss(module: ModuleName, kb: Kb = DEFAULT_KB) -> None:
    """Delete a module that waits for review."""
    from nesy_rag.cli.output import say

    with opened(kb) as base:
        base.dismiss(module)
    say(f"dismissed the earlier {module}")


def in_force(
    document: Annotated[str, typer.Argument(metavar="DOCUMENT")],
    first: Annotated[
        datetime | None, typer.Option("--from", formats=["%Y-%m-%d"], help="Its first day.")
    ] = None,
    last: Annotated[
        datetime | None, typer.Option("--until", formats=["%Y-%m-%d"], help="Its last day.")
    ] = None,
    kb: Kb = DEFAULT_KB,
) -> None:
    """Say when a document applies. An end that is not given is open."""
    from nesy_rag.cli.output import say

    first_day, last_day = (each.date() if each else None for each in (first, last))
    with opened(kb) as base:
        base.set_in_force(document, first_day=first_day, last_day=last_day)
    say(
        f"{document} is in force from {first_day or 'any day'} until {last_day or 'further notice'}"
    )
