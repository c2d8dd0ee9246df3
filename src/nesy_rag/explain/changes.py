"""A change that would bring a yes, in plain words."""

from dataclasses import replace

from nesy_rag.core.values import FactType
from nesy_rag.explain.conditions import type_to_show
from nesy_rag.explain.values import capitalised, shown
from nesy_rag.reasoning.changes import Change, Shift
from nesy_rag.reasoning.tree import Facts

_MOST_REMAINING = 3


def change_text(change: Change, facts: Facts) -> str:
    """ "Eligible from 3 May 2027.", or each fact's question with the answer that it would take."""
    parts = [_shift_text(shift, facts) for shift in change.shifts]
    if change.day:
        opening = "May be eligible" if change.remaining else "Eligible"
        parts.append(f"{opening} from {shown(change.day, FactType('date'))}")
    text = ". And: ".join(parts) + "."
    if len(change.remaining) > _MOST_REMAINING:
        return f"{text} It would still depend on {len(change.remaining)} more answers."
    if change.remaining:
        questions = " ".join(facts[fact].question for fact in change.remaining)
        return f"{text} It would still depend on: {questions}"
    return text


def _shift_text(shift: Shift, facts: Facts) -> str:
    fact = facts[shift.fact]
    fact_type = type_to_show(fact)
    after, before = shown(shift.after, fact_type), shown(shift.before, fact_type)
    text = f"{fact.question} {capitalised(after)} instead of {before}"
    if shift.difference is None:
        return text
    if fact_type.kind == "age":
        fact_type = replace(fact_type, unit="years")
    gap = shown(abs(shift.difference), fact_type)
    if shift.difference < 0:
        return f"{text} ({gap} over the limit)"
    if fact_type.unit:
        amount, _, unit = gap.rpartition(" ")
        return f"{text} ({amount} more {unit})"
    return f"{text} ({gap} more)"
