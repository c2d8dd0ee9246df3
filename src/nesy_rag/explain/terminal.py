"""A result on a terminal. Every string goes in as `Text`, so none is read as Rich markup."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text
from rich.tree import Tree

from nesy_rag.core.results import Citation, ProofStep, Question, Status, UsedFact, Verdict
from nesy_rag.explain.readback import RuleLine
from nesy_rag.explain.sources import quoted
from nesy_rag.explain.view import (
    LONGEST_PASSAGE,
    TITLES,
    Shown,
    mark_of,
    notes_of,
    origin_of,
    parts_to_show,
    place_of,
    source_line,
    summary_of,
)

_BORDERS: dict[Verdict, str] = {
    "yes": "green",
    "no": "red",
    "more": "yellow",
    "conflict": "magenta",
}
_COLOURS: dict[Status, str] = {"holds": "green", "fails": "red", "open": "yellow"}

# Control characters move the cursor or start escape sequences, and the marks that override
# direction make text read as something else.
_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_HARMLESS = dict.fromkeys(_CONTROLS, "\N{REPLACEMENT CHARACTER}") | str.maketrans(
    {"\n": "\n", "\t": "\t", "\r": ""}
)


def safe(text: str) -> str:
    """Text that cannot steer a terminal. Print it as `Text`, or with `markup=False`."""
    return text.translate(_HARMLESS)


def result_view(result: Shown) -> RenderableType:
    views = [verdict_view(result.verdict, summary_of(result))]
    if result.facts:
        views.append(facts_view(result.facts))
    if result.proof:
        views.append(proof_view(result.proof))
    elif result.citations:
        views.append(citations_view(result.citations))
    views += (notes_view(title, lines) for title, lines in notes_of(result))
    if result.questions:
        views.append(questions_view(result.questions))
    return Group(*views)


def verdict_view(verdict: Verdict, answer: str) -> RenderableType:
    title, colour = TITLES[verdict], _BORDERS.get(verdict, "blue")
    headline, newline, rest = safe(answer).partition("\n")
    return Panel(
        Text.assemble((headline, "bold"), newline, rest),
        title=Text(title, f"bold {colour}"),
        title_align="left",
        border_style=colour,
    )


def facts_view(facts: Sequence[UsedFact]) -> RenderableType:
    rows = (
        Text.assemble(
            f"{safe(fact.question)} ",
            (safe(fact.shown), "bold"),
            (f"\n{safe(origin_of(fact))}" if fact.origin != "facts" else "", "dim"),
        )
        for fact in facts
    )
    return _section("What is known", _hanging((Text("•"), row) for row in rows))


def proof_view(proof: ProofStep, title: str = "Why") -> RenderableType:
    return _section(title, _tree(proof, None))


def questions_view(questions: Sequence[Question]) -> RenderableType:
    rows = (
        (
            Text(f"{number}.", "yellow"),
            Text.assemble(safe(question.text), (f"\n{safe(_how_to_give(question))}", "dim")),
        )
        for number, question in enumerate(questions, 1)
    )
    return _section("Still to answer", _hanging(rows))


def citations_view(citations: Sequence[Citation]) -> RenderableType:
    rows = (
        Text.assemble(
            safe(quoted(citation.quote, LONGEST_PASSAGE)), (f"\n{safe(place_of(citation))}", "dim")
        )
        for citation in citations
    )
    return _section("What the documents say", _hanging((Text("•"), row) for row in rows))


def notes_view(title: str, lines: Sequence[str]) -> RenderableType:
    return _section(title, _hanging((Text("•"), Text(safe(line))) for line in lines))


def readback_view(rules: Sequence[RuleLine]) -> RenderableType:
    """Each rule on the left, and the words that it came from on the right."""
    table = Table(box=box.SIMPLE_HEAD, expand=True, pad_edge=False, show_edge=False)
    table.add_column("What was understood", ratio=3, overflow="fold")
    table.add_column("What the text says", ratio=2, overflow="fold", style="dim italic")
    for place, rule in enumerate(rules):
        if place:
            table.add_row()
        for row in _rule_rows(rule, 0):
            table.add_row(*row)
    return _Trimmed(table)


def _rule_rows(line: RuleLine, depth: int) -> Iterator[tuple[RenderableType, Text]]:
    text = Text(safe(line.text), "" if depth else "bold")
    if line.is_verbatim:
        text.append(" (asked in the text's own words)", "yellow")
    left = Padding(_hanging([(Text("•"), text)]), (0, 0, 0, 2 * depth - 2)) if depth else text
    yield left, Text(safe(quoted(line.citation.quote)) if line.citation else "")
    for part in line.parts:
        yield from _rule_rows(part, depth + 1)


def _tree(step: ProofStep, above: ProofStep | None) -> Tree:
    text = Text(safe(step.text), "" if step.needed else "dim")
    if source := source_line(step, above):
        text.append(f"\n{safe(source)}", "dim italic")
    mark = Text(mark_of(step), f"bold {_COLOURS[step.status]}" if step.needed else "dim")
    tree = Tree(_hanging([(mark, text)]), guide_style="dim")
    tree.children = [_tree(part, step) for part in parts_to_show(step)]
    return tree


def _how_to_give(question: Question) -> str:
    return f"{question.fact} ({' / '.join(question.choices) or question.type})"


def _hanging(rows: Iterable[tuple[Text, Text]]) -> Table:
    """Marks beside texts whose later lines keep their indent."""
    grid = Table.grid(padding=(0, 1))
    grid.add_column(justify="right", no_wrap=True)
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def _section(title: str, body: RenderableType) -> RenderableType:
    return Group(Text(), Text(safe(title), "bold"), _Trimmed(Padding(body, (0, 0, 0, 2))))


@dataclass(frozen=True, slots=True)
class _Trimmed:
    """Without the spaces that tables fill their lines with, which would be copied and saved."""

    body: RenderableType

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for segments in console.render_lines(self.body, options, pad=False):
            line = Text.assemble(*((part.text, part.style or "") for part in segments))
            line.rstrip()
            yield line
