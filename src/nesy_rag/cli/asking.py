"""`ask` and `screen`."""

import json
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nesy_rag.cli import options, records
from nesy_rag.cli.options import DEFAULT_KB, opened, start_prolog, start_story_reader

if TYPE_CHECKING:
    from nesy_rag.knowledge_base import Known

Scenario = Annotated[
    str, typer.Option("--scenario", "-s", metavar="TEXT", help="Your situation, in your words.")
]
Facts = Annotated[
    list[str] | None,
    typer.Option("--fact", metavar="NAME=VALUE", help="Give or correct a fact. May repeat."),
]
Documents = Annotated[
    list[str] | None,
    typer.Option("--document", metavar="NAME", help="Use only this document. May repeat."),
]
ProfileFile = Annotated[
    Path | None,
    typer.Option("--profile", metavar="FILE", help="Keep answers here for later questions."),
]
Interactive = Annotated[
    bool | None,
    typer.Option(
        "--interactive/--no-interactive",
        help="Read answers from standard input. On by default on a terminal.",
    ),
]


def ask(
    question: Annotated[str, typer.Argument(metavar="QUESTION")] = "",
    scenario: Scenario = "",
    fact: Facts = None,
    query: Annotated[
        str | None, typer.Option("--query", metavar="CLAIMS", help="Run these claims as written.")
    ] = None,
    document: Documents = None,
    as_of: options.AsOf = None,
    profile: ProfileFile = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a decision record, .json or .html.")
    ] = None,
    case: Annotated[
        Path | None, typer.Option("--save-case", metavar="FILE", help="Append it as a test case.")
    ] = None,
    as_json: options.Json = False,
    interactive: Interactive = None,
    kb: options.Kb = DEFAULT_KB,
    k: options.TopK = None,
    worded: Annotated[
        bool, typer.Option("--worded", help="Have the model word the answer: one more call.")
    ] = False,
    approved_only: options.ApprovedOnly = False,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
) -> None:
    """Decide a question, asking for the facts that are missing."""
    if not (question.strip() or query):
        raise typer.BadParameter("give a question, or --query")
    known = _known(scenario, fact, document, as_of)
    _start(kb, reads_story=bool(scenario) and not (model or config))
    from nesy_rag.asking.result import Result
    from nesy_rag.cli.conversation import converse
    from nesy_rag.cli.output import console, write_json
    from nesy_rag.cli.views import answer_view

    with opened(kb, config, model, base_url, k=k, approved_only=approved_only) as base:
        result = base.ask(question, query=query, profile=profile, **known)

        def finished(result: Result) -> Result:
            return base.worded(question, result) if worded else result

        if as_json:
            write_json(finished(result).model_dump(mode="json"), indent=2)
        elif _is_conversation(interactive):
            result = converse(result, lambda last: answer_view(finished(last)))
        else:
            console().print(answer_view(finished(result)))
        if case:
            records.save_case(result, case)
        if record:
            records.save_record(base.record(result.as_case(), profile=profile), record)


def screen(
    scenario: Scenario = "",
    fact: Facts = None,
    document: Documents = None,
    as_of: options.AsOf = None,
    profile: ProfileFile = None,
    as_json: options.Json = False,
    interactive: Interactive = None,
    kb: options.Kb = DEFAULT_KB,
    approved_only: options.ApprovedOnly = False,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
) -> None:
    """What am I eligible for? Run every outcome against one set of facts."""
    known = _known(scenario, fact, document, as_of)
    _start(kb, reads_story=bool(scenario) and not (model or config))
    from nesy_rag.cli.conversation import converse
    from nesy_rag.cli.output import console, write_json
    from nesy_rag.cli.views import screening_view

    with opened(kb, config, model, base_url, approved_only=approved_only) as base:
        screening = base.screen(profile=profile, **known)
        if as_json:
            write_json(screening.model_dump(mode="json"), indent=2)
        elif _is_conversation(interactive):
            converse(screening, screening_view)
        else:
            console().print(screening_view(screening))


def _start(kb: str, *, reads_story: bool) -> None:
    start_prolog()
    # A mistyped store should fail at once, not after a first download.
    if reads_story and Path(kb).is_dir():
        start_story_reader()


def _is_conversation(chosen: bool | None) -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() if chosen is None else chosen


def _known(
    scenario: str, facts: list[str] | None, documents: list[str] | None, as_of: datetime | None
) -> "Known":
    return {
        "scenario": scenario,
        "facts": dict(map(_fact, facts or ())),
        "documents": documents,
        "as_of": as_of.date() if as_of else None,
    }


def _fact(given: str) -> tuple[str, object]:
    name, equals, value = (part.strip() for part in given.partition("="))
    if not (name and equals):
        raise typer.BadParameter(f"write NAME=VALUE, not {given!r}", param_hint="--fact")
    if value == "null" or value.startswith(("[", "{")):
        with suppress(ValueError):
            return name, json.loads(value)
    return name, value
