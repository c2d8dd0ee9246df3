"""Rules, coverage, reviews and differences, laid out for a terminal."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

from rich.console import RenderableType, group
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from nesy_rag.explain.terminal import notes_view, readback_view, safe
from nesy_rag.review.comparing import Comparison
from nesy_rag.review.coverage import Coverage, Fate
from nesy_rag.review.retired import ToReview
from nesy_rag.review.sheets import RuleSheet

_FATES: dict[Fate, tuple[str, str]] = {
    "missed": ("Look like rules, but no rule cites them", "red"),
    "question": ("Became quoted questions", "yellow"),
    "rule": ("Became rules", "green"),
    "none": ("Hold no rule", "dim"),
}


def _title(text: str) -> Rule:
    return Rule(Text(safe(text), "bold"), align="left", style="dim")


def _indented(text: str, style: str = "") -> Padding:
    return Padding(Text(safe(text.strip()), style), (0, 0, 0, 2), expand=False)


@group()
def sheet_view(
    sheet: RuleSheet, *, prolog: bool = False, passages: bool = False
) -> Iterator[RenderableType]:
    yield _title(sheet.module)
    standing = f"approved by {sheet.approved_by}" if sheet.approved_by else "draft"
    yield Text.assemble(
        (safe(" › ".join((sheet.document, *sheet.headings[-1:]))), "dim"),
        (safe(f" · written by {sheet.author} · "), "dim"),
        (safe(standing), "green" if sheet.approved_by else "yellow"),
    )
    for passage in sheet.passages if passages else ():
        yield from ("", _indented(passage.quote, "italic"), "")
    yield readback_view(sheet.rules) if sheet.rules else Text("It holds no rule.")
    if sheet.missed:
        yield notes_view(_FATES["missed"][0], sheet.missed)
    if sheet.warnings:
        yield notes_view("Warnings", sheet.warnings)
    if prolog:
        yield from ("", _indented(sheet.prolog, "cyan"))


@group()
def coverage_view(coverage: Coverage, *, every: bool) -> Iterator[RenderableType]:
    yield _title(coverage.document)
    counts = coverage.counts
    yield Text(
        f"Sentences: {counts['missed']} in doubt, {counts['question']} quoted as questions, "
        f"{counts['rule']} in rules, {counts['none']} with no rule"
    )
    if coverage.warnings:
        yield from ("", notes_view("The checker's warnings", coverage.warnings))
    for fate, sentences in groupby(coverage.sentences, key=lambda sentence: sentence.fate):
        title, style = _FATES[fate]
        if every or fate in ("missed", "question"):
            yield from ("", Text(title, f"bold {style}"))
            for module, its in groupby(sentences, key=lambda sentence: sentence.module):
                yield _indented(module, "dim")
                lines = Table.grid(padding=(0, 1, 0, 0))
                for sentence in its:
                    lines.add_row(Text("  •", style), Text(safe(sentence.text)))
                yield lines
    if counts["missed"] or counts["question"]:
        yield from ("", Text("To correct a module: nesy-rag rules edit MODULE", "dim"))


@group()
def review_view(waiting: ToReview) -> Iterator[RenderableType]:
    yield _title(f"{waiting.module} ({waiting.document})")
    texts = Table("The text was", "It is now", box=None, expand=True, pad_edge=False)
    new = "\n\n".join(each.quote for each in waiting.new_text)
    texts.add_row(
        _marked(waiting.old_text, new, "red"), _marked(new, waiting.old_text, "green") or "(gone)"
    )
    if changes := list(_changes(waiting.old_text, new)):
        yield from (notes_view("What changed", changes), "")
    yield from (texts, "", Text("This rule no longer decides", "bold"))
    yield from (_indented(waiting.prolog, "cyan"), "")
    for successor in waiting.successors:
        yield Text(f"In its place: nesy-rag rules approve --one-by-one {successor}")
    yield Text(f"When you no longer need it: nesy-rag rules dismiss {waiting.module}")


def _changes(old: str, new: str) -> Iterator[str]:
    """Each change among its neighbouring words, so that it is found at once and without colour."""
    was, now = old.split(), new.split()
    for near in SequenceMatcher(None, was, now).get_grouped_opcodes(3) if now else ():
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = near[0], near[-1]
        yield f"“{' '.join(was[old_start:old_end])}” is now “{' '.join(now[new_start:new_end])}”"


def _marked(text: str, other: str, colour: str) -> Text:
    """The text, with the words that the other lacks picked out."""
    words = safe(text).split(" ")
    marked = Text()
    for tag, start, end, _, _ in SequenceMatcher(None, words, safe(other).split(" ")).get_opcodes():
        if text and start < end:
            marked.append(
                " ".join(words[start:end]) + " ", "" if tag == "equal" else f"bold {colour}"
            )
    return marked


@group()
def comparison_view(comparison: Comparison) -> Iterator[RenderableType]:
    yield Text(safe(f"From {comparison.old} to {comparison.new}"), "dim")
    if not comparison.outcomes:
        yield Text("Nobody's verdict changes.")
    for each in comparison.outcomes:
        note = {
            "added": "Only the new version speaks of it.",
            "removed": "Only the old version speaks of it.",
        }
        yield from ("", notes_view(safe(each.outcome), each.people or [note[each.change]]))
