"""Limits on ages, dates and durations."""

from dataclasses import replace
from fractions import Fraction

from nesy_rag.core.values import FactType, Test
from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import Quantity
from nesy_rag.language.rewording import inverted
from nesy_rag.synthesis.english.conditions.measured import Measured, is_object
from nesy_rag.synthesis.english.conditions.questions import asked
from nesy_rag.synthesis.english.logic import Condition, all_of

_OLDEST = 120
# Past this many words, a duration may well belong to a later verb than the clause's own.
_LONGEST_ACTIVITY = 9


def is_age(amount: Quantity) -> bool:
    """Whether an amount that is said of a person can be their age in years."""
    years = amount.kind == "number" or amount.unit == "years"
    whole = all(
        isinstance(test.constant, Fraction)
        and test.constant.denominator == 1
        and 0 <= test.constant <= _OLDEST
        for test in amount.tests
    )
    return (
        (amount.compared or amount.kind == "age")
        and years
        and whole
        and bool(amount.tests)
        and not amount.period
    )


def age_of(found: Measured) -> Condition | None:
    subject, after = found.clause.subject, found.after
    person = subject.keys in (("you",), ("they",)) or nouns.is_person(subject)
    if lx.is_plural(nouns.head(subject)) and len(subject) > 1:
        return None
    if not (person and found.is_copular and is_age(found.amount)) or subject.has(lx.CONJUNCTIONS):
        return None
    if found.clause.verb not in ("is", "are") or subject.at(0) in ("a", "an", "any", "one"):
        return None
    age = found.compared("how old" + inverted(found.bare), FactType("age"))
    if not after:
        return age
    # "18 on the day of the exam" is not today's age.
    if after.at(0) == "with" and subject.keys == ("you",):
        return all_of([age, asked(Clause(subject.uncited(), "have" + after[1:]))])
    return None


def moment(found: Measured) -> Condition | None:
    if found.amount.kind != "date" or not found.amount.compared or found.after:
        return None
    clause = found.bare
    if not clause.verb or clause.verb in lx.MODALS or clause.whole.has(lx.CONJUNCTIONS):
        return None
    if clause.subject.at(0) in (
        "one",
        *("you", "they") * (len(found.before) == 1 and clause.verb in lx.BE),
    ):
        return None
    if clause.verb in lx.HAVE or found.before.has({"getting", "receiving", "living", "working"}):
        return None
    if clause.whole.keys[:2] == ("it", "is") and clause.complement:
        # "It is an application received after…" is about when the application was received.
        thing = nouns.without_determiners(clause.complement)
        if len(thing) < 2 or not lx.is_participle(thing.last):
            return None
        clause = Clause("the" + nouns.singular(thing[:-1]), "was" + thing[-1:])
    return found.compared("when" + inverted(clause), FactType("date"))


def duration(found: Measured) -> Condition | None:
    amount, before, after = found.amount, found.before, found.after
    if amount.kind != "duration" or found.clause.predicate.has({"within", "ago", "that", ","}):
        return None
    unit = f"working {amount.unit}" if amount.working_time else str(amount.unit)
    kind = FactType("float" if amount.period or amount.working_time else "duration")
    kind = replace(kind, unit=amount.unit) if kind.kind == "duration" else kind
    rate = f"a {amount.period}" if amount.period else ""
    if before.last == "here" and not amount.period:
        before = before + "for"
    if before.last == "for" and 1 < len(before) <= _LONGEST_ACTIVITY:
        if not amount.compared:
            # "Have worked here for a year" is met by two years as well.
            if found.clause.verb not in lx.HAVE:
                return None
            at_least = (Test(">=", amount.tests[0].constant),)
            found = replace(found, amount=replace(amount, tests=at_least))
        rest = inverted(replace(found.clause, predicate=before[:-1] + after))
        return found.compared(f"for how many {unit} {rate}" + rest, kind)
    if not amount.compared or not is_object(found) or found.clause.verb in lx.BE:
        return None
    counted = (
        after
        if after.at(0) == "of" or after[:2].has({"experience", "service", "notice"})
        else Phrase()
    )
    rest = inverted(replace(found.clause, predicate=before + (Phrase() if counted else after)))
    counted = "of" + counted if counted and counted.at(0) != "of" else counted
    return found.compared(f"how many {unit} {rate}" + counted + rest, kind)
