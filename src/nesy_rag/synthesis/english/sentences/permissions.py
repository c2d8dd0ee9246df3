"""A main clause that is itself an outcome: what one may, must, cannot or need not do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, skip_adverbs
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.rewording import said_of_you
from nesy_rag.synthesis.english.conditions import groups
from nesy_rag.synthesis.english.conditions.ceilings import capped
from nesy_rag.synthesis.english.conditions.conditionals import Hedged, hedged
from nesy_rag.synthesis.english.conditions.kinds import it_is
from nesy_rag.synthesis.english.conditions.modality import Modality, Mood, as_done
from nesy_rag.synthesis.english.conditions.parsing import clause_condition, condition_of, kind_of
from nesy_rag.synthesis.english.conditions.questions import YOU
from nesy_rag.synthesis.english.conditions.restrictions import is_an_act, names_a_group
from nesy_rag.synthesis.english.conditions.scope import purposed, restricted, scoped
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists.combining import pointer_in
from nesy_rag.synthesis.english.lists.items import Form, form_of
from nesy_rag.synthesis.english.logic import (
    ALWAYS,
    Compare,
    Condition,
    Nested,
    Statement,
    all_of,
    any_of,
    leaves,
)
from nesy_rag.synthesis.english.sentences.cues import prose_cues
from nesy_rag.synthesis.english.sentences.frames import Frame
from nesy_rag.synthesis.english.sentences.outcomes import outcome_text, your_outcome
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
        return _over_list(subject, modality, frame, duty=duty)
    if modality.mood is Mood.FORBIDDEN and (both := _had_at_once(action)):
        return [
            statement
            for one, other in (both, both[::-1])
            for statement in frame.narrowed(
                clause_condition(said_of_you(action[:1].uncited() + other), frame.setting)
            ).stating(outcome_text(subject, modality.verb, action[:1] + one), denied=True)
        ]
    if modality.mood is Mood.FORBIDDEN:
        action, frame = _lifted_or_clashing(action, frame)
    if modality.mood is Mood.MAY:
        action, frame = _with_consent(action, frame)
    if modality.mood is Mood.MAY and (how := prose_cues("outcome.pro_verbs").after(action)):
        return frame.narrowed(it_is(how)).stating("")
    if not denied and not duty:
        action, frame = _with_only(action, frame)
    ceiling: Condition = ALWAYS
    if not (frame.is_plain or denied or duty):
        _, ceiling = capped(action, is_yours=subject == YOU and modality.verb == "can")
    whole = action
    if outcome_text(subject, modality.verb, action):
        action, frame = _bounded(subject, replace(modality, rest=action), frame, duty=duty)
    outcome = outcome_text(subject, modality.verb, action)
    stated = frame.stating(outcome, denied=denied, duty=duty)
    is_unlimited = frame.cases == ceiling == ALWAYS and action == whole
    if outcome and is_unlimited and not (denied or duty):
        return [
            *stated,
            *frame.confining(outcome, restricted(action, frame.setting, timed=True)[1]),
        ]
    return [*stated, *frame.capping(outcome, ceiling)]


def _with_only(action: Phrase, frame: Frame) -> tuple[Phrase, Frame]:
    """ "Is served | only at dinner": whatever follows "only" is a condition."""
    index = action.index({"only"}, 1)
    if index is None or action.at(index + 1) not in ("at", "with", "by", "through", "from"):
        return action, frame
    return action[:index], frame.narrowed(it_is(action[index + 1 :]))


def _with_consent(action: Phrase, frame: Frame) -> tuple[Phrase, Frame]:
    """ "Can hire a van, with the bursar's approval"."""
    for start, end in cues("preamble.holding").find_all(action, 1):
        if action[end : end + 5].has(cues("requirement.gates")):
            held = clause_condition(said_of_you("have" + action[end:]), frame.setting)
            return action[:start].trimmed(), replace(frame, cases=all_of([frame.cases, held]))
    return action, frame


def _lifted_or_clashing(action: Phrase, frame: Frame) -> tuple[Phrase, Frame]:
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


def _had_at_once(action: Phrase) -> tuple[Phrase, Phrase] | None:
    """The two things of "get a grant and a loan at the same time"."""
    things = cues("modality.at_once").before(action[1:].trimmed({"both"}))
    joint = things.index({"and"}, 1) if things else None
    if not things or not joint or action.at(0) not in cues("outcome.getting"):
        return None
    return things[:joint], things[joint + 1 :]


def _bounded(
    subject: Phrase, modality: Modality, frame: Frame, *, duty: bool
) -> tuple[Phrase, Frame]:
    """The action without the words that limit it, and the frame with them."""
    action, denied = modality.rest, modality.mood.denies
    if duty and modality.verb:
        if not frame.is_plain or action.at(0) in ("be", "have"):
            return action, frame
        action, scope = scoped(action, frame.setting) if denied else purposed(action)
        if scope == ALWAYS:
            action, scope = restricted(action, frame.setting, timed=False)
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
        action, scope = restricted(action, frame.setting, timed=True)
    frame = frame.narrowed(all_of([scope, ceiling]))
    return action, frame.exclusive() if modality.only and not denied else frame


def _over_list(subject: Phrase, modality: Modality, frame: Frame, *, duty: bool) -> list[Statement]:
    """The items are outcomes where the conditions are stated apart, and otherwise its cases."""
    words = modality.rest.trimmed()
    pointer = pointer_in(words)
    words = cues("lists.open").before(words[:pointer] + LIST) or words[:pointer]
    words = (cues("lists.open").before(words) or words).trimmed()
    items = [hedged(each) for each in frame.setting.items]
    if frame.setting.items_are_cases:
        cases = condition_of(phrase(LIST), replace(frame.setting, required=False))
        outcome = outcome_text(subject, modality.verb, words)
        return replace(frame, cases=all_of([frame.cases, cases])).stating(
            outcome, denied=modality.mood.denies, duty=duty
        )
    unnamed = not your_outcome(modality.verb, words) and words.last not in ("in", "for", "on")
    is_what_follows = unnamed or not any(item.is_plain for item in items)
    if is_what_follows or (frame.is_hedged and not _names_kinds(words, items)):
        statements = []
        for item in items:
            own = replace(frame, quote=item.main.span or frame.quote).hedged_by(item)
            action = words + item.main.trimmed()
            statements += statements_on(subject, replace(modality, rest=action), own)
        return statements + (_allowed(modality, frame) if not words and len(items) > 1 else [])
    listed = condition_of(
        _lead(words, frame.setting.items) + phrase(LIST), replace(frame.setting, required=False)
    )
    if words.last == "who" and names_a_group(whom := words[-2:-1]) and not nouns.is_child(whom):
        listed = all_of([kind_of(whom, frame.setting), listed])
    takes_object = len(words) == 1 and words.last != "be"
    outcome = outcome_text(
        subject, modality.verb, words.trimmed(lx.RELATIVES) + "it" * takes_object
    )
    return replace(frame, cases=all_of([frame.cases, listed])).stating(
        outcome, denied=modality.mood.denies, duty=duty
    )


def _allowed(modality: Modality, frame: Frame) -> list[Statement]:
    """ "You cannot:" and its acts, for whoever asks "Can I do this?" and names none."""
    if modality.verb != "can" or _lead(phrase("to"), frame.setting.items) != "you want to":
        return []
    acts = condition_of("you want to" + phrase(LIST), replace(frame.setting, required=False))
    stated = frame.narrowed(acts).stating("It is allowed", denied=modality.mood.denies)
    return [replace(each, incidental=True) for each in stated]


def _names_kinds(action: Phrase, items: Sequence[Hedged]) -> bool:
    """Things that the rule is about, and not acts, or ways to go about it."""
    forms = Counter(form_of(item.main) for item in items)
    are_kinds = forms[Form.THING] + forms[Form.PERSON] > len(items) / 2
    is_a_way = action.last in ("using", "by", "through", "via")
    return len(items) > 1 and are_kinds and all(item.is_plain for item in items) and not is_a_way


def _lead(action: Phrase, items: Sequence[Phrase]) -> str:
    """What turns an item into a condition."""
    if not items:
        return "it is"
    action = action.trimmed({"either", "both"})
    forms = Counter(map(form_of, items))
    if action.last == "who":
        return groups.stand_in(action[-2:-1]).text
    if action.last in ("that", "which"):
        return "it"
    if action.last == "you" and action.at(len(action) - 2) in lx.RELATIVES:
        return "you"
    are_acts = all("VB" in lx.tags(item.at(0)) and not nouns.is_person(item) for item in items)
    if action.last in ("to", "you") and (forms[Form.VERB_PHRASE] > len(items) / 2 or are_acts):
        return "you want to"
    if all(map(is_an_act, items)) or forms[Form.PERSON] > len(items) / 2:
        return "you are"
    if action.last == "in" and any(item.words[0].text[0].isupper() for item in items):
        return "you are in"
    is_linked = (
        action.last in ("for", "on", "from", "at", "in") and items[0].at(0) not in lx.PREPOSITIONS
    )
    return f"it is {action.last}" if is_linked else "it is"
