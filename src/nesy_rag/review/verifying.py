"""Running a decision record again, with no model and no store."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import cast

from pydantic import JsonValue, ValidationError

from nesy_rag.asking.concluding import conclude
from nesy_rag.asking.inquiry import Inquiry, Runnable
from nesy_rag.asking.planning import Goal
from nesy_rag.asking.result import Result
from nesy_rag.asking.shelf import Shelved, Source
from nesy_rag.authoring.indexing import NOT_EMBEDDED
from nesy_rag.core import limits
from nesy_rag.core.answers import Answer, Origin, Reading
from nesy_rag.core.errors import CaseError, DocumentError
from nesy_rag.core.modules import DynamicFact
from nesy_rag.core.results import Verdict
from nesy_rag.core.validation import problems_in
from nesy_rag.documents.model import Chunk, Document
from nesy_rag.documents.reading import read_document
from nesy_rag.facts.values import read_value
from nesy_rag.prolog.checker import check
from nesy_rag.prolog.engine import shared_prolog
from nesy_rag.prolog.interpreter import claims_in
from nesy_rag.review.record import (
    DATA_CLOSES,
    DATA_OPENS,
    Record,
    RecordedModule,
    RecordedSource,
    text_hash,
)
from nesy_rag.store.records import StoredChunk, StoredDocument, StoredModule


@dataclass(frozen=True, slots=True)
class Verification:
    recorded: Verdict
    verdict: Verdict
    """What follows from the record's modules and facts."""
    problems: tuple[str, ...]
    notes: tuple[str, ...]
    """How each source compares with the file of its name, where there is one."""

    @property
    def holds(self) -> bool:
        return not self.problems


def verify(file: str | Path) -> Verification:
    """Check each module and quote of a record anew, and decide again from its facts."""
    text = _text_of(Path(file))
    is_page = not text.lstrip().startswith("{")
    data = text.partition(DATA_OPENS)[2].partition(DATA_CLOSES)[0] if is_page else text
    try:
        record = Record.model_validate_json(data)
        again = _decided_again(record)
    except ValidationError as error:
        raise CaseError(f"{file} is not a decision record: {problems_in(error)}") from None
    except KeyError as error:
        raise CaseError(f"{file} is not whole: it names {error}, which it lacks") from None
    problems = list(_problems(record, again, page=text if is_page else None))
    notes = tuple(filter(None, (_source_note(source, record) for source in record.sources)))
    return Verification(record.result.verdict, again.verdict, tuple(problems), notes)


def _text_of(file: Path) -> str:
    try:
        limits.refuse_above(limits.FILE_BYTES, file.stat().st_size, what=str(file), unit="bytes")
        return file.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise DocumentError(f"{file}: {getattr(error, 'strerror', error)}") from error


def _problems(record: Record, again: Result, page: str | None) -> Iterator[str]:
    recorded = record.result
    if again.verdict != recorded.verdict:
        yield f"the record says {recorded.verdict}, but its rules and facts give {again.verdict}"
    # Another version may word the same decision differently.
    elif record.version == version("nesy-rag"):
        for part in ("proof", "citations", "questions", "facts", "query", "drafts"):
            if getattr(again, part) != getattr(recorded, part):
                yield f"its rules and facts do not give the {part} that the record shows"
        if page is not None and page.split() != record.to_html().split():
            yield "the page does not show what its data says"


def _decided_again(record: Record) -> Result:
    prolog = shared_prolog()
    sources = {source.document: source for source in record.sources}
    modules = {each.name: _shelved(each, sources[each.document]) for each in record.modules}
    own = {fact.id: fact for each in modules.values() for fact in each.stored.module.facts}
    facts = {id: own[record.same_facts.get(id, id)] for id in own}

    def answer(fact: DynamicFact, value: JsonValue, origin: str, quote: str | None) -> Answer:
        read = read_value(value, fact.type, record.as_of)
        return Answer(fact.id, read.value, cast(Origin, origin), quote)

    either = tuple(
        tuple(answer(facts[id], value, "history", None) for id, value in group.items())
        for group in record.either
    )
    goals = (Goal(query, claims_in(prolog, query)) for query in record.queries)
    runnables = tuple(Runnable(goal, _reached(goal, modules)) for goal in goals)
    answers = {
        used.fact: answer(facts[used.fact], used.value, used.origin, used.quote)
        for used in record.result.facts
    }
    inquiry = Inquiry(prolog, record.as_of, runnables, facts, {}, Reading(either=either))
    return conclude(inquiry, answers, negative=record.negative)


def _reached(goal: Goal, modules: Mapping[str, Shelved]) -> dict[str, Shelved]:
    reached: dict[str, Shelved] = {}
    claims = list(goal.claims)
    for claim in claims:
        if (name := claim.partition(":")[0]) not in reached:
            reached[name] = modules[name]
            claims += modules[name].stored.module.uses
    return reached


def _shelved(recorded: RecordedModule, source: RecordedSource) -> Shelved:
    """The module in a document that is blank but for its passages."""
    text = ""
    for passage in sorted(recorded.passages, key=lambda each: each.start):
        limits.refuse_above(
            limits.DOCUMENT_CHARACTERS, passage.start, what="a source", unit="characters"
        )
        text = text.ljust(passage.start) + passage.text
    chunks = tuple(
        StoredChunk(str(key), "", "", Chunk(passage.text, passage.start, ()), (), NOT_EMBEDDED)
        for key, passage in enumerate(recorded.passages)
    )
    passages = [passage.text for passage in recorded.passages]
    stored = StoredModule(
        check(shared_prolog(), recorded.prolog, file=f"{recorded.name}.pl", chunks=passages),
        tuple(chunk.key for chunk in chunks),
        recorded.author,
        NOT_EMBEDDED,
        approved_by=recorded.approved_by,
    )
    document = StoredDocument(
        Document(source.document, text, source.page_starts), chunks, (stored,)
    )
    return Shelved(stored, Source(source.document, document, source.metadata), source.document)


def _source_note(source: RecordedSource, record: Record) -> str:
    name = source.document
    try:
        text = read_document(Path(name), name).text
    except DocumentError:
        return f"{name} is not here, so the quoted passages were not compared with it"
    passages = (p for module in record.modules if module.document == name for p in module.passages)
    if text_hash(text) != source.sha256:
        return f"{name} has changed since this decision"
    if not all(text.startswith(passage.text, passage.start) for passage in passages):
        raise CaseError(f"the record quotes words that are not in {name}")
    return f"{name} is unchanged"
