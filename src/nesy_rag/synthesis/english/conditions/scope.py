"""What limits a rule that has no "if": a purpose, a place, or a time."""

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.quantities import has_limit, quantities_in
from nesy_rag.language.rewording import said_of_you
from nesy_rag.synthesis.english.conditions.kinds import it_is
from nesy_rag.synthesis.english.conditions.modality import as_done
from nesy_rag.synthesis.english.conditions.parsing import clause_condition, condition_of, kind_of
from nesy_rag.synthesis.english.conditions.questions import YOU, asked, in_second_person
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import ALWAYS, Condition, Nested, all_of
from nesy_rag.synthesis.english.setting import Setting


def scoped(
    action: Phrase, setting: Setting, *, timing_only: bool = False
) -> tuple[Phrase, Condition]:
    """ "Take leave | to attend a funeral": the action itself, and when it is meant."""
    own = action.index(lx.RELATIVES, 2) or len(action)
    starts = [index for index in range(1, own) if _opens_scope(action, index)]
    timed = next((i for i in starts if action.at(i) in cues("scope.timing")), None)
    if timed is not None:
        timed = with_interval(action, timed)
    if timed is not None and starts[0] < timed and action.at(starts[0] - 1) == "valid":
        timed = None
    when = ALWAYS if timed is None else condition_on(action[timed:], setting)
    action = action[:timed]
    if timing_only:
        return action, when
    if examples := cues("offer.examples").find(action, 1):
        kinds = kind_of(action[examples[1] :], setting) if action[examples[1] :] else ALWAYS
        listed = (
            Nested("listed_case", kinds, action.span, open_list=True) if kinds != ALWAYS else kinds
        )
        return action[: examples[0]], all_of([listed, when])
    if not starts or starts[0] >= len(action):
        action, which = _narrowed_object(action)
        return action, all_of([which, when])
    scope = action[starts[0] :]
    if action.at(starts[0] - 1) == "valid" and _is_a_length_of_time(scope[1:]):
        scope = scope.with_word(0, "within")
    return action[: starts[0]], all_of([condition_on(scope, setting), when])


def _is_a_length_of_time(words: Phrase) -> bool:
    return any(each.start == 0 and each.kind == "duration" for each in quantities_in(words.text))


def with_interval(action: Phrase, index: int) -> int:
    """Where "more than a week | before the trip" starts."""
    amounts = quantities_in(action[:index].text)
    start, end = action.covering(amounts[-1].start, amounts[-1].end) if amounts else (0, 0)
    return start if end == index and start and amounts[-1].compared else index


def purposed(action: Phrase) -> tuple[Phrase, Condition]:
    """ "Hold a licence | to sell food": a duty binds those who have that purpose."""
    for index in range(2, len(action) - 2):
        infinitive = action.at(index) == "to" and lx.is_verb_first(action.at(index + 1))
        if infinitive and _opens_scope(action, index):
            return action[:index], asked(said_of_you("want" + action[index:]))
    return action, ALWAYS


def _narrowed_object(action: Phrase) -> tuple[Phrase, Condition]:
    """ "Bring bags that are too heavy" speaks of some bags only."""
    last = next(reversed(quantities_in(action.text)), None)
    if (
        last
        and last.compared
        and last.end == len(action.text)
        and action.at(1) in ("a", "an", "any")
    ):
        start = action.covering(last.start, last.end)[0]
        return action[:start].trimmed({"worth", "of", "costing"}), it_is(action[1:])
    index = action.index({"that", "which", "who"}, 2)
    if index is None or action.at(index - 1) == "," or action[1:index].has(lx.PREPOSITIONS):
        return action, ALWAYS
    if action.at(0) in ("be", "have") or lx.is_auxiliary(action.at(0)):
        return action, ALWAYS
    return action[:index], asked(Clause(phrase("it"), "is" + nouns.one_of(action[1:])))


def _opens_scope(action: Phrase, index: int) -> bool:
    key, previous, following = action.at(index), action.at(index - 1), action.at(index + 1)
    if not following and key != "abroad":
        return False
    if key not in cues("scope.prepositions") or cues("scope.unbounded").at(action, index):
        return False
    if index == 1 and key in ("for", "to", "in", "on"):
        return False
    if (previous in lx.PREPOSITIONS and previous != "off") or (key == "on" and following == "to"):
        return False
    ownself = following in ("you", "your") and len(action) <= index + 3 and key == "for"
    if key in ("for", "after", "before", "during", "within", "abroad", "outside"):
        return not action[index:].has(cues("scope.idle")) and not ownself
    if key in ("at", "from"):
        return following == "age" and action.at(index + 2).isdigit()
    if key == "following":
        return served(action[index + 1 :]) is not None
    if key == "by":
        return "VBG" in lx.tags(following) and has_limit(action[index:].text)
    named = index + 1 < len(action) and action.words[index + 1].text[0].isupper()
    if cues("purpose.openers").at(action, index) > 1:
        return True
    if key == "to":
        governed = previous in cues("scope.governing") or following == "help"
        governed = governed or action.at(0) in cues("scope.with_infinitive")
        return "VB" in lx.tags(following) and not named and not governed
    particular = following in lx.DEFINITE or following in lx.OBJECT_PRONOUNS or following == "a"
    return key in ("on", "in") and bool(following) and not particular and not named


def condition_on(words: Phrase, setting: Setting) -> Condition:
    first, rest = words.at(0), words[1:]
    if first in ("at", "from"):
        return clause_condition(said_of_you("are at least" + rest[1:2]), setting)
    if first in ("after", "following") and (behind := served(rest)):
        return clause_condition(said_of_you(behind), setting)
    if first == "after" and rest.at(0) in lx.PRONOUNS:
        return condition_of(rest, setting)
    if first == "by":
        return clause_condition(said_of_you(as_done(rest)), setting)
    if first in ("abroad", "outside"):
        return clause_condition(said_of_you("are" + words), setting)
    if first == "for" and nouns.is_person(rest) and lx.is_plural(nouns.head(rest)):
        return kind_of(rest, setting)
    return it_is(in_second_person(words) if setting.they == YOU else words)


def served(words: Phrase) -> Phrase | None:
    """What must lie behind one: "a year of service", "working 26 weeks", "passing probation"."""
    done = "VBG" in lx.tags(words.at(0)) and len(words) > 1
    rest = words[1:] if done else words
    amount = next((each for each in quantities_in(rest.text) if each.start == 0), None)
    if amount and amount.kind == "duration" and not amount.compared:
        if not done and rest.at(rest.covering(0, amount.end)[1]) != "of":
            return None
        counted = "for" if words.at(0) in ("working", "serving", "living") else ""
        rest = f"{counted} at least" + rest
        if not done:
            return "have" + rest if rest.has(cues("scope.service")) else None
    return as_done(words[:1] + rest) if done else None
