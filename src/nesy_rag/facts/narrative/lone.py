"""A story's only sum or length of time, given to the question that is nearest in meaning.

"They quoted me $900" answers "How much does the repair cost?", though they share no word.
"""

from collections.abc import Iterator, Mapping
from datetime import date

from nesy_rag.core.errors import UnclearValueError
from nesy_rag.core.values import FactType
from nesy_rag.facts.narrative.amounts import Amounts
from nesy_rag.facts.narrative.clauses import Clause
from nesy_rag.facts.narrative.evidence import has_a_rival
from nesy_rag.facts.narrative.related import Found, as_told, is_of_kind, is_time_away, themes_in
from nesy_rag.facts.wording.questions import Point
from nesy_rag.facts.wording.vocabulary import meaning_in, mentions, opens
from nesy_rag.language.quantities import Quantity
from nesy_rag.models.interfaces import Embedder

_LEAST_COSINE = {"money": 0.33, "duration": 0.4}
_LEAST_LEAD = 0.08


def lone_amounts(
    asked: Mapping[Point, FactType], amounts: Amounts, embedder: Embedder
) -> Iterator[tuple[Point, Found]]:
    """Only where the words gave the amount to none of the questions."""
    for kind, least in _LEAST_COSINE.items():
        points = [point for point, type in asked.items() if type.kind == kind]
        clauses = amounts.narrative.clauses
        told = [(clause, each) for clause in clauses for each in clause.quantities]
        told = [(clause, each) for clause, each in told if each.kind == kind]
        if len(told) != 1 or not points or any(amounts.answering(p, asked[p]) for p in points):
            continue
        ((clause, amount),) = told
        said, *vectors = embedder.embed_queries([clause.text, *(each.text for each in points)])
        cosines = {each: float(said @ vector) for each, vector in zip(points, vectors, strict=True)}
        best = max(cosines, key=cosines.__getitem__)
        # Two limits on one amount are no rivals.
        rival = max((cosines[each] for each in points if each.ideas != best.ideas), default=0)
        if cosines[best] < max(least, rival + _LEAST_LEAD):
            continue
        for point in (each for each in points if each.ideas == best.ideas):
            fits = _may_answer(point, asked[point], clause, amount, amounts)
            if fits and (found := _found(clause, amount, asked[point], amounts.today)):
                yield point, found


def _may_answer(
    point: Point, type: FactType, clause: Clause, amount: Quantity, amounts: Amounts
) -> bool:
    is_told = amount.start < clause.wished_from or point.takes_wishes
    is_denied = mentions("negators", clause.before(amount)) or clause.is_past
    if is_denied or not is_told or not amounts.narrative.is_about(clause, point.person):
        return False
    if has_a_rival(point.ideas, clause.ideas) or opens("deadline", point.text):
        return False
    if type.kind == "duration":
        ours, theirs = themes_in(point.text), themes_in(clause.text)
        is_another = ours and (theirs - ours or is_time_away(point, clause, amount))
        return is_of_kind(clause, amount, point, type) and not is_another
    return _is_the_sum_asked(point, type, clause, amount, amounts)


def _is_the_sum_asked(
    point: Point, type: FactType, clause: Clause, amount: Quantity, amounts: Amounts
) -> bool:
    """An income must be whole, which only `Money` can tell. Any sum may be a cost."""
    asked = meaning_in("money_topics", point.text)
    topics = {each.topic for each in amounts.money.sums} - {"cost", asked}
    is_partial = mentions("not_the_amount", clause.before(amount)[-40:]) or (
        opens("a_difference", clause.after(amount)) or mentions("per_person", clause.text)
    )
    recurs = type.period not in (None, "once")
    return (
        asked != "income"
        and not (asked and topics)
        and not is_partial
        and recurs == bool(amount.period)
    )


def _found(clause: Clause, amount: Quantity, type: FactType, today: date) -> Found | None:
    try:
        return Found(as_told(clause, amount, type, today), clause.quote)
    except UnclearValueError:
        return None
