"""A main clause that ends in a list. The items are outcomes of their own, or its cases."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.synthesis.english.conditions import groups
from nesy_rag.synthesis.english.conditions.conditionals import Hedged, hedged
from nesy_rag.synthesis.english.conditions.modality import Modality
from nesy_rag.synthesis.english.conditions.parsing import condition_of, kind_of
from nesy_rag.synthesis.english.conditions.questions import spoken_of
from nesy_rag.synthesis.english.conditions.restrictions import is_an_act
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists.combining import pointer_in
from nesy_rag.synthesis.english.lists.items import Form, form_of
from nesy_rag.synthesis.english.logic import (
    Condition,
    Statement,
    all_of,
)
from nesy_rag.synthesis.english.sentences.frames import Frame, incidental
from nesy_rag.synthesis.english.sentences.outcomes import outcome_text, your_outcome
from nesy_rag.synthesis.english.setting import LIST, Setting


def lists_outcomes(modality: Modality, frame: Frame) -> bool:
    """They are where the clause names nothing, or where the conditions are stated apart."""
    words, items = _before_the_list(modality), [hedged(each) for each in frame.setting.items]
    if frame.setting.items_are_cases:
        return False
    unnamed = not your_outcome(modality.verb, words) and words.last not in ("in", "for", "on")
    if unnamed or not any(item.is_plain for item in items):
        return True
    return frame.is_hedged and not _names_kinds(words, items)


def item_by_item(modality: Modality, frame: Frame) -> Iterator[tuple[Modality, Frame]]:
    for item in map(hedged, frame.setting.items):
        own = replace(frame, quote=item.main.span or frame.quote).hedged_by(item)
        yield replace(modality, rest=_before_the_list(modality) + item.main.trimmed()), own


def on_any_listed_act(modality: Modality, frame: Frame) -> list[Statement]:
    """ "You cannot:" and its acts, for whoever asks "Can I do this?" and names none."""
    items = frame.setting.items
    if (
        modality.verb != "can"
        or _before_the_list(modality)
        or len(items) < 2
        or not _are_acts(items)
    ):
        return []
    acts = _listed("you want to", frame.setting)
    return incidental(frame.narrowed(acts).stating("It is allowed", denied=modality.mood.denies))


def on_listed_cases(
    subject: Phrase, modality: Modality, frame: Frame, *, duty: bool
) -> list[Statement]:
    words, setting = _before_the_list(modality), frame.setting
    listed = _listed("" if setting.items_are_cases else _lead(words, setting.items), setting)
    whom = _described(words)
    if whom and not (groups.is_everyone(whom) or (nouns.is_child(whom) and len(whom) <= 2)):
        listed = all_of([kind_of(whom, setting), listed])
    if words.keys == ("be",):
        outcome = ""
    else:
        takes_object = len(words) == 1 and not setting.items_are_cases
        outcome = outcome_text(
            subject,
            modality.verb,
            (words[:-1] if whom else words).trimmed(lx.RELATIVES) + "it" * takes_object,
        )
    frame = replace(frame, cases=all_of([frame.cases, listed]))
    return frame.stating(outcome, denied=modality.mood.denies, duty=duty)


def _listed(lead: str, setting: Setting) -> Condition:
    return condition_of(lead + phrase(LIST), replace(setting, required=False))


def _before_the_list(modality: Modality) -> Phrase:
    """Without "the following" or "such as"."""
    words = modality.rest.trimmed()
    words = words[: pointer_in(words)]
    words = cues("lists.open").before(words + LIST) or words
    return (cues("lists.open").before(words) or words).trimmed()


def _described(action: Phrase) -> Phrase:
    """The people in "is paid to a widow who:", or "…who is:", whom the items go on to describe."""
    action = action.trimmed({"either", "both"})
    action = action[:-1] if action.last in lx.BE else action
    if action.last != "who":
        return Phrase()
    starts = (i + 1 for i, key in enumerate(action.keys) if key in ("to", "for", "by", "on"))
    people = (action[start:-1] for start in starts if nouns.is_person(action[start:-1]))
    return next(people, action[-2:-1])


def _are_acts(items: Sequence[Phrase]) -> bool:
    """ "Purchase land" could be a noun, but not beside "construct buildings"."""
    open_as_verbs = all("VB" in lx.tags(item.at(0)) and not nouns.is_person(item) for item in items)
    return open_as_verbs or list(map(form_of, items)).count(Form.VERB_PHRASE) > len(items) / 2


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
    if whom := _described(action):
        is_another = whom[nouns.head_end(whom) :].has({"of"}) and nouns.is_person(whom[-1:])
        they = "the" + whom[-1:].uncited() if is_another else groups.stand_in(whom)
        return spoken_of(they, phrase("are")).whole.text if action.last != "who" else they.text
    if action.last in ("that", "which"):
        return "it"
    if action.last == "you" and action.at(len(action) - 2) in lx.RELATIVES:
        return "you"
    if action.last in ("to", "you") and _are_acts(items):
        return "you want to"
    if all(map(is_an_act, items)) or forms[Form.PERSON] > len(items) / 2:
        return "you are"
    if action.last == "in" and any(item.words[0].text[0].isupper() for item in items):
        return "you are in"
    is_linked = (
        action.last in ("for", "on", "from", "at", "in") and items[0].at(0) not in lx.PREPOSITIONS
    )
    return f"it is {action.last}" if is_linked else "it is"
