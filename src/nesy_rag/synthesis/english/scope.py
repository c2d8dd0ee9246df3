"""What limits a rule that has no "if": a purpose, a place, a time, or a greatest amount."""

from nesy_rag.core.values import FactType
from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, question, said_of_you
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.quantities import Quantity, quantities_in
from nesy_rag.synthesis.english.conditions import clause_condition, condition_of, kind_of
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import ALWAYS, Compare, Condition, Fact, all_of
from nesy_rag.synthesis.english.questions import asked
from nesy_rag.synthesis.english.setting import Setting


def scoped(
    subject: Phrase, verb: str, action: Phrase, setting: Setting
) -> tuple[Phrase, Condition]:
    """ "Take leave | to attend a funeral": the action itself, and when it is meant."""
    action, limit = _limited(action, is_yours=subject.keys == ("you",) and verb == "can")
    start = next((i for i in range(1, len(action)) if _opens_scope(action, i)), None)
    if start is None:
        return _narrowed_object(action) if limit == ALWAYS else (action, limit)
    return action[:start], all_of([_when(action[start:], setting), limit])


def purposed(action: Phrase) -> tuple[Phrase, Condition]:
    """ "Hold a licence | to sell food": a duty binds those who have that purpose."""
    for index in range(2, len(action)):
        if action.at(index) == "to" and lx.is_verb_first(action.at(index + 1)):
            if _opens_scope(action, index) and len(action) > index + 2:
                return action[:index], asked(said_of_you("want" + action[index:]))
    return action, ALWAYS


def _narrowed_object(action: Phrase) -> tuple[Phrase, Condition]:
    """ "Bring bags that are too heavy" speaks of some bags only."""
    index = action.index({"that", "which", "who"}, 2)
    if index is None or action.at(index - 1) == "," or action[1:index].has(lx.PREPOSITIONS):
        return action, ALWAYS
    if action.at(0) in ("be", "have") or lx.is_auxiliary(action.at(0)):
        return action, ALWAYS
    return action[:index], asked(Clause(phrase("it"), "is" + nouns.one_of(action[1:])))


def _opens_scope(action: Phrase, index: int) -> bool:
    key, previous, following = action.at(index), action.at(index - 1), action.at(index + 1)
    if key not in cues("scope.prepositions") or cues("scope.unbounded").at(action, index):
        return False
    if index == 1 and key in ("for", "to", "in", "on"):
        return False
    if previous in lx.PREPOSITIONS and previous != "off":
        return False
    if key in ("for", "after", "before", "during", "within", "abroad", "outside"):
        return not action[index:].has(cues("scope.idle")) and action.keys[index + 1 :] != ("you",)
    named = index + 1 < len(action) and action.words[index + 1].text[0].isupper()
    if cues("purpose.openers").at(action, index) > 1:
        return True
    if key == "to":
        governed = previous in cues("scope.governing") or following == "help"
        return "VB" in lx.tags(following) and not named and not governed
    particular = following in lx.DEFINITE or following in lx.OBJECT_PRONOUNS or following == "a"
    return key in ("on", "in") and bool(following) and not particular and not named


def _when(words: Phrase, setting: Setting) -> Condition:
    if words.at(0) == "after" and words.at(1) in lx.PRONOUNS:
        return condition_of(words[1:], setting)
    if words.at(0) in ("abroad", "outside"):
        return clause_condition(said_of_you("are" + words), setting)
    if words.at(0) == "for" and nouns.is_person(words[1:]) and lx.is_plural(nouns.head(words[1:])):
        return kind_of(words[1:], setting)
    return asked(Clause(phrase("it"), "is" + words))


def _limited(action: Phrase, *, is_yours: bool) -> tuple[Phrase, Condition]:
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
    end = next((i + 1 for i, key in enumerate(rest.keys[:4]) if lx.is_plural(key)), 0)
    if amount.kind == "number" and end:
        return Fact(question("how many" + rest[:end] + rate + wish), FactType("integer", least=0))
    return None
