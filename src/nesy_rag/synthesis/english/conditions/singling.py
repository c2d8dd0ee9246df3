"""What an action is limited to, where its own grammar singles some cases out."""

from functools import partial

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import skip_adverbs
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.language.rewording import said_of_you
from nesy_rag.synthesis.english.conditions.kinds import it_is
from nesy_rag.synthesis.english.conditions.parsing import clause_condition, kind_of
from nesy_rag.synthesis.english.conditions.restrictions import is_an_act, names_a_group, picks_out
from nesy_rag.synthesis.english.conditions.scope import condition_on, with_interval
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import ALWAYS, Condition
from nesy_rag.synthesis.english.setting import Setting


def restricted(
    action: Phrase, setting: Setting, *, timed: bool, by_means: bool = False, by_you: bool = False
) -> tuple[Phrase, Condition]:
    """ "Report | any gift worth over £50": stricter than `scoped`, for it goes by grammar alone.

    Unless `timed`, a time is when the thing is due, and does not say whether it is.
    Unless `by_means`, "by phoning us" only says how.
    What is done `by_you` is done to other people, and not to the reader.
    """
    kind = it_is if by_you else partial(kind_of, setting=setting)
    verb = skip_adverbs(action, 0)
    while lx.is_auxiliary(action.at(verb)) or action.at(verb) == "be":
        verb = skip_adverbs(action, verb + 1)
    is_passive = verb > 0 and action[:verb].has({"is", "are", "be"})
    for index in range(verb + 1, len(action) - 1):
        key, rest = action.at(index), action[index + 1 :]
        if key in lx.RELATIVES or key in lx.SUBORDINATORS or key in (",", ";"):
            break
        if length := cues("restriction.occasions").at(action, index):
            if is_an_act(event := action[index + length :]) and key == "before":
                return action[:index], clause_condition(said_of_you("are" + event), setting)
            if timed and event and action.at(index - 1) != "the":
                start = with_interval(action, index)
                return action[:start], condition_on(action[start:], setting)
        elif key in cues("restriction.prepositions"):
            if key == "to" and "VB" in lx.tags(rest.at(0)) and not lx.is_plural(rest.at(1)):
                continue
            if key in ("for", "by") and is_an_act(rest) and (by_means or key == "for"):
                return action[:index], clause_condition(said_of_you("are" + rest), setting)
            if (
                picks_out(rest)
                or (key == "for" and _names_kinds(rest))
                or _is_for_a_group(key, rest)
            ):
                linked = key in ("for", "on", "in", "at", "from") and not nouns.is_person(rest)
                return action[:index], it_is(action[index:]) if linked else kind(rest)
        elif (
            index == verb + 1
            and not is_passive
            and key not in ("a", "an")
            and picks_out(thing := action[index:])
        ):
            return action[: index + nouns.head_end(thing)], kind(thing)
    return action, ALWAYS


def _is_for_a_group(link: str, words: Phrase) -> bool:
    return link in ("for", "to", "by") and words.at(0) not in ("a", "an") and names_a_group(words)


def _names_kinds(words: Phrase) -> bool:
    """ "Jewellery or land"."""
    own = words[: words.index(lx.PREPOSITIONS)]
    return own.has({"or"}) and not own.has(cues("scope.idle")) and not quantities_in(own.text)
