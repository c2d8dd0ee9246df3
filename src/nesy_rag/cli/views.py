"""Whole results, laid out for a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from nesy_rag.asking.result import Result, Screened, Screening
from nesy_rag.explain.terminal import facts_view, notes_view, questions_view, result_view, safe

_QUESTIONS_SHOWN = 5


def answer_view(result: Result) -> RenderableType:
    if not result.drafts:
        return result_view(result)
    return Group(
        result_view(result), Text("\nThis rests on draft rules that nobody has approved.", "dim")
    )


def screening_view(screening: Screening) -> RenderableType:
    parts = [
        _outcomes("Holds", "✓", "green", screening.holds),
        _outcomes("Fails", "✗", "red", screening.fails),
        _outcomes("Still open", "?", "yellow", screening.open),
        screening.facts and facts_view(screening.facts),
        screening.questions and questions_view(screening.questions[:_QUESTIONS_SHOWN]),
        screening.caveats and notes_view("Good to know", screening.caveats),
    ]
    shown = [Padding(part, (0, 0, 1, 0), expand=False) for part in parts if part]
    return Group(*shown) if shown else Text("The documents have no outcome to decide.")


def _outcomes(
    title: str, mark: str, colour: str, outcomes: Sequence[Screened]
) -> RenderableType | None:
    def lines() -> Iterator[RenderableType]:
        yield Text(f"{title} ({len(outcomes)})", "bold")
        for each in outcomes:
            yield Text.assemble((f"  {mark} ", colour), safe(each.outcome))
            yield Padding(Text(safe(each.document), "dim"), (0, 0, 0, 4), expand=False)

    return Group(*lines()) if outcomes else None
