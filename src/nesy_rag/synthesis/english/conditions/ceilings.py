"""The greatest amount that a permission reaches to: "you can carry over up to 5 days"."""

from nesy_rag.core.values import FactType
from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.quantities import Quantity, quantities_in
from nesy_rag.language.rewording import question
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import ALWAYS, Compare, Condition, Fact


def capped(action: Phrase, *, is_yours: bool) -> tuple[Phrase, Condition]:
    """ "Carry over up to 5 days of leave" → "carry over leave", for at most 5 days."""
    for amount in quantities_in(action.text):
        start, end = action.covering(amount.start, amount.end)
        if not cues("measure.limits").at(action, start) or len(amount.tests) != 1:
            continue
        verb = action[:start].trimmed({"for", "of"})
        rest = action[end:]
        rest = rest[1:] if rest and rest.words[0].is_aside else rest
        wanted = is_yours and verb.at(0) not in ("be", "") and len(verb) <= 3
        fact = _amount_fact(amount, rest.without_asides(), verb if wanted else None)
        if fact is None:
            break
        limit = Compare(fact, amount.tests, action[start:end].span)
        if amount.kind == "number":
            rest = _counted(rest) + rest[len(_counted(rest)) :]
        if rest.at(0) == "of" or amount.kind == "number":
            return verb + rest.trimmed({"of"}), limit
        return (verb + rest if action.at(start - 1) == "for" else action), limit
    return action, ALWAYS


def _amount_fact(amount: Quantity, rest: Phrase, verb: Phrase | None) -> Fact | None:
    wish = phrase("is it for") if verb is None else "do you want to" + verb
    rate = f"a {amount.period}" if amount.period else ""
    if amount.kind == "duration":
        thing = rest[: nouns.head_end(rest[1:]) + 1] if rest.at(0) == "of" else Phrase()
        wish = wish if thing or verb is None or len(verb) < 3 else phrase("is it for")
        words = f"how many {amount.unit} {rate}" + thing + wish
        return Fact(question(words), FactType("duration", unit=amount.unit))
    if amount.kind == "money":
        kind = FactType("money", currency=amount.currency, period=amount.period or "once")
        return Fact(question("how much" + wish + rate), kind)
    if amount.kind != "number" or not rest or lx.is_function_word(rest.at(0)):
        return None
    return Fact(question("how many" + _counted(rest) + rate + wish), FactType("integer", least=0))


def _counted(rest: Phrase) -> Phrase:
    """In the plural, so that "1 pass" and "3 passes" count the same thing."""
    plurals = (index + 1 for index, key in enumerate(rest.keys[:4]) if lx.is_plural(key))
    end = next(plurals, nouns.head_end(rest))
    return rest[:end].with_word(end - 1, lx.plural(rest.at(end - 1))) if end else rest
