"""What limits a rule that has no "if": a purpose, a place, a time, or a greatest amount."""

from dataclasses import replace

from nesy_rag.core.values import FactType
from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, question, said_of_you
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.quantities import Quantity, quantities_in
from nesy_rag.synthesis.english.conditions import clause_condition, condition_of
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import ALWAYS, Compare, Condition, Fact, all_of
from nesy_rag.synthesis.english.setting import Setting


def scoped(action: Phrase, setting: Setting) -> tuple[Phrase, Condition]:
    """ "Take leave | to attend a funeral": the action itself, and when it is meant."""
    action, limit = _limited(action)
    start = _scope_start(action)
    if start is None:
        return action, limit
    return action[:start], all_of([_when(action[start:], setting), limit])


def _scope_start(action: Phrase) -> int | None:
    for index in range(2, len(action)):
        key, following = action.at(index), action.at(index + 1)
        if key not in cues("scope.prepositions") or cues("scope.unbounded").at(action, index):
            continue
        if action.at(index - 1) in lx.PREPOSITIONS or lx.is_participle(action.at(index - 1)):
            continue
        particular = following in lx.DEFINITE or following in lx.OBJECT_PRONOUNS
        named = index + 1 < len(action) and action.words[index + 1].text[0].isupper()
        if key in ("for", "after", "before", "during", "within", "while", "abroad", "outside"):
            return index
        if key == "to" and "VB" in lx.tags(following) and not named:
            return index
        if key in ("on", "in") and following and not particular and not named:
            return index
    return None


def _when(words: Phrase, setting: Setting) -> Condition:
    if words.at(0) in ("after", "while") and words.at(1) in lx.PRONOUNS:
        return condition_of(words[1:], setting)
    if words.at(0) in ("abroad", "outside"):
        return clause_condition(said_of_you("are" + words), setting)
    return clause_condition(Clause(phrase("it"), "is" + words), setting)


def _limited(action: Phrase) -> tuple[Phrase, Condition]:
    """ "Carry over up to 5 days of leave" → "carry over leave", for at most 5 days."""
    for amount in quantities_in(action.text):
        start, end = action.covering(amount.start, amount.end)
        if not cues("measure.limits").at(action, start) or len(amount.tests) != 1:
            continue
        fact = _amount_fact(action, amount, start, end)
        if fact is None:
            break
        rest = action[end:]
        rest = rest[1:] if rest and rest.words[0].is_aside else rest
        rest = rest[1:] if rest.at(0) == "of" else rest
        verb = action[: start - (action.at(start - 1) in ("for", "of"))]
        shorter = verb + rest if len(verb + rest) > 1 else action
        return shorter, Compare(fact, amount.tests, action[start:end].span)
    return action, ALWAYS


def _amount_fact(action: Phrase, amount: Quantity, start: int, end: int) -> Fact | None:
    verb, rest = action[:start], action[end:].without_asides()
    thing = rest[: nouns.head_end(rest[1:]) + 1] if rest.at(0) == "of" else Phrase()
    rate = f"a {amount.period}" if amount.period else ""
    wish = "do you want to" + verb.trimmed({"of"})
    if amount.kind == "duration":
        kind = FactType("duration", unit=amount.unit)
        return Fact(question(f"how many {amount.unit} {rate}" + thing + wish), kind)
    if amount.kind == "money":
        kind = FactType("money", currency=amount.currency, period=amount.period or "once")
        return Fact(question("how much" + wish + rate), kind)
    counted = rest[: nouns.head_end(rest)]
    if amount.kind == "number" and lx.is_plural(counted.last) and not counted.has({","}):
        kind = replace(FactType("integer"), least=0)
        return Fact(question("how many" + counted + rate + wish), kind)
    return None
