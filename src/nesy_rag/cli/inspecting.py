"""The `rules` commands that change nothing."""

from typing import Annotated

import typer

from nesy_rag.cli.options import DEFAULT_KB, AsOf, BaseUrl, Config, Json, Kb, Model, opened

Documents = Annotated[list[str] | None, typer.Argument(metavar="[DOCUMENT]...")]


def show(
    names: Annotated[list[str] | None, typer.Argument(metavar="[DOCUMENT_OR_MODULE]...")] = None,
    prolog: Annotated[bool, typer.Option("--prolog", help="Show the Prolog too.")] = False,
    as_json: Json = False,
    kb: Kb = DEFAULT_KB,
) -> None:
    """Read every rule back in plain English, beside the words that it came from."""
    from nesy_rag.cli.output import present
    from nesy_rag.cli.owner_views import sheet_view

    with opened(kb) as base:
        sheets = base.rules(*names or ())
    present(sheets, lambda sheet: sheet_view(sheet, prolog=prolog), "There are no rules.", as_json)


def coverage(
    documents: Documents = None,
    every: Annotated[
        bool, typer.Option("--all", help="Also list the sentences that raise no doubt.")
    ] = False,
    as_json: Json = False,
    kb: Kb = DEFAULT_KB,
) -> None:
    """Say which sentences became rules or quoted questions, the most doubtful first."""
    from nesy_rag.cli.output import present
    from nesy_rag.cli.owner_views import coverage_view

    with opened(kb) as base:
        covered = base.coverage(*documents or ())
    # Of a whole store, only the doubts would be read.
    every = every or len(covered) == 1
    present(covered, lambda each: coverage_view(each, every=every), "The store is empty.", as_json)


def review(documents: Documents = None, as_json: Json = False, kb: Kb = DEFAULT_KB) -> None:
    """Show the edited or approved rules whose passage changed, beside the new text."""
    from nesy_rag.cli.output import present
    from nesy_rag.cli.owner_views import review_view

    with opened(kb) as base:
        present(base.review(*documents or ()), review_view, "Nothing waits for review.", as_json)


def cases(documents: Documents = None, as_of: AsOf = None, kb: Kb = DEFAULT_KB) -> None:
    """Print test cases for `eval cases`: each way to yes and no, and each threshold."""
    from nesy_rag.cli.output import write_json

    with opened(kb) as base:
        for case in base.generate_cases(*documents or (), as_of=as_of.date() if as_of else None):
            write_json(case)


def diff(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A stored document, or a file.")],
    new: Annotated[
        str | None,
        typer.Argument(metavar="[NEW]", help="Without it: what last changed in OLD or its file."),
    ] = None,
    as_json: Json = False,
    kb: Kb = DEFAULT_KB,
    model: Model = None,
    base_url: BaseUrl = None,
    config: Config = None,
) -> None:
    """Say whose verdict differs between two versions of a document."""
    from nesy_rag.cli.output import console, write_json
    from nesy_rag.cli.owner_views import comparison_view

    with opened(kb, config, model, base_url) as base:
        comparison = base.diff(old, new)
    if as_json:
        write_json(comparison.model_dump(mode="json"), indent=2)
    else:
        console().print(comparison_view(comparison))
