"""What an offer reaches to, and what it does not: "It covers theft", "Fuel is not covered"."""

from dataclasses import replace

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.rewording import sentence_case
from nesy_rag.language.terms import terms_of
from nesy_rag.synthesis.english.conditions.kinds import it_is
from nesy_rag.synthesis.english.conditions.modality import Modality, Mood
from nesy_rag.synthesis.english.conditions.parsing import kind_of
from nesy_rag.synthesis.english.logic import (
    ALWAYS,
    Condition,
    Holds,
    Nested,
    Statement,
    all_of,
    leaves,
)
from nesy_rag.synthesis.english.sentences.cues import prose_cues
from nesy_rag.synthesis.english.sentences.frames import Frame
from nesy_rag.synthesis.english.sentences.outcomes import your_outcome
from nesy_rag.synthesis.english.sentences.subjects import subject_of
from nesy_rag.synthesis.english.setting import LIST, Setting

_LONGEST_NAME = 3


def covered(clause: Clause, modality: Modality, frame: Frame) -> list[Statement]:
    """ "The plan covers theft" is no yes to whoever asks about something else."""
    things = prose_cues("bar.covering").after(modality.rest)
    subject = clause.subject
    if not things or modality.mood is not Mood.IS or things.last == LIST or frame.is_hedged:
        return []
    is_text = nouns.head(subject) in prose_cues("offer.texts")
    if is_text or subject.at(0) in lx.PRONOUNS or nouns.is_person(things):
        return []
    kinds = Nested("listed_case", _is_for(things), frame.quote, open_list=True)
    outcome = sentence_case(subject + modality.rest[: -len(things)] + "it")
    return replace(frame, cases=kinds).stating(outcome)


def bar_on_the_offer(clause: Clause, modality: Modality, frame: Frame) -> list[Statement]:
    """A refusal in the passive, or in the provider's name, also bears on the offer beside it."""
    if clause.predicate.last == LIST or modality.mood in (Mood.MAY, Mood.MUST, Mood.EXCUSED):
        return []
    denies = modality.mood.denies
    if things := prose_cues("bar.covering" if denies else "bar.excluding").after(modality.rest):
        if nouns.is_person(clause.subject) or clause.subject.at(0) == "you":
            return []
        case = kind_of(things, frame.setting) if nouns.is_person(things) else _is_for(things)
    elif frame.is_hedged and not denies and _withdraws(clause, modality, frame):
        case = ALWAYS
    else:
        rest = prose_cues("bar.granted" if denies else "bar.refused").after(modality.rest)
        if denies and _is_the_offer(clause.subject, frame.setting):
            rest = prose_cues("bar.counted").after(modality.rest) if rest is None else rest
        if rest is None or (rest.at(0) == "to" and lx.is_verb_first(rest.at(1))):
            return []
        is_particular = clause.subject.at(0) in ("the", "your") and not frame.is_hedged
        if is_particular and not _is_the_offer(clause.subject, frame.setting):
            return []
        case = all_of([barred(clause.subject, frame.setting), _scope(rest, frame.setting)])
    bars = frame.narrowed(case).stating("", denied=True)
    return [replace(each, tentative=True) for each in bars if _can_be_asked(each.condition)]


def _withdraws(clause: Clause, modality: Modality, frame: Frame) -> bool:
    """ "You will lose it if…", "the grant stops if…"."""
    thing = prose_cues("bar.taking_away").after(modality.rest)
    if prose_cues("bar.ending").is_all_of(modality.rest):
        thing = clause.subject
    elif clause.subject.keys not in (("you",), ("we",)):
        return False
    if not thing or len(thing) > _LONGEST_NAME:
        return False
    return _is_the_offer(thing, frame.setting) or not your_outcome("can", "get" + thing)


def _can_be_asked(condition: Condition) -> bool:
    """Not "after that period", which only repeats a limit of the sentence before."""
    questions = (
        phrase(leaf.fact.question) for leaf in leaves(condition) if isinstance(leaf, Holds)
    )
    return condition != ALWAYS and not any(map(prose_cues("bar.repeating").find, questions))


def barred(subject: Phrase, setting: Setting) -> Condition:
    """Nothing, where the subject is only the offer again."""
    subject = subject[1:] if subject.at(0) == "no" else subject
    _, group = subject_of(subject, setting)
    if group != ALWAYS or subject.keys == ("we",):
        return group
    return ALWAYS if _is_the_offer(subject, setting) else _is_for(lx.uncapitalised(subject))


def _is_the_offer(subject: Phrase, setting: Setting) -> bool:
    head = nouns.head(subject) or subject.at(0)
    return head in prose_cues("bar.stand_ins") or setting.discussed >= set(terms_of(head))


def _scope(words: Phrase, setting: Setting) -> Condition:
    if words.at(0) not in prose_cues("bar.scopes") or len(words) < 2:
        return ALWAYS
    if words.at(0) in ("for", "to") and nouns.is_person(words[1:]):
        return kind_of(words[1:], setting)
    names_the_offer = setting.discussed >= set(terms_of(words.text)) or words.at(1) == "this"
    return ALWAYS if names_the_offer else it_is(words)


def _is_for(things: Phrase) -> Condition:
    return it_is("for" + things.trimmed())
