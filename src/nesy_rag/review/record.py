"""A decision with all that it takes to make it again."""

import hashlib
from datetime import date
from html import escape
from importlib.metadata import version
from typing import Literal

from pydantic import JsonValue

from nesy_rag.asking.case import Case
from nesy_rag.asking.concluding import conclude
from nesy_rag.asking.conversation import Conversations
from nesy_rag.asking.planning import Undecided
from nesy_rag.asking.profile import Profile
from nesy_rag.asking.result import Result
from nesy_rag.asking.shelf import Shelved
from nesy_rag.core.errors import CaseError
from nesy_rag.core.results import Frozen
from nesy_rag.explain.markup import result_html
from nesy_rag.facts.values import to_json

DATA_OPENS = '<script type="application/json" id="record">'
DATA_CLOSES = "</script>"

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Decision record</title>
<style>
:root {{ color-scheme: light dark }}
body {{ font: 15px/1.5 system-ui, sans-serif; max-width: 50rem; margin: auto; padding: 1rem;
  overflow-wrap: anywhere }}
h1 {{ font-size: 1.6em; line-height: 1.25; margin: 0 0 .6em }}
h2 {{ font-size: 1em; margin: 1.2em 0 .3em }}
header p, footer, small {{ opacity: .75 }}
footer {{ border-top: 1px solid #8884; margin-top: 2em; padding-top: .6em }}
summary {{ cursor: pointer; margin: .25em 0 }}
ul {{ margin: 0; padding-left: 1.4em }}
small {{ display: block }}
pre, .story {{ white-space: pre-wrap }}
pre {{ background: #8881; font-size: 13px; margin: .2em 0 .8em; padding: .7em .9em }}
</style>
<header><p>Decision record, as of {as_of}</p><h1>{question}</h1></header>
{story}
{result}
<h2>Rules</h2>
{modules}
<h2>Sources</h2>
<ul>{sources}</ul>
<footer>Decided by nesy-rag {version}.
To run it again: <code>nesy-rag verify</code> and the name of this file.</footer>
{data}
</html>
"""


class RecordedPassage(Frozen):
    start: int
    text: str


class RecordedModule(Frozen):
    name: str
    document: str
    author: str
    approved_by: str | None
    prolog: str
    passages: tuple[RecordedPassage, ...]


class RecordedSource(Frozen):
    document: str
    sha256: str
    """Of its text in UTF-8, as `nesy-rag show` prints it."""
    page_starts: tuple[int, ...]
    metadata: dict[str, JsonValue] | None


class Record(Frozen):
    format: Literal[1] = 1
    version: str
    question: str
    scenario: str
    as_of: date
    result: Result
    queries: tuple[str, ...]
    """One for each document that speaks of the outcome."""
    negative: bool
    same_facts: dict[str, str]
    """Each fact that was answered under the name of another, which means the same."""
    either: tuple[dict[str, JsonValue], ...]
    """Groups of answers of which at least one is true."""
    modules: tuple[RecordedModule, ...]
    sources: tuple[RecordedSource, ...]

    def to_json(self) -> str:
        return self.model_dump_json(indent=2) + "\n"

    def to_html(self) -> str:
        return _PAGE.format(
            question=escape(self.question or " ; ".join(self.queries)),
            story=self.scenario and f'<p class="story">“{escape(self.scenario)}”</p>',
            result=result_html(self.result, self.result.drafts),
            modules="\n".join(map(_module_html, self.modules)),
            sources="".join(
                f"<li>{escape(each.document)}<small>SHA-256 {escape(each.sha256)}</small></li>"
                for each in self.sources
            ),
            as_of=self.as_of,
            version=escape(self.version),
            data=DATA_OPENS + self.model_dump_json().replace("<", "\\u003c") + DATA_CLOSES,
        )


def _module_html(module: RecordedModule) -> str:
    standing = f"approved by {module.approved_by}" if module.approved_by else "a draft"
    summary = escape(f"{module.name}: written by {module.author}, {standing}")
    passages = "".join(
        f"<small>From {escape(module.document)}</small><pre>{escape(passage.text)}</pre>"
        for passage in module.passages
    )
    prolog = f"<small>As Prolog</small><pre>{escape(module.prolog)}</pre>"
    return f"<details><summary>{summary}</summary>{passages}{prolog}</details>"


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def record_of(case: Case, profile: Profile | None, conversations: Conversations) -> Record:
    prepared = conversations.prepared(case)
    if isinstance(prepared, Undecided):
        raise CaseError(f"there is no decision to record. {prepared.answer}")
    inquiry, negative = prepared
    result = conclude(inquiry, conversations.answers(case, inquiry, profile), negative=negative)
    sources = {each.source.name: each.source for each in inquiry.modules.values()}
    return Record(
        version=version("nesy-rag"),
        question=case.question,
        scenario=case.scenario,
        as_of=inquiry.today,
        result=result.model_copy(update={"id": case.id}),
        queries=tuple(runnable.goal.query for runnable in inquiry.runnables),
        negative=negative,
        same_facts={id: fact.id for id, fact in inquiry.facts.items() if id != fact.id},
        either=tuple(
            {each.fact: to_json(each.value, inquiry.facts[each.fact].type) for each in group}
            for group in inquiry.reading.either
        ),
        modules=tuple(map(_recorded, inquiry.modules.values())),
        sources=tuple(
            RecordedSource(
                document=name,
                sha256=text_hash(source.stored.document.text),
                page_starts=source.stored.document.page_starts,
                metadata=source.metadata,
            )
            for name, source in sources.items()
        ),
    )


def _recorded(shelved: Shelved) -> RecordedModule:
    stored = shelved.stored
    chunks = (shelved.source.stored.chunk_by_key[key].chunk for key in stored.chunks)
    return RecordedModule(
        name=stored.module.name,
        document=shelved.source.name,
        author=stored.author,
        approved_by=stored.approved_by,
        prolog=stored.module.text,
        passages=tuple(RecordedPassage(start=chunk.start, text=chunk.text) for chunk in chunks),
    )
