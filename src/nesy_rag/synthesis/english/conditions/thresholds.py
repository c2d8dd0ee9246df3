"""A clause that compares one amount with a limit → a typed fact, asked once for its value.

A clause is typed only where its shape says whose amount it is. Any other stays a yes/no question.
"""

from dataclasses import replace
from fractions import Fraction

from nesy_rag.core.values import FactType
from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.language.rewording import inverted
from nesy_rag.synthesis.english.conditions.amounts import named_amount, paid_amount, share
from nesy_rag.synthesis.english.conditions.measured import Measured, is_object
from nesy_rag.synthesis.english.conditions.times import age_of, duration, moment
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import Condition


def threshold(clause: Clause) -> Condition | None:
    predicate = clause.predicate.trimmed()
    amounts = quantities_in(predicate.text)
    if not amounts or not amounts[0].tests or amounts[0].approximate:
        return None
    # A later amount may only say over what time: "500 hours in the last 6 months".
    if any(each.compared or each.kind != "duration" for each in amounts[1:]):
        return None
    start, end = predicate.covering(amounts[0].start, amounts[0].end)
    if predicate.words[start].is_aside or _has_other_amounts(predicate[end:]):
        return None
    measured = Measured(clause, predicate[:start], amounts[0], predicate[end:].without_asides())
    for construction in (
        age_of,
        share,
        named_amount,
        _sized_thing,
        moment,
        duration,
        paid_amount,
        _count,
    ):
        if condition := construction(measured):
            return condition
    return None


def _has_other_amounts(after: Phrase) -> bool:
    """An alternative that the amount does not cover: "over 60, or widowed"."""
    return after.at(0) in ("or", ",") or after.has({"whichever"})


def _sized_thing(found: Measured) -> Condition | None:
    """ "It is a flight under 6 hours"; "it is for meals over $75 a head"."""
    amount, after = found.amount, found.after
    if found.clause.whole.keys[:2] != ("it", "is") or not amount.compared:
        return None
    named = found.before[1:].trimmed({"for", "of", "lasting", "costing", "worth"})
    if len(nouns.without_determiners(named)) > 2 or named.has(lx.PREPOSITIONS):
        return None
    if (after and after.at(0) != "per") or lx.is_participle(named.last):
        return None
    thing = "the" + nouns.without_determiners(nouns.singular(named)) if named else phrase("it")
    if amount.kind == "money":
        period = amount.period or "once"
        words = "how much is" + thing + after + (f"per {period}" if amount.period else "")
        return found.compared(words, FactType("money", currency=amount.currency, period=period))
    if amount.kind == "duration" and not (amount.period or found.clause.whole.has({"within"})):
        kind = FactType("duration", unit=amount.unit)
        return found.compared(f"how many {amount.unit} long is" + thing, kind)
    return None


def _count(found: Measured) -> Condition | None:
    """ "You have fewer than 12 credits"."""
    amount, after = found.amount, found.after
    if amount.kind != "number" or not amount.compared or not is_object(found):
        return None
    end = nouns.head_end(after)
    if not lx.is_plural(nouns.head(after)) or after.has(lx.CONJUNCTIONS) or after.has(lx.RELATIVES):
        return None
    if found.clause.verb in lx.BE and found.clause.subject.keys != ("there",):
        return None
    rest = inverted(replace(found.clause, predicate=found.before + after[end:]))
    rate = phrase(f"a {amount.period}" if amount.period else "")
    whole = not after.has(cues("measure.units")) and all(
        isinstance(test.constant, Fraction) and test.constant.denominator == 1
        for test in amount.tests
    )
    kind = FactType("integer", least=0) if whole else FactType("float")
    return found.compared("how many" + after[:end] + rate + rest, kind)
