"""Results as HTML, in which every word of a document or a person stays text."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Protocol

from nesy_rag.core.results import Citation, ProofStep, Question, Status, UsedFact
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

_STYLE = """
.nesy { font: 15px/1.5 system-ui, sans-serif; max-width: 50rem; overflow-wrap: anywhere }
.nesy h3 { font-size: 1em; margin: 1.2em 0 .3em }
.nesy ul, .nesy ol { margin: 0; padding-left: 1.4em }
.nesy li { margin: .25em 0 }
.nesy small { display: block; opacity: .75 }
.nesy .verdict { border-left: .3em solid var(--tone, #3b7dd8); margin: 0; padding: .5em .9em;
  background: #8881; white-space: pre-line }
.nesy .verdict b { color: var(--tone, #3b7dd8); display: block }
.nesy .yes, .nesy .holds { --tone: #1f8a43 }
.nesy .no, .nesy .fails, .nesy .conflict { --tone: #d1403a }
.nesy .more, .nesy .unsettled { --tone: #a87400 }
.nesy .spare { --tone: currentColor; opacity: .65 }
.nesy summary { cursor: pointer; list-style-position: outside }
.nesy .step { margin: .25em 0 .25em 1.2em }
.nesy .line { display: inline-flex; vertical-align: top }
.nesy details > .step { border-left: 1px solid #8884; margin: 0 0 0 .4em;
  padding: .15em 0 .15em 1.6em }
.nesy .mark { color: var(--tone); flex: none; font-weight: 700; width: 1.3em }
@media (max-width: 30rem) { .nesy details > .step { margin: 0; padding-left: 1em } }
"""
_SPOKEN = {"holds": "holds", "fails": "fails", "unsettled": "open", "spare": "not needed"}
_DRAFTS = "<p><small>This rests on draft rules that nobody has approved.</small></p>"
_KNOWN, _TO_ANSWER, _SAID = "What is known", "Still to answer", "What the documents say"
_SCREENING_QUESTIONS = 5


class Outcome(Protocol):
    """The parts of a screened outcome that are shown."""

    @property
    def outcome(self) -> str: ...
    @property
    def document(self) -> str: ...
    @property
    def questions(self) -> Sequence[str]: ...
    @property
    def caveats(self) -> Sequence[str]: ...
    @property
    def drafts(self) -> Sequence[str]: ...
    @property
    def citations(self) -> Sequence[Citation]: ...


def result_html(result: Shown, drafts: Sequence[str] = ()) -> str:
    """A fragment that needs no script and loads nothing. What to do next comes first."""
    title = TITLES[result.verdict]
    summary = escape(summary_of(result).removeprefix(f"{title}. "))
    parts = [
        f'<p class="verdict {escape(result.verdict)}"><b>{title}</b>{summary}</p>',
        _DRAFTS if drafts else "",
        _listed(_TO_ANSWER, (escape(question.text) for question in result.questions)),
        *(_listed(title, map(escape, lines)) for title, lines in notes_of(result)),
        _listed(_KNOWN, map(_fact_html, result.facts)),
        f"<h3>Why</h3>{proof_html(result.proof)}" if result.proof else "",
        _listed(_SAID, (escape(q) + _small(p) for q, p in _passages(result))),
    ]
    return styled("\n".join(filter(None, parts)))


def screening_html(
    holds: Sequence[Outcome],
    fails: Sequence[Outcome],
    still_open: Sequence[Outcome],
    questions: Sequence[Question],
    facts: Sequence[UsedFact],
    caveats: Sequence[str],
) -> str:
    """Each outcome unfolds to the words that decide it, or to what it waits for."""
    kinds: tuple[tuple[str, Status, Sequence[Outcome]], ...] = (
        ("Holds", "holds", holds),
        ("Still open", "open", still_open),
        ("Fails", "fails", fails),
    )
    asked = {question.fact: question.text for question in questions}
    parts = [
        f"<h3>{title} ({len(outcomes)})</h3>"
        + "".join(_outcome_html(each, status, asked) for each in outcomes)
        for title, status, outcomes in kinds
        if outcomes
    ] or ["<p>The documents have no outcome to decide.</p>"]
    parts += [
        _DRAFTS if any(each.drafts for each in (*holds, *fails, *still_open)) else "",
        _listed(_TO_ANSWER, (escape(each.text) for each in questions[:_SCREENING_QUESTIONS])),
        _listed("Worth knowing", map(escape, caveats)),
        _listed(_KNOWN, map(_fact_html, facts)),
    ]
    return styled("\n".join(filter(None, parts)))


def styled(html: str) -> str:
    # Jupyter would set the words between two dollar signs as a formula.
    return (
        f'<div class="nesy tex2jax_ignore mathjax_ignore"><style>{_STYLE}</style>\n{html}\n</div>'
    )


def proof_html(step: ProofStep, above: ProofStep | None = None) -> str:
    """A tree that folds. It takes its look from `styled`."""
    parts = "".join(proof_html(part, step) for part in parts_to_show(step))
    return _step_html(step, source_line(step, above), parts, unfolded=True)


def _step_html(step: ProofStep, aside: str, parts: str, *, unfolded: bool) -> str:
    tone = "spare" if not step.needed else "unsettled" if step.status == "open" else step.status
    mark = f'<span class="mark" role="img" aria-label="{_SPOKEN[tone]}">{mark_of(step)}</span>'
    line = f'<span class="line">{mark}<span>{escape(step.text)}{_small(aside)}</span></span>'
    if not parts:
        return f'<div class="step {tone}">{line}</div>'
    opening = f'<details class="step {tone}"{" open" if unfolded else ""}>'
    return f"{opening}<summary>{line}</summary>{parts}</details>"


def _outcome_html(outcome: Outcome, status: Status, asked: Mapping[str, str]) -> str:
    waits_for = [asked[fact] for fact in outcome.questions if fact in asked]
    in_order = sorted(outcome.citations, key=lambda each: (each.document, each.start))
    reasons = waits_for or dict.fromkeys(quoted(each.quote) for each in in_order)
    parts = "".join(f'<div class="step">{escape(x)}</div>' for x in (*outcome.caveats, *reasons))
    step = ProofStep(text=outcome.outcome, status=status)
    return _step_html(step, outcome.document, parts, unfolded=bool(outcome.caveats))


def _fact_html(fact: UsedFact) -> str:
    return f"{escape(fact.question)} <b>{escape(fact.shown)}</b>{_small(origin_of(fact))}"


def _listed(title: str, items: Iterable[str]) -> str:
    """The items are HTML. With none, there is no title either."""
    body = "".join(f"<li>{item}</li>" for item in items)
    return body and f"<h3>{title}</h3><ul>{body}</ul>"


def _small(text: str) -> str:
    return f"<small>{escape(text)}</small>" if text else ""


def _passages(result: Shown) -> list[tuple[str, str]]:
    """Each quote and its place, where there is no proof to show them."""
    cited = () if result.proof else result.citations
    return [(quoted(each.quote, LONGEST_PASSAGE), place_of(each)) for each in cited]
