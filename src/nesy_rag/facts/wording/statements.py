"""A yes/no question, turned into the statement that an entailment model can judge."""

import re

from nesy_rag.facts.wording.vocabulary import form, table
from nesy_rag.language import lexicon as lx
from nesy_rag.language.phrases import phrase
from nesy_rag.language.rewording import clause_of_question

_TENSES = {"did": "VBD", "does": "VBZ"}


def statement_of(question: str, speaker: str = "I") -> str:
    """From "Do you rent your home?", "I rent my home." The speaker is "I", "he" or "she"."""
    text = re.sub(r"(?i)\byou're\b", "you are", question.strip(" ?."))
    if opening := form("inverted").fullmatch(text):
        verb, rest = opening[1].lower(), opening[2]
        cut = _subject_end(rest, verb)
        text = f"{rest[:cut]} {verb} {rest[cut:]}"
    forms = table("pronouns")[speaker]

    def agreeing(found: re.Match[str]) -> str:
        verb = (found[1] or found[2]).lower()
        return f"{speaker} {forms.get(verb, verb)}"

    text = form("you_with_verb").sub(agreeing, " ".join(text.split()))
    text = form("you_as_object").sub(lambda found: found[0][:-3] + forms["object"], text)
    text = form("second_person").sub(lambda found: forms.get(found[0].lower(), speaker), text)
    text = form("do_support").sub(_inflected, " ".join(text.split()), count=1)
    if not form("negators").search(text):
        text = form("open_words").sub(lambda found: table("asserted")[found[0].lower()], text)
    text = " ".join(text.split())
    return f"{text[:1].upper()}{text[1:]}."


def _inflected(support: re.Match[str]) -> str:
    """The model takes "I did forget" for a denial, so it is given "I forgot"."""
    auxiliary, adverbs, verb = support.groups()
    if verb != "have" and "VB" not in lx.tags(verb):
        return support[0]
    return adverbs + (lx.verb_form(verb, _TENSES[auxiliary]) if auxiliary in _TENSES else verb)


def _subject_end(words: str, verb: str) -> int:
    """Where the predicate begins. A wrong guess only misplaces the auxiliary."""
    if pronoun := form("pronoun_subject").match(words):
        return pronoun.end()
    clause = clause_of_question(phrase(f"{verb} {words}"))
    if clause and clause.complement and words.startswith(subject := clause.subject.text):
        adverb = form("before_a_main_verb").search(subject)
        return adverb.start() if adverb else len(subject)
    return max(words.rfind(" "), 0)
