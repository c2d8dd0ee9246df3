"""Limits on money, on shares of it, and on other amounts that have a name."""

from dataclasses import replace
from fractions import Fraction

from nesy_rag.core.values import FactType, Period, Test
from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import Quantity
from nesy_rag.language.rewording import inverted, question
from nesy_rag.synthesis.english.conditions.measured import Measured, is_object
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import Compare, Condition, Fact, Share

_PERIODS: dict[str, Period] = {"yearly": "year", "monthly": "month", "weekly": "week"}
_HIGHEST_MONTHLY_INCOME = 10_000


def share(found: Measured) -> Condition | None:
    """ "You spend over a third of your income on rent"; "your rent is over 30% of your income"."""
    amount, after = found.amount, found.after
    constant = amount.tests[0].constant
    if len(amount.tests) > 1 or not amount.compared or not isinstance(constant, Fraction):
        return None
    fraction = constant / 100 if amount.kind == "percent" else constant
    spent_on = after.index({"on"})
    whole = after[1:spent_on]
    if after.keys[:2] != ("of", "your") or fraction > 1 or whole.last not in cues("measure.money"):
        return None
    if spent_on is not None and found.before.last in ("spend", "pay"):
        bought = after[spent_on + 1 :].dropping({"your"})
        part = ("your" if bought.last in cues("measure.money") else "your spending on") + bought
    elif spent_on is None and found.is_copular:
        part = found.clause.subject
    else:
        return None
    period = period_in(whole + part) or "month"
    facts = (money_fact(part, "", period), money_fact(whole, "", period))
    return Share(facts[0], amount.tests[0].operator, fraction, facts[1], found.clause.whole.span)


def period_in(words: Phrase) -> Period | None:
    named = (
        of for key in words.keys for name, of in _PERIODS.items() if key in cues(f"measure.{name}")
    )
    return next(named, None)


def money_fact(name: Phrase, currency: str, period: Period) -> Fact:
    """The question for a named amount. An empty currency is that of the rest of the chunk."""
    name = lx.uncapitalised(name)
    if period != "once" and not period_in(name):
        name = name + f"per {period}"
    verb = "what are" if lx.is_plural(nouns.head(name)) else "what is"
    return Fact(question(verb + name), FactType("money", currency=currency, period=period))


def named_amount(found: Measured) -> Condition | None:
    """ "Your savings are under £6,000"; "you have a rating of 30% or more"."""
    amount, before = found.amount, found.before
    tests = amount.tests
    if found.is_copular and found.clause.subject.at(0) in lx.DEFINITE:
        name = found.clause.subject
    elif found.is_copular and _is_bare_name(found.clause.subject):
        name = "the" + lx.uncapitalised(found.clause.subject)
    elif found.clause.verb in lx.HAVE and not found.clause.has_auxiliary:
        name = nouns.without_determiners(found.bare.complement.trimmed({"of"}))
        if name.at(0) in ("minimum", "maximum") and not amount.compared:
            tests = (Test(">=" if name.at(0) == "minimum" else "=<", tests[0].constant),)
            name = name[1:]
        named = before.last == "of" or name.last in cues("measure.money")
        if not named or not name or name.has(lx.PREPOSITIONS) or name.keys == ("total",):
            return None
        owner = found.clause.subject
        name = "your" + name if owner.keys == ("you",) else "the" + name + "of" + owner
    else:
        return None
    qualifies = found.after.at(0) in ("before", "after", "in") and len(found.after) <= 4
    if tests[0].operator == "=" or nouns.is_person(name) or (found.after and not qualifies):
        return None
    fact = (
        _fact_named(name + found.after, amount)
        if amount.kind == "money" or not found.after
        else None
    )
    return Compare(fact, tests, found.clause.whole.span) if fact else None


def _is_bare_name(subject: Phrase) -> bool:
    """ "Purchase price", as a list item has it."""
    return subject.last in cues("measure.money") and not any(map(lx.is_function_word, subject.keys))


def _fact_named(name: Phrase, amount: Quantity) -> Fact | None:
    name = lx.uncapitalised(name)
    match amount.kind:
        case "money":
            period = (
                amount.period or period_in(name) or usual_period(name, amount.tests[0].constant)
            )
            return money_fact(name, amount.currency or "", period)
        case "percent":
            return Fact(question("what is" + name + ", in percent"), FactType("float"))
        case "number":
            return Fact(question("what is" + name), FactType("float"))
        case "duration" if not amount.period and not amount.working_time:
            words = f"how many {amount.unit} long is" + name
            return Fact(question(words), FactType("duration", unit=amount.unit))
    return None


def usual_period(name: Phrase, limit: object) -> Period:
    """An income limit that names no period is a yearly one, unless it is too small to be."""
    large = isinstance(limit, Fraction) and limit > _HIGHEST_MONTHLY_INCOME
    return "year" if large and name.has(cues("measure.incomes")) else "once"


def paid_amount(found: Measured) -> Condition | None:
    """ "You earn at least £120 a week"; "it costs over $50"."""
    amount = found.amount
    if amount.kind != "money" or not amount.compared or not is_object(found):
        return None
    period = amount.period or usual_period(found.before, amount.tests[0].constant)
    rest = inverted(replace(found.clause, predicate=found.before + found.after))
    words = "how much" + rest + (f"per {period}" if period != "once" else "")
    return found.compared(words, FactType("money", currency=amount.currency, period=period))
