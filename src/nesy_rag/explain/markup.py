"""A result as HTML or Markdown, in which every word of a document or a person stays text."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from nesy_rag.core.results import ProofStep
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
.nesy .step small { margin-left: 1.3em }
.nesy details > .step { border-left: 1px solid #8884; margin: 0 0 0 .4em;
  padding: .15em 0 .15em 1.6em }
.nesy .mark { color: var(--tone); display: inline-block; font-weight: 700; width: 1.3em }
"""
_SPOKEN = {"holds": "holds", "fails": "fails", "unsettled": "open", "spare": "not needed"}
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>#|~$&]|^[-+=]|(?<=\d)[.)](?= )|:(?=//)")


def result_html(result: Shown) -> str:
    """A fragment that needs no script and loads nothing."""
    verdict = escape(result.verdict)
    parts = [
        f'<p class="verdict {verdict}"><b>{TITLES[result.verdict]}</b>'
        f"{escape(summary_of(result))}</p>"
    ]
    for title, lines in _sections(result):
        if isinstance(lines, ProofStep):
            body = proof_html(lines)
        else:
            items = (f"<li>{escape(text)}{_small(aside)}</li>" for text, aside in lines)
            body = f"<ul>{''.join(items)}</ul>"
        parts.append(f"<h3>{title}</h3>{body}")
    return styled("\n".join(parts))


def styled(html: str) -> str:
    return f'<div class="nesy"><style>{_STYLE}</style>\n{html}\n</div>'


def proof_html(step: ProofStep, above: ProofStep | None = None) -> str:
    """A tree that folds. It takes its look from `styled`."""
    tone = "spare" if not step.needed else "unsettled" if step.status == "open" else step.status
    line = (
        f'<span class="mark" role="img" aria-label="{_SPOKEN[tone]}">{mark_of(step)}</span>'
        f"{escape(step.text)}{_small(source_line(step, above))}"
    )
    if not step.steps:
        return f'<div class="step {tone}">{line}</div>'
    parts = "".join(proof_html(part, step) for part in parts_to_show(step))
    return f'<details class="step {tone}" open><summary>{line}</summary>{parts}</details>'


def result_markdown(result: Shown) -> str:
    blocks = [_literal(line) for line in summary_of(result).splitlines()]
    for title, lines in _sections(result):
        if isinstance(lines, ProofStep):
            items: Iterable[str] = _markdown_tree(lines, None, "")
        else:
            items = (_item(text, aside) for text, aside in lines)
        blocks += [f"**{title}**", "\n".join(items)]
    return "\n\n".join(blocks) + "\n"


def _sections(result: Shown) -> Iterator[tuple[str, ProofStep | list[tuple[str, str]]]]:
    if result.facts:
        yield "What is known", [(f"{f.question} {f.shown}", origin_of(f)) for f in result.facts]
    if result.proof:
        yield "Why", result.proof
    elif result.citations:
        passages = [(quoted(one.quote, LONGEST_PASSAGE), place_of(one)) for one in result.citations]
        yield "What the documents say", passages
    for title, lines in notes_of(result):
        yield title, [(line, "") for line in lines]
    if result.questions:
        yield "Still to answer", [(question.text, "") for question in result.questions]


def _small(text: str) -> str:
    return f"<small>{escape(text)}</small>" if text else ""


def _markdown_tree(step: ProofStep, above: ProofStep | None, indent: str) -> Iterator[str]:
    yield indent + _item(f"{mark_of(step)} {step.text}", source_line(step, above))
    for part in parts_to_show(step):
        yield from _markdown_tree(part, step, indent + "  ")


def _item(text: str, aside: str) -> str:
    return f"- {_literal(text)}" + (f" — {_literal(aside)}" if aside else "")


def _literal(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(text.split()))
