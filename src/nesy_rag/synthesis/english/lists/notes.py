"""Sentences within a list item that offer another way, waive the item, or add to it."""

from dataclasses import replace

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, Evidence, clause_of
from nesy_rag.language.phrases import Phrase
from nesy_rag.synthesis.english.conditions import groups
from nesy_rag.synthesis.english.conditions.conditionals import hedged
from nesy_rag.synthesis.english.conditions.exceptions import amendment_of
from nesy_rag.synthesis.english.conditions.modality import Mood, as_fact, is_action, modality_of
from nesy_rag.synthesis.english.conditions.parsing import (
    clause_condition,
    condition_of,
    kind_of,
    premise,
)
from nesy_rag.synthesis.english.conditions.questions import quoted
from nesy_rag.synthesis.english.conditions.remarks import without_openers, without_remarks
from nesy_rag.synthesis.english.conditions.scope import scoped
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists import items
from nesy_rag.synthesis.english.logic import ALWAYS, Condition, Nested, all_of, any_of, negated
from nesy_rag.synthesis.english.sentences.purposes import trailing_purpose
from nesy_rag.synthesis.english.setting import Setting


def with_note(condition: Condition, note: Phrase, setting: Setting) -> Condition:
    words = without_remarks(note)
    if (rest := cues("lists.alternatives").after(words)) is not None:
        other = condition_of(rest.trimmed(), setting, is_question=note.last == "?")
        return any_of([condition, other])
    amendment = amendment_of(words, setting)
    if amendment and not amendment.restores:
        if setting.required:
            return any_of([condition, amendment.rule])
        return all_of([condition, negated(amendment.rule)])
    if setting.required and cues("lists.waiving").find(words):
        return any_of([condition, quoted(words)])
    words = without_openers(words)
    if (easier := _easier_way(words, setting)) != ALWAYS:
        return any_of([condition, Nested("exception", easier, note.span)])
    if setting.required and (lifted := _lifted_for(words, setting)) != ALWAYS:
        return any_of([condition, Nested("exception", lifted, note.span)])
    if (bar := _bar(words, setting)) != ALWAYS:
        return all_of([condition, negated(Nested("exception", bar, note.span))])
    clause = clause_of(words)
    if clause and clause.verb == "must":
        added = condition_of(items.as_state(words), replace(setting, required=True))
        return all_of([condition, added])
    if clause and setting.required and hedged(words).is_plain and _is_ruled_out(clause):
        state = as_fact(clause.subject, modality_of(clause))
        return all_of([condition, clause_condition(state, setting)])
    eases = setting.required and cues("lists.easing").find(words)
    return any_of([condition, quoted(words)]) if eases else condition


def _easier_way(words: Phrase, setting: Setting) -> Condition:
    """ "If you are in care, you may still qualify"; "if you share it, only one need be 65"."""
    parts = hedged(words)
    clause = clause_of(parts.main, Evidence.STRONG)
    if not clause or not parts.cases:
        return ALWAYS
    modality, case = modality_of(clause), premise(parts.cases, setting)
    if modality.verb == "are eligible for" and modality.mood is Mood.MAY:
        return case
    if clause.subject.at(0) == "only" and modality.mood is Mood.MUST:
        split = trailing_purpose(modality)
        needed = replace(modality, rest=split[0]) if split else modality
        return all_of([case, clause_condition(as_fact(clause.subject[1:], needed), setting)])
    return ALWAYS


def _lifted_for(words: Phrase, setting: Setting) -> Condition:
    """ "If you are a carer, you do not need to"; "refugees also qualify"."""
    parts = hedged(words)
    clause = clause_of(parts.main, Evidence.FAIR)
    if not clause or parts.unless:
        return ALWAYS
    modality, case = modality_of(clause), premise(parts.cases, setting)
    if clause.subject.keys == ("you",):
        # "You do not need to send proof" excuses the paperwork, and not the item.
        excused = modality.mood is Mood.EXCUSED and modality.verb == "must"
        excused = excused and not is_action(modality.rest.at(0))
        return case if excused or cues("lists.lifting").find(clause.predicate) else ALWAYS
    admits = modality.mood is Mood.MAY and modality.verb == "are eligible for" and not modality.rest
    if admits and clause.predicate.has({"also"}) and nouns.is_person(clause.subject):
        return all_of([kind_of(clause.subject, setting), case])
    return ALWAYS


def _is_ruled_out(clause: Clause) -> bool:
    """ "It cannot be a second home"."""
    modality = modality_of(clause)
    is_state = modality.rest.at(0) == "be" and not lx.is_participle(modality.rest.at(1))
    return modality.mood is Mood.FORBIDDEN and modality.verb == "can" and is_state


def _eligibility(words: Phrase) -> tuple[Mood, tuple[Phrase, ...]] | None:
    """Of "you qualify if…" or "you do not qualify if…": which it says, and in what cases."""
    parts = hedged(words)
    clause = clause_of(parts.main, Evidence.STRONG)
    if not clause or not parts.cases or parts.unless or clause.subject.keys != ("you",):
        return None
    modality = modality_of(clause)
    is_bare = modality.verb == "are eligible for" and not modality.rest and not modality.only
    return (modality.mood, parts.cases) if is_bare else None


def _bar(words: Phrase, setting: Setting) -> Condition:
    """ "You do not qualify if it is let", after an item that one has to meet."""
    said = _eligibility(words) if setting.required else None
    return premise(said[1], setting) if said and said[0] is Mood.FORBIDDEN else ALWAYS


def further_way(item: Phrase, setting: Setting) -> Condition | None:
    """ "You also qualify if…", as an item, is an alternative to the rest of its list."""
    words = without_remarks(items.bare(item))
    said = _eligibility(words) if words[:4].has({"also"}) else None
    return premise(said[1], setting) if said and said[0] is Mood.MAY else None


def group_rule(words: Phrase, setting: Setting) -> Condition | None:
    """ "Part-time staff can apply after a year", as an item, is one way to meet its lead-in."""
    clause = clause_of(hedged(words).main, Evidence.STRONG)
    if not clause or not nouns.is_person(clause.subject) or groups.is_everyone(clause.subject):
        return None
    modality = modality_of(clause)
    if modality.mood is not Mood.MAY or clause.subject.at(0) in ("you", "your", "the"):
        return None
    when = scoped(modality.rest, setting, timing_only=True)[1]
    return all_of([kind_of(clause.subject, setting), when, premise(hedged(words).cases, setting)])
