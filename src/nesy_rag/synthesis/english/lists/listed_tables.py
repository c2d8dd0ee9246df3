"""Tables that are written as lists: "2 people: $24,000", "$30,000 for a family of 3"."""

from collections.abc import Sequence
from dataclasses import replace

from nesy_rag.documents.inline import trimmed
from nesy_rag.documents.model import Block, Item, ItemList, Paragraph, Prose, Table
from nesy_rag.language.phrases import phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.synthesis.english.cues import cues

_FEWEST_ROWS = 2
_LONGEST_ROW = 80


def with_tables(blocks: Sequence[Block]) -> tuple[Block, ...]:
    read: list[Block] = []
    for block in blocks:
        if read and (longer := _with_further_row(read[-1], block)):
            read[-1] = longer
        else:
            read.append(_as_table(block) if isinstance(block, ItemList) else block)
    return tuple(read)


def _with_further_row(table: Block, below: Block) -> Table | None:
    """ "Add $500 for each additional person", under a table, is its last row."""
    if not (isinstance(table, Table) and isinstance(below, Paragraph) and len(table.header) == 2):
        return None
    row = cues("table.further").find(phrase(below.prose.text)) and _row(Item("", below.prose, ()))
    return replace(table, rows=(*table.rows, row)) if row else None


def _as_table(listed: ItemList) -> Block:
    rows = []
    for item in listed.items:
        if not (row := _row(item)):
            break
        rows.append(row)
    if len(rows) < max(_FEWEST_ROWS, len(listed.items)):
        return ItemList(tuple(replace(i, blocks=with_tables(i.blocks)) for i in listed.items))
    period = quantities_in(rows[0][1].text)[0].period
    amounts = f"Amount a {period}" if period else "Amount"
    return Table((Prose("Household size", ()), Prose(amounts, ())), tuple(rows))


def _row(item: Item) -> tuple[Prose, Prose] | None:
    prose = item.prose
    words = phrase(prose.text[:_LONGEST_ROW])
    if item.blocks or len(prose.text) > _LONGEST_ROW or not words.has(cues("table.people")):
        return None
    amounts = quantities_in(prose.text)
    money = [each for each in amounts if each.kind == "money" and not each.compared]
    counts = [each for each in amounts if each.kind == "number" and not each.compared]
    if len(money) != 1 or words.has({"if", "with"}):
        return None
    limit = trimmed(prose, money[0].start, money[0].end)
    if cues("table.further").find(words):
        before = trimmed(prose, 0, money[0].start)
        after = trimmed(prose, money[0].end, len(prose.text))
        return max(before, after, key=lambda side: len(side.text)), limit
    return (trimmed(prose, counts[0].start, counts[0].end), limit) if len(counts) == 1 else None
