"""Tables → universal facts, and the conditions that look an amount up in one."""

from collections.abc import Sequence
from fractions import Fraction

from nesy_rag.core.values import FactType, Operator
from nesy_rag.documents.model import Prose, Table
from nesy_rag.language import lexicon as lx
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.quantities import Quantity, quantities_in
from nesy_rag.language.rewording import question
from nesy_rag.synthesis.english.conditions.amounts import money_fact, period_in, usual_period
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import Condition, Fact, Lookup, Row, Rows
from nesy_rag.synthesis.english.output.names import name_of
from nesy_rag.synthesis.english.setting import LimitTable

_COUNT = FactType("integer", least=1)


def rows_of(table: Table) -> Rows:
    """Any table, cell for cell."""
    rows = (
        Row(tuple(_value(cell) for cell in row), span)
        for row in table.rows
        if len(row) == len(table.header) and (span := _span(row))
    )
    return Rows(" ".join(cell.text for cell in table.header), tuple(rows))


def _value(cell: Prose) -> Fraction | str:
    amount = _only_amount(cell)
    whole = amount and amount.end - amount.start == len(cell.text)
    return amount.value if amount and whole and isinstance(amount.value, Fraction) else cell.text


def _only_amount(cell: Prose) -> Quantity | None:
    amounts = quantities_in(cell.text)
    return amounts[0] if len(amounts) == 1 and len(amounts[0].tests) == 1 else None


def _span(row: Sequence[Prose]) -> tuple[int, int] | None:
    spans = [cell.source_span() for cell in row if cell.text]
    return (min(spans)[0], max(spans)[1]) if spans else None


def limits_of(table: Table) -> list[LimitTable]:
    """One for each column of money, in a table whose first column tells the rows apart."""
    rows = [row for row in table.rows if len(row) == len(table.header) and row[0].text]
    found = (_limit_table(table.header, rows, column) for column in range(1, len(table.header)))
    return [each for each in found if each]


def _limit_table(
    header: Sequence[Prose], rows: Sequence[Sequence[Prose]], column: int
) -> LimitTable | None:
    listed, further, currency = [], None, ""
    for row in rows:
        amount, span = _only_amount(row[column]), _span(row)
        if not (amount and span and amount.kind == "money"):
            return None
        limit, currency = amount.tests[0].constant, amount.currency or ""
        if cues("table.further").find(phrase(row[0].text)):
            further = Row((Fraction(str(limit)),), span)
        else:
            listed.append((row[0], Fraction(str(limit)), span))
    keyed = _keys(header[0], [key for key, _, _ in listed])
    if not keyed:
        return None
    fact, keys = keyed
    cells = tuple(
        Row((key, limit), span) for key, (_, limit, span) in zip(keys, listed, strict=True)
    )
    heading = phrase(header[column].text)
    title = heading.without_asides().text + " limit"
    return LimitTable(
        Rows(title, cells, further if fact.type == _COUNT else None), fact, heading, currency
    )


def _keys(heading: Prose, cells: Sequence[Prose]) -> tuple[Fact, Sequence[Fraction | str]] | None:
    words = phrase(heading.text.lower()).without_asides().trimmed()
    amounts = [_only_amount(cell) for cell in cells]
    counts = [
        a.value for a in amounts if a and isinstance(a.value, Fraction) and a.kind == "number"
    ]
    if not cells or not words:
        return None
    if len(set(counts)) == len(cells) and words.has(cues("table.sizes")):
        if not all(count.denominator == 1 and count >= 1 for count in counts):
            return None
        if words.has({"children", "dependents"}):
            return Fact(f"How many {words.last} do you have?", _COUNT), counts
        unit = "family" if words.has({"family"}) else "household"
        return Fact(f"How many people are in your {unit}, counting you?", _COUNT), counts
    choices = tuple(name_of(cell.text, fallback="") for cell in cells)
    if any(amounts) or "" in choices or len(set(choices)) < len(cells):
        return None
    kind = FactType("one_of", choices=choices)
    return Fact(question("what is your" + words), kind), choices


def within_limit(clause: Clause, limits: Sequence[LimitTable]) -> Condition | None:
    """ "Your income is at or below the amount in the table"."""
    words = clause.whole
    if not limits or any(each.kind == "money" for each in quantities_in(words.text)):
        return None
    money = words.index(cues("measure.money"))
    if money is None or not clause.predicate.has(cues("table.references")):
        return None
    if not (words.has(cues("measure.incomes")) or money < len(clause.subject)):
        return None
    period = period_in(words)
    fitting = [limit for limit in limits if period and period_in(limit.heading) == period]
    named = clause.subject if money < len(clause.subject) else None
    limit = only_limit(fitting or limits)
    return lookup(limit, _operator(clause.predicate), named, words) if limit else None


def only_limit(limits: Sequence[LimitTable]) -> LimitTable | None:
    """The first, if the others only give it for other periods. Otherwise we cannot tell which."""
    periods = {period_in(limit.heading) for limit in limits}
    return limits[0] if limits and len(periods) == len(limits) else None


def lookup(limit: LimitTable, operator: Operator, name: Phrase | None, words: Phrase) -> Lookup:
    by_household = limit.key.type == _COUNT
    if name is None or name.at(0) not in lx.DEFINITE or name.keys == ("your", "income"):
        name = phrase("your household income" if by_household else "your income")
    first = limit.table.rows[0].cells[1]
    period = period_in(limit.heading) or period_in(words) or usual_period(name, first)
    value = money_fact(name, limit.currency, period)
    return Lookup(value, operator, limit.table, limit.key, words.span)


def _operator(predicate: Phrase) -> Operator:
    if predicate.has({"exceed", "exceeds"}):
        return ">"
    if cues("table.at_most").find(predicate):
        return "=<"
    if cues("table.above").find(predicate):
        return ">"
    below = cues("table.strictly_below").find(predicate)
    return "<" if below and below[1] < len(predicate) else "=<"
