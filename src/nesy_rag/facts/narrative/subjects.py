"""Whom a clause is about, and whom "he" and "she" mean."""

import re
from dataclasses import dataclass, field

from nesy_rag.facts.wording.questions import SELF
from nesy_rag.facts.wording.vocabulary import form, meaning_in, meanings_in, mentions, opens

WE = "we"
SOMEBODY = "somebody"
"""A third person whose relation to the speaker is not told."""

_ROLES = {
    "we": WE,
    "ours": WE,
    "young": "child",
    "self": SELF,
    "third": SOMEBODY,
    "theirs": SOMEBODY,
}


def role_of(subject: re.Match[str]) -> str | None:
    if subject["role"]:
        return str(meaning_in("persons", subject["role"]))
    return next((role for group, role in _ROLES.items() if subject[group]), None)


@dataclass
class Cast:
    """The role of the person whom each pronoun last could have meant."""

    latest: dict[str, str] = field(default_factory=dict)

    def note(self, words: str) -> None:
        for role, noun in meanings_in("persons", words):
            is_speaker = mentions(
                "describes_subject", words[max(0, noun.start() - 40) : noun.start()]
            )
            if not is_speaker and not form("plural_noun").fullmatch(noun[0]):
                gender = meaning_in("genders", noun[0])
                self.latest |= dict.fromkeys([gender] if gender else ["he", "she"], role)
        if mentions("young_relative", words):
            self.latest = {"he": "child", "she": "child"} | self.latest

    def subject_of(self, words: str) -> str | None:
        subject = form("subject").search(words)
        if words.startswith("who "):
            return next(reversed(self.latest.values()), SOMEBODY)
        if opens("named_subject", words) and not (subject and subject.start() == 0):
            return SOMEBODY
        if subject is None:
            return None
        if (role := role_of(subject)) != SOMEBODY:
            return role
        pronoun = {"his": "he", "her": "she"}.get(word := subject[0].lower(), word)
        return self.latest.get(pronoun, SOMEBODY)
