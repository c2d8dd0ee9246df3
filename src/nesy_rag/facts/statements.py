"""A yes/no question, turned into the statement that an entailment model can judge."""

import re

from nesy_rag.facts.vocabulary import pattern, table

_AGREEING = {
    "I": {"are": "am", "were": "was", "do": ""},
    "he": {"are": "is", "were": "was", "do": "does", "have": "has"},
    "she": {"are": "is", "were": "was", "do": "does", "have": "has"},
}


def statement_of(question: str, speaker: str = "I") -> str:
    """ "Do you rent your home?" → "I rent my home." The speaker is "I", "he" or "she"."""
    text = question.strip(" ?.")
    if opening := pattern(r"(<auxiliaries>)\s(.+)").fullmatch(text):
        verb, rest = opening[1].lower(), opening[2]
        cut = _subject_end(rest, verb)
        text = f"{rest[:cut]} {verb} {rest[cut:]}"
    text = re.sub(r"(?i)\byou're\b", "you are", text)
    agreeing, forms = _AGREEING[speaker], table("pronouns")[speaker]
    text = pattern(r"\b(are|were|do|have)\syou\b").sub(r"you \1", text)
    text = pattern(r"\byou\s(are|were|do|have)\b").sub(
        lambda found: f"{speaker} {agreeing.get(found[1].lower(), found[1])}", text
    )
    text = pattern(r"(<prepositions>\s)you\b|\b(?<=\w{3}[sd]\s)you$").sub(
        lambda found: (found[1] or "") + forms["object"], text
    )
    text = pattern(r"\b(?:you|your|yours|yourself)\b").sub(
        lambda found: forms.get(found[0].lower(), speaker), text
    )
    text = " ".join(text.split())
    return f"{text[:1].upper()}{text[1:]}."


def _subject_end(words: str, verb: str) -> int:
    """Where the predicate begins. A wrong guess only misplaces the auxiliary."""
    pronoun = r"(?:you(?:\s(?:or|and)\syour\s\w+)?|it|they|he|she|we|i|there)\b"
    demonstrative = r"(?:this|that|these)(?=\s(?:an?|the|your|for|\w+$))"
    if found := pattern(f"{pronoun}|{demonstrative}").match(words):
        return found.end()
    opener = (
        r"(?!of\b)<prepositions>|(?:an?|the|your|not|more|less|been|have|\w{3,}(?:ed|ing))\b|\W?\d"
    )
    phrase = r"\S+\s\S+" if verb in ("do", "does", "did", "will", "can") else ""
    found = pattern(phrase or rf"\S+\s\S+(?:\s\S+){{0,3}}?(?<!\sof)(?=\s(?:{opener}))").match(words)
    return found.end() if found else max(words.rfind(" "), 0)
