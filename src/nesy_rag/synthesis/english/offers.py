"""Sentences that say whom a thing is for: "X is open to veterans", "X helps small farms"."""

from dataclasses import dataclass

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, positive
from nesy_rag.language.phrases import Phrase
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.setting import LIST


@dataclass(frozen=True, slots=True)
class Offer:
    thing: Phrase
    group: Phrase
    only: bool
    denied: bool


def stated_offer(clause: Clause) -> Offer | None:
    stated, denied = positive(clause)
    predicate = stated.predicate
    for start, end in cues("offer.open_to").find_all(predicate):
        group = predicate[end:]
        if nouns.is_person(group) or group.keys == (LIST,) or predicate.at(start)[:4] == "appl":
            only = predicate[:end].has(cues("offer.exclusive"))
            return Offer(clause.subject, group, only, denied)
    return None


def described_offer(clause: Clause) -> Offer | None:
    """From a description of what a scheme does. It is a rule only where the chunk has no other."""
    predicate = clause.predicate
    if helping := cues("offer.helping").find(predicate):
        group = _group(predicate[helping[1] :])
        if group:
            return Offer(clause.subject, group, only=False, denied=False)
    if not predicate.has(cues("offer.providing")) and clause.verb not in lx.BE:
        return None
    for index, key in enumerate(predicate.keys):
        if key in ("to", "for") and (group := _group(predicate[index + 1 :])):
            return Offer(clause.subject, group, only=False, denied=False)
    return None


def _group(words: Phrase) -> Phrase:
    """The people that the words open with, up to what they are helped to do."""
    for index in range(1, len(words)):
        key = words.at(index)
        if key in lx.RELATIVES:
            break
        acts = "VB" in lx.tags(key) and lx.is_plural(words.at(index - 1))
        if acts or (key == "to" and "VB" in lx.tags(words.at(index + 1))):
            words = words[:index]
            break
    plural = lx.is_plural(nouns.head(words)) or words.at(0) in ("a", "an", "any")
    return words if plural and nouns.is_person(words) else Phrase()
