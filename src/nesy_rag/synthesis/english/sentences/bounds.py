"""The words of an action that limit it: "only at dinner", "without consent", "up to 5 days"."""

from dataclasses import replace

from nesy_rag.language import lexicon as lx
from nesy_rag.language.clauses import skip_adverbs
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.rewording import said_of_you
from nesy_rag.synthesis.english.conditions.ceilings import capped
from nesy_rag.synthesis.english.conditions.kinds import it_is
from nesy_rag.synthesis.english.conditions.modality import Modality, Mood, as_done
from nesy_rag.synthesis.english.conditions.parsing import clause_condition
from nesy_rag.synthesis.english.conditions.questions import YOU
from nesy_rag.synthesis.english.conditions.scope import purposed, scoped
from nesy_rag.synthesis.english.conditions.singling import restricted
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import (
    ALWAYS,
    Condition,
    Nested,
    all_of,
    any_of,
)
from nesy_rag.synthesis.english.sentences.frames import Frame


def with_only(action: Phrase, frame: Frame) -> tuple[Phrase, Frame]:
    """ "Is served | only at dinner": whatever follows "only" is a condition."""
    index = action.index({"only"}, 1)
    if index is None or action.at(index + 1) not in ("at", "with", "by", "through", "from"):
        return action, frame
    return action[:index], frame.narrowed(it_is(action[index + 1 :]))


def with_consent(action: Phrase, frame: Frame) -> tuple[Phrase, Frame]:
    """ "Can hire a van, with the bursar's approval"."""
    for start, end in cues("preamble.holding").find_all(action, 1):
        if action[end : end + 5].has(cues("requirement.gates")):
            held = clause_condition(said_of_you("have" + action[end:]), frame.setting)
            return action[:start].trimmed(), replace(frame, cases=all_of([frame.cases, held]))
    return action, frame


def lifted_or_clashing(action: Phrase, frame: Frame) -> tuple[Phrase, Frame]:
    """ "Cannot keep pets without consent"; "cannot get both this and a pension"."""
    index = action.index({"without"}, 1)
    if index is not None and action[index + 1 :]:
        rest = action[skip_adverbs(action, index + 1) :]
        done = as_done(rest) if "VBG" in lx.tags(rest.at(0)) else "have" + rest
        lifted = Nested("exception", clause_condition(said_of_you(done), frame.setting), rest.span)
        return action[:index], replace(frame, exception=any_of([frame.exception, lifted]))
    other = cues("modality.together").after(action[1:])
    if other and action.at(0) in cues("outcome.getting"):
        clash = clause_condition(said_of_you(action[:1].uncited() + other), frame.setting)
        return action[:1], frame.narrowed(clash)
    return action, frame


def had_at_once(action: Phrase) -> tuple[Phrase, Phrase] | None:
    """The two acts of "get a grant and a loan at the same time"."""
    things = cues("modality.at_once").before(action[1:].trimmed({"both"}))
    joint = things.index({"and"}, 1) if things else None
    if not things or not joint or action.at(0) not in cues("outcome.getting"):
        return None
    return action[:1] + things[:joint], action[:1].uncited() + things[joint + 1 :]


def _acts(subject: Phrase, action: Phrase) -> bool:
    return subject == YOU and action.at(0) not in ("be", "is", "are")


def kinds_acted_on(action: Phrase) -> tuple[Phrase, Condition] | None:
    """ "Sell knives, axes or saws" is also "sell it", for whoever asks "Can I sell this?"."""
    things = action[1 : action.index({"to", "in", "for", "from", "at", "on", "without"}, 2)]
    is_series = things.has({","}) and things.has({"and", "or"}) and lx.is_verb_first(action.at(0))
    if not is_series or things.at(0) in lx.PREPOSITIONS or things.at(0) == ",":
        return None
    is_of_things = not (things.has(lx.PRONOUNS) or any(map(lx.is_verb_first, things.keys)))
    return (action[:1] + "it" + action[1 + len(things) :], it_is(things)) if is_of_things else None


def bounded(
    subject: Phrase, modality: Modality, frame: Frame, *, duty: bool
) -> tuple[Phrase, Frame]:
    """The action without the words that limit it, and the frame with them."""
    action, denied = modality.rest, modality.mood.denies
    if duty and modality.verb:
        if frame.is_hedged or action.at(0) in ("be", "have"):
            return action, frame
        scope: Condition = ALWAYS
        if frame.is_plain:
            action, scope = scoped(action, frame.setting) if denied else purposed(action)
        if scope == ALWAYS:
            action, scope = restricted(action, frame.setting, timed=False, by_you=subject == YOU)
        return action, frame.narrowed(scope)
    ceiling: Condition = ALWAYS
    if frame.is_plain:
        action, ceiling = capped(action, is_yours=subject == YOU and modality.verb == "can")
    # "You cannot X within a week, unless…" bars it in that week only.
    is_flat_bar = modality.mood is Mood.FORBIDDEN and frame.cases == ALWAYS
    if (
        frame.is_hedged
        and not is_flat_bar
        and (modality.mood is not Mood.MAY or action.at(0) == "be")
    ):
        return action, frame
    action, scope = scoped(action, frame.setting, timing_only=frame.is_hedged)
    if scope == ALWAYS and denied and frame.cases == ALWAYS:
        action, scope = restricted(action, frame.setting, timed=True, by_you=_acts(subject, action))
    frame = frame.narrowed(all_of([scope, ceiling]))
    return action, frame.exclusive() if modality.only and not denied else frame
