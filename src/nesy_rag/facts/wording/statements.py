"""A yes/no question, turned into the statement that an entailment model can judge."""

import re

from nesy_rag.facts.wording.vocabulary import form, table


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
    text = " ".join(text.split())
    return f"{text[:1].upper()}{text[1:]}."


def _subject_end(words: str, verb: str) -> int:
    """Where the predicate begins. A wrong guess only misplaces the auxiliary."""
    noun = "short_subject" if verb in ("do", "does", "did", "will", "can") else "noun_subject"
    found = form("pronoun_subject").match(words) or form(noun).match(words)
    return found.end() if found else max(words.rfind(" "), 0)
