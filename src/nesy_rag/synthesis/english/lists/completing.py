"""A lead-in and one of its items → one clause."""

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, skip_adverbs
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.rewording import said_of, said_of_you
from nesy_rag.synthesis.english.conditions.modality import (
    as_done,
    is_action,
)
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists.items import Form, Stem


def completed(stem: Stem, words: Phrase, form: Form) -> Clause:
    subject, predicate = stem.subject.uncited() or phrase("you"), stem.predicate.uncited()
    is_you = subject.keys == ("you",)
    verb = words.at(skip_adverbs(words, 0))
    governs = predicate.last in ("to", "will", "can", "who", "that") or predicate.last in lx.DO
    if form is Form.VERB_PHRASE and not governs and _can_stand_alone(predicate, verb):
        if (
            stem.demands
            and is_you
            and is_action(words.at(0))
            and verb not in cues("requirement.habits")
        ):
            words = as_done(words)
        if words.at(0) == "not":
            words = _denied(words[1:])
        return Clause(subject, _agreeing(subject, words))
    if not predicate:
        acts = "VBD" in lx.tags(verb) and words.at(1) not in lx.PREPOSITIONS and len(words) > 1
        finite = acts and (subject.keys != ("it",) or lx.is_determiner(words.at(1)))
        predicate = phrase("" if finite else "are" if lx.is_plural(subject.last) else "is")
    if predicate.last == "doing" and "VBG" in lx.tags(verb):
        predicate = predicate[:-1]
    if predicate.last == "to" and form in (Form.THING, Form.PERSON) and predicate.at(0) == "want":
        return Clause(phrase("it"), "is" + nouns.one_of(words))
    if predicate.last in ("a", "an") and lx.is_determiner(words.at(0)):
        predicate = predicate[:-1]
    if subject.keys == ("it",) and predicate.last == "is":
        words = nouns.one_of(words)
    return Clause(subject, predicate + words)


def _denied(words: Phrase) -> Phrase:
    """An item's "not be insured", "not have paid" or "not own a car", with a finite verb."""
    perfect = words.at(0) == "have" and "VBN" in lx.tags(words.at(1))
    if words.at(0) == "be" or perfect:
        return ("have not" if perfect else "are not") + words[1:]
    return "do not" + words


def _can_stand_alone(predicate: Phrase, verb: str) -> bool:
    """An item with a verb of its own needs no auxiliary from the lead-in."""
    if not predicate:
        return True
    return len(predicate) == 1 and (
        lx.is_auxiliary(verb) or verb == "be" or predicate.last in lx.BE
    )


def _agreeing(subject: Phrase, words: Phrase) -> Phrase:
    if lx.is_plural(nouns.head(subject)) or subject.at(0) == "you":
        return said_of_you(words).predicate
    return said_of(subject, words).predicate
