"""Conditions → yes/no questions in the second person."""

from dataclasses import replace

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.rewording import inverted, question, said_of, said_of_you, sentence_case
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import Fact, Holds

_SECOND_PERSON = {
    "their": "your",
    "themselves": "yourself",
    "they": "you",
    "his/her": "your",
    "my": "your",
}
YOU = phrase("you")
YOUR_CHILD = phrase("your child")
YOUR_HOUSEHOLD = phrase("your household")


def spoken_of(whom: Phrase, predicate: Phrase) -> Clause:
    return said_of_you(predicate) if whom.keys == YOU.keys else said_of(whom, predicate)


def addressed(clause: Clause, they: Phrase | None = None) -> Clause:
    """Said to the reader, where it is said of them: "the applicant owns their home"."""
    subject = clause.subject
    if they == YOU:
        clause = Clause(in_second_person(subject), in_second_person(clause.predicate))
        subject = clause.subject
    elif they and subject.keys in (("they",), ("he", "or", "she"), ("the", "child")):
        return said_of(they, clause.predicate)
    if subject.at(0) == "the" and subject.at(1).endswith("'s"):
        owner = subject[1:2].with_word(0, subject.at(1).removesuffix("'s"))
        if nouns.is_reader(owner):
            return replace(clause, subject=subject[1:].with_word(0, "your"))
    if subject.keys in (("he", "or", "she"), ("he/she",), ("i",)):
        return said_of_you(in_second_person(clause.predicate))
    if subject.keys == ("you",):
        return replace(said_of_you(clause.predicate), subject=subject)
    others = nouns.head(subject) in ("household", "family", "one")
    if not nouns.is_reader(subject) or others or subject.at(0) in lx.INDEFINITE_PRONOUNS:
        return clause
    spoken = said_of_you(in_second_person(clause.predicate))
    return replace(spoken, subject=subject[-1:].with_word(0, "you"))


def in_second_person(words: Phrase) -> Phrase:
    for index, key in enumerate(words.keys):
        if key in _SECOND_PERSON:
            words = words.with_word(index, _SECOND_PERSON[key])
    return words


def asked(clause: Clause) -> Holds:
    words = inverted(_as_reached(clause)).dropping({"also", "either"})
    if words.keys == ("are", "you", "eligible"):
        words = words[:2] + "otherwise eligible"
    return Holds(Fact(question(words)), clause.whole.span)


def _as_reached(clause: Clause) -> Clause:
    if clause.verb not in cues("conditional.milestones") or clause.predicate.has(lx.CONJUNCTIONS):
        return clause
    done = clause.predicate.with_word(clause.verb_index, lx.verb_form(clause.verb, "VBN"))
    return replace(clause, predicate=("has" if "VBZ" in lx.tags(clause.verb) else "have") + done)


def quoted(words: Phrase) -> Holds:
    """For a condition that was not understood."""
    text = f'Is this true in your case: "{sentence_case(words)}"?'
    return Holds(Fact(text, verbatim=True), words.span)
