"""Sentences that say what falls under a term, or under a ban: "Covered costs include…"."""

from dataclasses import replace

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.rewording import positive, sentence_case
from nesy_rag.synthesis.english.conditions.kinds import it_is
from nesy_rag.synthesis.english.conditions.parsing import condition_of, kind_of
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists.combining import pointer_in
from nesy_rag.synthesis.english.logic import Condition, Nested, Statement
from nesy_rag.synthesis.english.sentences.frames import Frame
from nesy_rag.synthesis.english.setting import LIST


def enumeration(clause: Clause, frame: Frame) -> list[Statement] | None:
    stated, denied = positive(clause)
    rest = cues("offer.including").after(stated.predicate)
    subject = clause.subject
    if rest is None or subject.at(0) in lx.PRONOUNS or subject.last in ("this", "these", "that"):
        return None
    includes = stated.predicate[: -len(rest) or None].has({"include", "includes"})
    if rest.last == LIST and subject.has(cues("lists.criteria")):
        return frame.requiring("", Clause(Phrase(), subject.uncited() + LIST))
    members = _members(subject, rest, frame, includes=includes)
    if members is None:
        return None
    frame = replace(frame, cases=members)
    people = nouns.is_person(subject) and (rest.last == LIST or _sorts(subject))
    if subject.has(cues("modality.forbidden")):
        return frame.stating("" if people else "It is allowed", denied=not denied)
    if people and subject.has({"eligible", "qualifying"}):
        return frame.stating("", denied=denied)
    term = lx.uncapitalised(nouns.without_determiners(subject))
    outcome = sentence_case(("you count among" if people else "it counts as") + term)
    return frame.stating(outcome, denied=denied)


def _members(subject: Phrase, rest: Phrase, frame: Frame, *, includes: bool) -> Condition | None:
    if rest.last == LIST:
        if len(rest[: pointer_in(rest)].trimmed()) > 2 * includes:
            return None
        lead = "" if nouns.is_person(subject) else "it is"
        return condition_of(lead + phrase(LIST), frame.setting)
    if not rest or frame.is_hedged or pointer_in(rest) is not None:
        return None
    are_people = _sorts(subject) and nouns.is_person(subject)
    # "Eligible farmers are paid monthly" names nobody.
    is_a_kind = not (lx.is_participle(rest.at(0)) or lx.is_function_word(rest.at(0)))
    names_kinds = nouns.is_person(rest) if are_people else lx.is_plural(nouns.head(rest))
    if not (includes or (_sorts(subject) and is_a_kind and names_kinds)):
        return None
    rest = cues("offer.examples").after(rest) or rest
    kinds = kind_of(rest, frame.setting) if are_people else it_is(rest)
    return Nested("listed_case", kinds, frame.quote, open_list=includes)


def _sorts(subject: Phrase) -> bool:
    """ "Eligible applicants", "ineligible costs"."""
    return subject.at(0) in ("eligible", "ineligible", "qualifying") and len(subject) > 1


def aims(clause: Clause, frame: Frame) -> list[Statement] | None:
    """ "The aims of the grant are to:"."""
    if clause.predicate.keys[1:] != ("to", LIST) or not clause.subject.has(cues("offer.aims")):
        return None
    return frame.narrowed(condition_of("you want to" + phrase(LIST), frame.setting)).stating("")


def ban(clause: Clause, frame: Frame) -> list[Statement] | None:
    """ "There is a ban on selling ivory"."""
    rest = cues("modality.bans").after(clause.whole)
    if rest is None or len(rest) < 2:
        return None
    acts = "VBG" in lx.tags(rest.at(0))
    barred = frame.narrowed(kind_of(rest[1:] if acts else rest, frame.setting))
    outcome = f"You can {lx.base_form(rest.at(0))} it" if acts else "It is allowed"
    return barred.stating(outcome, denied=True)
