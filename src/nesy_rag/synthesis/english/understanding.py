"""All that one chunk says: its rules, its tables, and the definitions that other chunks call."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from nesy_rag.documents.model import Block, Table
from nesy_rag.language.phrases import phrase
from nesy_rag.synthesis.compiler import Assignment, Reference
from nesy_rag.synthesis.english import logic
from nesy_rag.synthesis.english.chunks.discourse import statements_in
from nesy_rag.synthesis.english.chunks.passage import tables_among
from nesy_rag.synthesis.english.chunks.reading import read
from nesy_rag.synthesis.english.chunks.running import Reading
from nesy_rag.synthesis.english.chunks.said import Said
from nesy_rag.synthesis.english.conditions.tables import limits_of, lookup, only_limit, rows_of
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists.listed_tables import with_tables
from nesy_rag.synthesis.english.logic import ALWAYS, Condition, Fact, Rows, Statement
from nesy_rag.synthesis.english.setting import LimitTable, Setting


@dataclass(frozen=True, slots=True)
class Understanding:
    statements: tuple[Statement, ...]
    tables: tuple[Rows, ...]
    """Those that no condition looks anything up in."""
    is_special_case: bool
    """A heading limits the chunk to some people: "If you are self-employed"."""


def understand(assignment: Assignment, blocks: Sequence[Block]) -> Understanding:
    blocks = with_tables(blocks)
    limits = {table: limits_of(table) for table in tables_among(blocks)}
    references = assignment.uses + assignment.defines
    setting = Setting(references, tuple(limit for each in limits.values() for limit in each))
    reading = read(blocks, assignment.headings, setting)
    if assignment.is_retrieved and all(each.statement.tentative for each in reading.said):
        reading = read(blocks, assignment.headings, replace(setting, is_an_answer=True))
    if setting.limits and not _looked_up([each.settled for each in reading.said]):
        reading.said.extend(_income_limit(setting.limits, reading))
    statements = statements_in(reading, assignment.headings, assignment.outcome)
    statements += [_defined(each, reading, statements) for each in assignment.defines]
    unused = _unused(limits, _looked_up(statements))
    return Understanding(tuple(statements), unused, reading.premise != ALWAYS)


def _looked_up(statements: Sequence[Statement]) -> set[Rows]:
    leaves = (leaf for statement in statements for leaf in logic.leaves(statement.condition))
    return {leaf.table for leaf in leaves if isinstance(leaf, logic.Lookup)}


def _unused(limits: dict[Table, list[LimitTable]], used: set[Rows]) -> tuple[Rows, ...]:
    tables = (rows_of(t) for t, own in limits.items() if not any(x.table in used for x in own))
    return tuple(table for table in tables if table.rows)


def _income_limit(limits: Sequence[LimitTable], reading: Reading) -> list[Said]:
    """A table of greatest incomes is a condition even where no sentence says so."""
    limit = only_limit(limits)
    leaves = (leaf for each in reading.said for leaf in logic.leaves(each.settled.condition))
    questions = (phrase(leaf.fact.question) for leaf in leaves if isinstance(leaf, logic.Holds))
    asked_in_words = any(question.has(cues("measure.incomes")) for question in questions)
    if not limit or asked_in_words or not limit.heading.has(cues("measure.incomes")):
        return []
    first = limit.table.rows[0].quote
    within = replace(lookup(limit, "=<", None, phrase("")), quote=first)
    return [Said(Statement("", "requires", within, first))]


def _defined(reference: Reference, reading: Reading, statements: Sequence[Statement]) -> Statement:
    """What a term means, or what a section asks. Failing that, the person is asked."""
    if reference.words in reading.definitions:
        found = reading.definitions[reference.words]
    else:
        rules = [each for each in statements if each.condition != ALWAYS and not each.duty]
        own = [each for each in rules if each.outcome == rules[0].outcome]
        found = Statement(reference.words, "defines", _all_told(own), own[0].quote if own else None)
    calls = [leaf for leaf in logic.leaves(found.condition) if isinstance(leaf, logic.Call)]
    if found.condition != ALWAYS and logic.Call(reference.module, reference.claim) not in calls:
        return found
    asked = Fact(f'Do you meet what the document says of "{reference.words}"?', verbatim=True)
    return replace(found, condition=logic.Holds(asked, found.quote))


def _all_told(statements: Sequence[Statement]) -> Condition:
    def of(role: str) -> list[Condition]:
        return [each.condition for each in statements if each.role == role]

    barred = logic.any_of(of("excludes"))
    return logic.all_of([logic.any_of(of("grants")), *of("requires"), logic.negated(barred)])
