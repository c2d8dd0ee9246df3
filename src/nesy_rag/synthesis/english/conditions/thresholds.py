"""A clause that compares one amount with a limit → a typed fact, asked once for its value.

A clause is typed only where its shape says whose amount it is. Any other stays a yes/no question.
"""

from dataclasses import dataclass, replace
from fractions import Fraction

from nesy_rag.core.values import FactType, Period, Test
from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, inverted, question
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.quantities import Quantity, quantities_in
from nesy_rag.synthesis.english.conditions.questions import asked
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import Compare, Condition, Fact, Share, all_of

_OLDEST = 120
# Past this many words, a duration may well belong to a later verb than the clause's own.
_LONGEST_ACTIVITY = 9
_PERIODS: dict[str, Period] = {"yearly": "year", "monthly": "month", "weekly": "week"}
_HIGHEST_MONTHLY_INCOME = 10_000


@dataclass(frozen=True, slots=True)
class Measured:
    """A clause, cut around its one amount."""

    clause: Clause
    before: Phrase
    amount: Quantity
    after: Phrase

    @property
    def bare(self) -> Clause:
        return replace(self.clause, predicate=self.before)

    @property
    def is_copular(self) -> bool:
        """Nothing but "is" or "exceeds" stands between the subject and the amount."""
        verb = self.before[self.clause.verb_index :]
        return verb.keys in ((), ("does",), ("do",)) or cues("measure.verbs").is_all_of(verb)

    def compared(self, words: Phrase, kind: FactType) -> Compare:
        return Compare(Fact(question(words), kind), self.amount.tests, self.clause.whole.span)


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
        _age,
        _share,
        _named_amount,
        _sized_thing,
        _date,
        _duration,
        _money,
        _count,
    ):
        if condition := construction(measured):
            return condition
    return None


def _has_other_amounts(after: Phrase) -> bool:
    """An alternative that the amount does not cover: "over 60, or widowed"."""
    return after.at(0) in ("or", ",") or after.has({"whichever"})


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


def _age(found: Measured) -> Condition | None:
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


def _share(found: Measured) -> Condition | None:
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


def _named_amount(found: Measured) -> Condition | None:
    """ "Your savings are under £6,000"; "you have a rating of 30% or more"."""
    amount, before = found.amount, found.before
    tests = amount.tests
    if found.is_copular and found.clause.subject.at(0) in lx.DEFINITE:
        name = found.clause.subject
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


def _sized_thing(found: Measured) -> Condition | None:
    """ "It is a flight under 6 hours"; "it is for meals over $75 a head"."""
    amount, after = found.amount, found.after
    if found.clause.whole.keys[:2] != ("it", "is") or not amount.compared:
        return None
    named = found.before[1:].trimmed({"for", "of", "lasting", "costing"})
    if len(nouns.without_determiners(named)) > 2 or named.has(lx.PREPOSITIONS):
        return None
    if (after and after.at(0) != "per") or lx.is_participle(named.last):
        return None
    thing = "the" + nouns.without_determiners(nouns.one_of(named)) if named else phrase("it")
    if amount.kind == "money":
        period = amount.period or "once"
        words = "how much is" + thing + after + (f"per {period}" if amount.period else "")
        return found.compared(words, FactType("money", currency=amount.currency, period=period))
    if amount.kind == "duration" and not (amount.period or found.clause.whole.has({"within"})):
        kind = FactType("duration", unit=amount.unit)
        return found.compared(f"how many {amount.unit} long is" + thing, kind)
    return None


def _date(found: Measured) -> Condition | None:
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
    return found.compared("when" + inverted(clause), FactType("date"))


def _duration(found: Measured) -> Condition | None:
    amount, before, after = found.amount, found.before, found.after
    if amount.kind != "duration" or found.clause.predicate.has({"within", "ago", "that", ","}):
        return None
    unit = f"working {amount.unit}" if amount.working_time else str(amount.unit)
    kind = FactType("float" if amount.period or amount.working_time else "duration")
    kind = replace(kind, unit=amount.unit) if kind.kind == "duration" else kind
    rate = f"a {amount.period}" if amount.period else ""
    if before.last == "for" and 1 < len(before) <= _LONGEST_ACTIVITY:
        if not amount.compared:
            # "Have worked here for a year" is met by two years as well.
            if found.clause.verb not in lx.HAVE:
                return None
            at_least = (Test(">=", amount.tests[0].constant),)
            found = replace(found, amount=replace(amount, tests=at_least))
        rest = inverted(replace(found.clause, predicate=before[:-1] + after))
        return found.compared(f"for how many {unit} {rate}" + rest, kind)
    if not amount.compared or not _is_object(found) or found.clause.verb in lx.BE:
        return None
    counted = (
        after
        if after.at(0) == "of" or after[:2].has({"experience", "service", "notice"})
        else Phrase()
    )
    rest = inverted(replace(found.clause, predicate=before + (Phrase() if counted else after)))
    counted = "of" + counted if counted and counted.at(0) != "of" else counted
    return found.compared(f"how many {unit} {rate}" + counted + rest, kind)


def _is_object(found: Measured) -> bool:
    """The amount comes straight after the verb."""
    last = found.before.last
    verbs = len(found.before) - found.clause.verb_index
    is_verb = lx.is_auxiliary(last) or any(tag.startswith("VB") for tag in lx.tags(last))
    return is_verb and 0 < verbs <= 1 + found.clause.has_auxiliary


def _money(found: Measured) -> Condition | None:
    """ "You earn at least £120 a week"; "it costs over $50"."""
    amount = found.amount
    if amount.kind != "money" or not amount.compared or not _is_object(found):
        return None
    period = amount.period or usual_period(found.before, amount.tests[0].constant)
    rest = inverted(replace(found.clause, predicate=found.before + found.after))
    words = "how much" + rest + (f"per {period}" if period != "once" else "")
    return found.compared(words, FactType("money", currency=amount.currency, period=period))


def _count(found: Measured) -> Condition | None:
    """ "You have fewer than 12 credits"."""
    amount, after = found.amount, found.after
    if amount.kind != "number" or not amount.compared or not _is_object(found):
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
