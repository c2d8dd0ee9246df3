"""Which words of the text a step rests on."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from nesy_rag.core.modules import Quote
from nesy_rag.core.proof import Cited
from nesy_rag.core.results import Citation
from nesy_rag.documents.blocks import plain_text
from nesy_rag.explain.outline import Group, Node, Row, Silence, Tests
from nesy_rag.language.quantities import quantities_in
from nesy_rag.reasoning.tree import Facts

Cite: TypeAlias = Callable[[str, Quote], Citation]
"""Takes a module's name and one of its quotes."""

_LONGEST_QUOTE = 160
# Between a heading and its text, or two items, which would otherwise run together.
_UNPUNCTUATED_BREAK = re.compile(r"(?<=\w)\n")
# Each turn of a conversation words the same quotes again.
_REMEMBERED = 4096


def source_of(node: Node, facts: Facts) -> Cited | None:
    """The node's own words, best first. A bare group has none."""
    match node:
        case Tests():
            cited: Cited | None = _source_of_tests(node, facts)
        case Row(given):
            cited = given.cited
        case Silence(point):
            cited = point.cited
        case Group(rule=rule):
            cited = rule.cited if rule else None
    return cited if cited and cited.quotes else None


@lru_cache(maxsize=_REMEMBERED)
def quoted(text: str, longest: int = _LONGEST_QUOTE) -> str:
    """Source words on one line, without markup, cut short if they are long."""
    # A quote may begin or end inside bold text, which leaves its marks unpaired.
    lines = plain_text(text).replace("**", "")
    words = " ".join(_UNPUNCTUATED_BREAK.sub(" · ", lines).split()) or " ".join(text.split())
    if len(words) > longest:
        words = words[:longest].rsplit(" ", 1)[0] + "…"
    return f"“{words.rstrip(',;:')}”"


def _source_of_tests(tests: Tests, facts: Facts) -> Cited:
    """A fact's own words say more than its rule's, and best of all are those with the limit."""
    check = tests.conditions[0].check
    clause = check.cited
    # A fact that modules share quotes only one of them, which may not be the rule that ran.
    own = (facts[fact] for fact in (*check.unknown, *check.facts))
    fact = next((fact for fact in own if fact.module == clause.module), None)
    quotes = sorted(fact.quotes if fact else (), key=lambda quote: _distance(quote, clause.quotes))
    quotes += clause.quotes
    limit = check.right
    if isinstance(limit, Fraction) and len(quotes) > 1:
        quotes.sort(key=lambda quote: not _states(quote.text, limit))
    return Cited(clause.module, tuple(quotes))


def _distance(quote: Quote, others: Sequence[Quote]) -> float:
    gaps = (
        max(other.start - quote.end, quote.start - other.end, 0)
        for other in others
        if other.chunk == quote.chunk
    )
    return min(gaps, default=float("inf"))


@lru_cache(maxsize=_REMEMBERED)
def _states(text: str, number: Fraction) -> bool:
    return any(test.constant == number for found in quantities_in(text) for test in found.tests)
