"""Sentences that say whom a thing is for: "X is open to veterans", "X helps small farms"."""

from dataclasses import dataclass

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.rewording import positive, said_of_you
from nesy_rag.language.wordings import union
from nesy_rag.synthesis.english.conditions import groups
from nesy_rag.synthesis.english.conditions.modality import Modality, Mood
from nesy_rag.synthesis.english.conditions.parsing import kind_of
from nesy_rag.synthesis.english.conditions.questions import YOU, asked
from nesy_rag.synthesis.english.conditions.restrictions import picks_out
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import Statement, any_of
from nesy_rag.synthesis.english.sentences.cues import prose_cues
from nesy_rag.synthesis.english.sentences.frames import Frame
from nesy_rag.synthesis.english.sentences.outcomes import your_outcome
from nesy_rag.synthesis.english.sentences.permissions import statements_on
from nesy_rag.synthesis.english.setting import LIST

_OPEN_TO = union(cues("offer.open_to"), prose_cues("offer.issued"))


@dataclass(frozen=True, slots=True)
class Offer:
    thing: Phrase
    group: Phrase
    only: bool
    denied: bool


def with_subject(sentence: Phrase) -> Phrase:
    """ "Open to residents over 60." leaves out "this is"."""
    group = prose_cues("offer.clipped").after(sentence)
    is_clipped = group and (nouns.is_person(group) or group.keys == (LIST,))
    return "this is" + lx.uncapitalised(sentence) if is_clipped else sentence


def stated_offer(clause: Clause) -> Offer | None:
    if groups.is_everyone(clause.subject):
        return None
    stated, denied = positive(clause)
    predicate = stated.predicate
    for start, end in _OPEN_TO.find_all(predicate):
        group = predicate[end:].trimmed({"only"})
        applies = predicate.at(start) in ("apply", "applies")
        if nouns.is_person(clause.subject) and predicate.at(start) != "available":
            continue
        applies = applies and clause.verb not in lx.MODALS
        if (
            nouns.is_person(group)
            or group.keys == (LIST,)
            or applies
            or _is_kept_for(predicate[:end], group)
        ):
            only = predicate[:end].has(cues("offer.exclusive")) or predicate.last == "only"
            thing = predicate[1:start] if clause.verb in ("make", "makes") else clause.subject
            if thing.at(0) == "no":
                thing, denied = "the" + thing[1:], True
            return Offer(thing, group, only, denied)
    return None


def _is_kept_for(words: Phrase, things: Phrase) -> bool:
    """ "Is reserved for cars over 40 years old"."""
    return words.has(cues("offer.exclusive")) and (picks_out(things) or things.has(lx.RELATIVES))


def offered(offer: Offer, frame: Frame) -> list[Statement]:
    unnamed = offer.thing.at(0) in ("this", "these", "we", "it", "they", "who", "what")
    outcome = "" if unnamed else your_outcome("can", "get" + lx.uncapitalised(offer.thing))
    if offer.only or not groups.is_everyone(offer.group):
        frame = frame.narrowed(kind_of(offer.group, frame.setting))
    frame = frame.exclusive() if offer.only and not offer.denied else frame
    return frame.stating(outcome, denied=offer.denied)


def enabling(clause: Clause, frame: Frame) -> list[Statement] | None:
    """ "A day pass lets you use the pool"."""
    action = cues("modality.enabling").after(clause.predicate)
    holding = lx.uncapitalised(clause.subject)
    holding = holding[1:] if holding.at(0) in ("having", "holding") else holding
    if not action or not holding or holding.at(0) in ("this", "it", "we", "the", "our"):
        return None
    either = (said_of_you("have" + each) for each in _alternatives(holding))
    frame = frame.narrowed(any_of(map(asked, either)))
    if action.last == LIST and len(action) > 1 and frame.setting.listed:
        return statements_on(YOU, Modality(Mood.MAY, "can", action, only=False), frame)
    actions = frame.setting.items if action.keys == (LIST,) else (action,)
    verbs = ("can" if "VB" in lx.tags(each.at(0)) else "can get" for each in actions)
    outcomes = map(your_outcome, verbs, actions)
    return [statement for outcome in outcomes for statement in frame.stating(outcome)]


def _alternatives(things: Phrase) -> list[Phrase]:
    """Each of "a gold card and a silver card" gives what they are said to give."""
    joint = things.index({"and", "or"}, 2)
    return [things] if joint is None else [things[:joint], things[joint + 1 :]]
