"""Times told from today: "yesterday", "last month", "since March", "all my life"."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from fractions import Fraction

from nesy_rag.core.values import Test
from nesy_rag.facts.narrative.clauses import Clause
from nesy_rag.facts.wording.vocabulary import form, meanings_in, mentions, table
from nesy_rag.language.quantities import Quantity

_YOUNGEST_WRITER = Fraction(12)


def moments_in(clause: Clause, today: date) -> Iterator[Quantity]:
    """Each as the run of past days that it may mean."""
    found = [(words, _days(name, today)) for name, words in meanings_in("moments", clause.told)]
    if not mentions("future", clause.told):
        for words in form("bare_month").finditer(clause.told):
            month = table("months").index(words[1].capitalize()) + 1
            if month != today.month:
                found.append((words, _month(today.year - (month > today.month), month)))
    for words, (first, last) in found:
        tests = (Test("=", first),) if first == last else (Test(">=", first), Test("=<", last))
        yield Quantity(clause.start + words.start(), clause.start + words.end(), "date", tests)
    if life := form("all_my_life").search(clause.told):
        span = clause.start + life.start(), clause.start + life.end()
        yield Quantity(*span, "duration", (Test(">=", _YOUNGEST_WRITER),), unit="years")


def _days(name: str, today: date) -> tuple[date, date]:
    match name:
        case "yesterday":
            return today - timedelta(days=1), today - timedelta(days=1)
        case "last_week":
            return today - timedelta(days=14), today - timedelta(days=1)
        case "last_month":
            end = today - timedelta(days=today.day)
            return _month(end.year, end.month)
    return date(today.year - 1, 1, 1), date(today.year - 1, 12, 31)


def _month(year: int, month: int) -> tuple[date, date]:
    return date(year, month, 1), date(year, month, monthrange(year, month)[1])
