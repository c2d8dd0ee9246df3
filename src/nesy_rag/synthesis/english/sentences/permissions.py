"""A main clause that is itself an outcome: what one may, must, cannot or need not do."""

from dataclasses import replace
from itertools import chain

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.rewording import said_of_you
from nesy_rag.synthesis.english.conditions import groups
from nesy_rag.synthesis.english.conditions.ceilings import capped
from nesy_rag.synthesis.english.conditions.kinds import it_is
from nesy_rag.synthesis.english.conditions.modality import Modality, Mood
from nesy_rag.synthesis.english.conditions.parsing import clause_condition
from nesy_rag.synthesis.english.conditions.questions import YOU
from nesy_rag.synthesis.english.conditions.singling import restricted
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import (
    ALWAYS,
    Compare,
    Statement,
    leaves,
)
from nesy_rag.synthesis.english.sentences.bounds import (
    bounded,
    had_at_once,
    kinds_acted_on,
    lifted_or_clashing,
    with_consent,
    with_only,
)
from nesy_rag.synthesis.english.sentences.cues import prose_cues
from nesy_rag.synthesis.english.sentences.frames import Frame, incidental
from nesy_rag.synthesis.english.sentences.listings import (
    item_by_item,
    lists_outcomes,
    on_any_listed_act,
    on_listed_cases,
)
from nesy_rag.synthesis.english.sentences.outcomes import outcome_text
from nesy_rag.synthesis.english.setting import LIST


def decides(clause: Clause, modality: Modality, frame: Frame) -> bool:
    """Whether a clause is a rule. One with no modal verb may only describe."""
    subject = clause.subject
    if subject.at(0) in cues("subject.vague") and nouns.head_end(subject) == len(subject):
        return frame.is_hedged or modality.rest.last == LIST
    if frame.is_plain and _only_describes(clause, modality):
        return False
    if modality.mood not in (Mood.IS, Mood.IS_NOT) or frame.is_hedged:
        return True
    if any(isinstance(leaf, Compare) for leaf in leaves(frame.group)):
        # "Orders over $50 ship free".
        return True
    words = modality.rest[:4]
    if words.has(cues("modality.forbidden")):
        return True
    if words.has(cues("modality.allowed")):
        return words.at(0) in lx.BE or words.at(1) == "be"
    if subject.keys == ("we",):
        return words[:2].has(cues("modality.paying"))
    if nouns.is_person(clause.subject) or groups.is_everyone(clause.subject):
        return words[:3].has(cues("modality.getting")) or (
            frame.group != ALWAYS and words.at(0) in ("will", "do")
        )
    return (
        modality.mood is Mood.IS_NOT
        and frame.group != ALWAYS
        and words[:2].has({"is", "are", "be"})
    )


def _only_describes(clause: Clause, modality: Modality) -> bool:
    """ "Some claims may be refused" and "this can take a week" give nobody leave to do anything."""
    if cues("modality.possibilities").find(clause.whole):
        return True
    of_thing = not nouns.is_person(clause.subject) and clause.subject.at(0) not in ("you", "we")
    passive = modality.rest.at(0) == "be" and lx.is_participle(modality.rest.at(1))
    helps = modality.rest.has(cues("offer.helping")) or modality.rest.has(cues("offer.providing"))
    loose = clause.subject.at(0) in ("this", "it", "there", "that") or not (passive or helps)
    return modality.mood is Mood.MAY and of_thing and loose and modality.rest.last != LIST


def statements_on(subject: Phrase, modality: Modality, frame: Frame) -> list[Statement]:
    action, denied = modality.rest, modality.mood.denies
    duty = modality.verb in ("must", "need")
    if not modality.verb and (index := action[:4].index(cues("modality.forbidden"))) is not None:
        action, denied = action.with_word(index, "allowed"), not denied
        modality = replace(modality, mood=Mood.IS_NOT if denied else Mood.IS, rest=action)
    duty = duty or (not modality.verb and action[:4].has({"required"}))
    if action.last == LIST and frame.setting.listed:
        if not lists_outcomes(modality, frame):
            return on_listed_cases(subject, modality, frame, duty=duty)
        each = (statements_on(subject, *own) for own in item_by_item(modality, frame))
        return [*chain.from_iterable(each), *on_any_listed_act(modality, frame)]
    if modality.mood is Mood.FORBIDDEN and (both := had_at_once(action)):
        return [*_barred_by(subject, *both, frame), *_barred_by(subject, *both[::-1], frame)]
    if modality.mood is Mood.FORBIDDEN:
        action, frame = lifted_or_clashing(action, frame)
    if modality.mood is Mood.MAY:
        action, frame = with_consent(action, frame)
    if modality.mood is Mood.MAY and (how := prose_cues("outcome.pro_verbs").after(action)):
        return frame.narrowed(it_is(how)).stating("")
    if not denied and not duty:
        action, frame = with_only(action, frame)
    return _within_bounds(subject, replace(modality, rest=action), frame, duty=duty)


def _within_bounds(
    subject: Phrase, modality: Modality, frame: Frame, *, duty: bool
) -> list[Statement]:
    whole, denied = modality.rest, modality.mood.denies
    is_yours = subject == YOU and modality.verb == "can"
    action, narrowed = whole, frame
    if outcome_text(subject, modality.verb, whole):
        action, narrowed = bounded(subject, modality, frame, duty=duty)
    outcome = outcome_text(subject, modality.verb, action)
    stated = narrowed.stating(outcome, denied=denied, duty=duty)
    if denied or duty:
        kinds = kinds_acted_on(whole) if modality.verb else None
        if kinds is None:
            return stated
        text = outcome_text(subject, modality.verb, kinds[0])
        return stated + incidental(frame.narrowed(kinds[1]).stating(text, denied=denied, duty=duty))
    ceiling = ALWAYS if frame.is_plain else capped(whole, is_yours=is_yours)[1]
    if outcome and narrowed.cases == ceiling == ALWAYS and action == whole:
        _, scope = restricted(action, frame.setting, timed=True, by_you=is_yours)
        return stated + narrowed.confining(outcome, scope)
    return stated + narrowed.capping(outcome, ceiling)


def _barred_by(subject: Phrase, one: Phrase, other: Phrase, frame: Frame) -> list[Statement]:
    clash = clause_condition(said_of_you(other), frame.setting)
    return frame.narrowed(clash).stating(outcome_text(subject, "can", one), denied=True)
