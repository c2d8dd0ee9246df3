"""Follow-up questions at a terminal."""

import sys
from collections.abc import Callable
from typing import TypeVar

from rich.console import Console, RenderableType
from rich.text import Text

from nesy_rag.asking.result import Result, Screening
from nesy_rag.cli.output import console
from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.results import Question
from nesy_rag.explain.terminal import citations_view, facts_view, safe

Turn = TypeVar("Turn", Result, Screening)

_HELP = "Answer in your own words, or type ? (I don't know), why, change or stop."
_HINTS = {
    "bool": "yes or no",
    "date": "a date, such as 3 May 2010",
    "age": "an age or a date of birth",
    "people": "list them",
}


class _StoppedError(Exception):
    """The person has no more to say."""


def converse(turn: Turn, view: Callable[[Turn], RenderableType]) -> Turn:
    """Ask until nothing can change the outcome, show it, and take corrections."""
    out = console()
    if turn.questions:
        if turn.facts:
            out.print(facts_view(turn.facts), end="\n\n")
        out.print(_HELP, style="dim")
    while True:
        turn, stopped = _questioned(turn, out)
        out.print()
        out.print(view(turn))
        if stopped or not turn.facts or not sys.stdin.isatty():
            return turn
        try:
            if _reply(out, "\nType change to correct a fact, or press Enter:").lower() != "change":
                return turn
            turn = _corrected(turn, out)
        except _StoppedError:
            return turn


def _questioned(turn: Turn, out: Console) -> tuple[Turn, bool]:
    try:
        while turn.questions:
            turn = _answered(turn, turn.questions[0], out)
    except _StoppedError:
        return turn, True
    return turn, False


def _answered(turn: Turn, question: Question, out: Console) -> Turn:
    hint = _hint(question)
    out.print()
    out.print(
        Text.assemble((safe(question.text), "bold"), (f" ({safe(hint)})" if hint else "", "dim"))
    )
    while True:
        reply = _reply(out, ">")
        match reply.lower():
            case "":
                out.print(_HELP, style="dim")
            case "why" | "why?":
                out.print(citations_view([question.citation] if question.citation else []))
            case "change":
                return _corrected(turn, out)
            case _:
                try:
                    return turn.reply(None if reply == "?" else reply, fact=question.fact)
                except UnclearValueError as error:
                    out.print(safe(str(error).partition(": ")[2]), style="yellow")


def _hint(question: Question) -> str | None:
    kind, _, details = question.type.rstrip(")").partition("(")
    match kind, details.split(", "):
        case "one_of", _:
            return details.strip("[]").replace("_", " ")
        case "money", [currency, period]:
            return currency.upper() + ("" if period == "once" else f" per {period}, unless you say")
        case "duration", [unit]:
            return f"in {unit}, unless you say"
    return _HINTS.get(kind)


def _corrected(turn: Turn, out: Console) -> Turn:
    if not turn.facts:
        out.print("There is nothing to change yet.", style="dim")
        return turn
    numbered = {str(number): fact for number, fact in enumerate(turn.facts, 1)}
    for number, each in numbered.items():
        out.print(Text.assemble(f"{number:>3}. {safe(each.question)} ", (safe(each.shown), "bold")))
    if (fact := numbered.get(_reply(out, "Which number?"))) is None:
        return turn
    return _answered(turn, Question(fact=fact.fact, type=fact.type, text=fact.question), out)


def _reply(out: Console, prompt: str) -> str:
    try:
        reply = out.input(Text(f"{prompt} ", "cyan")).strip()
    except EOFError:
        out.print()
        raise _StoppedError from None
    if not sys.stdin.isatty():
        # A terminal echoes what is typed; a pipe does not.
        out.print(safe(reply))
    if reply.lower() in ("stop", "quit", "exit"):
        raise _StoppedError
    return reply
