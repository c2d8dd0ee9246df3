"""A main clause that is itself an outcome: what one may, must, cannot or need not do."""

from dataclasses import replace

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, sentence_case
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.synthesis.english import groups
from nesy_rag.synthesis.english.conditionals import hedged
from nesy_rag.synthesis.english.conditions import condition_of, kind_of
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.frames import Frame
from nesy_rag.synthesis.english.lists import pointer_in
from nesy_rag.synthesis.english.logic import ALWAYS, Statement
from nesy_rag.synthesis.english.modality import Modality, Mood
from nesy_rag.synthesis.english.outcomes import outcome_text, your_outcome
from nesy_rag.synthesis.english.scope import scoped
from nesy_rag.synthesis.english.setting import LIST


def decides(clause: Clause, modality: Modality, frame: Frame) -> bool:
    """Whether a clause is a rule. One with no modal verb may only describe."""
    if cues("modality.describing").find(clause.whole[: len(clause.subject) + 4]):
        return False
    if modality.mood not in (Mood.IS, Mood.IS_NOT) or frame.is_hedged:
        return True
    words = modality.rest[:4]
    if words.has(cues("modality.forbidden")):
        return True
    if words.has(cues("modality.allowed")):
        return words.at(0) in lx.BE or words.at(1) == "be"
    if nouns.is_person(clause.subject) or groups.is_everyone(clause.subject):
        return words[:3].has(cues("modality.getting")) or (
            frame.group != ALWAYS and words.at(0) in ("will", "do")
        )
    return modality.mood is Mood.IS_NOT and frame.group != ALWAYS and words.at(0) in lx.BE


def statements_on(subject: Phrase, modality: Modality, frame: Frame) -> list[Statement]:
    action, denied = modality.rest, modality.mood.denies
    duty = modality.verb in ("must", "need")
    if not modality.verb and (index := action[:4].index(cues("modality.forbidden"))) is not None:
        action, denied = action.with_word(index, "allowed"), not denied
    if not modality.verb and (index := action[:4].index({"required"})) is not None:
        duty = True
    if action.last == LIST and frame.setting.listed:
        return _over_list(subject, replace(modality, rest=action), frame, denied=denied, duty=duty)
    named = outcome_text(subject, modality.verb, action)
    is_state = action.at(0) in ("be", "have")
    limitable = not duty or not modality.verb or (denied and not is_state)
    if frame.is_plain and named and limitable:
        action, scope = scoped(subject, modality.verb, action, frame.setting)
        frame = frame.narrowed(scope)
        frame = frame.exclusive() if modality.only and not denied else frame
    return frame.stating(outcome_text(subject, modality.verb, action), denied=denied, duty=duty)


def _over_list(
    subject: Phrase, modality: Modality, frame: Frame, *, denied: bool, duty: bool
) -> list[Statement]:
    """The items are outcomes where the conditions are stated apart, and otherwise its cases."""
    words = modality.rest.trimmed()
    pointer = pointer_in(words)
    words = cues("lists.open").before(words[:pointer] + LIST) or words[:pointer]
    words = (cues("lists.open").before(words) or words).trimmed()
    items = [hedged(each) for each in frame.setting.items]
    unnamed = not your_outcome(modality.verb, words)
    if frame.is_hedged or unnamed or not any(item.is_plain for item in items):
        return [
            statement
            for item in items
            for statement in replace(frame, quote=item.main.span or frame.quote)
            .hedged_by(item)
            .stating(
                outcome_text(subject, modality.verb, words + item.main), denied=denied, duty=duty
            )
        ]
    listed = condition_of(_lead(words) + phrase(LIST), replace(frame.setting, required=False))
    outcome = outcome_text(subject, modality.verb, words)
    return replace(frame, cases=listed).stating(outcome, denied=denied, duty=duty)


def _lead(action: Phrase) -> str:
    """What turns an item into a condition."""
    if action.last in ("to", "you"):
        return "you want to"
    if action.last == "in":
        return "you are in"
    return f"it is {action.last}" if action.last in ("for", "on", "from", "at") else "it is"


def enumeration(clause: Clause, frame: Frame) -> list[Statement] | None:
    """ "Covered costs include:"; "The banned items are:"."""
    if cues("offer.including").after(clause.predicate) is None or clause.predicate.last != LIST:
        return None
    rest = clause.predicate.trimmed()
    if len(rest[: pointer_in(rest)]) > 2 or clause.subject.at(0) in lx.PRONOUNS:
        return None
    subject = clause.subject
    if subject.has(cues("lists.criteria")):
        return frame.requiring("", Clause(Phrase(), subject.uncited() + LIST))
    lead = "" if nouns.is_person(subject) else "it is"
    frame = replace(frame, cases=condition_of(lead + phrase(LIST), frame.setting))
    if subject.has(cues("modality.forbidden")):
        return frame.stating("You are eligible" if not lead else "It is allowed", denied=True)
    if not lead and subject.has({"eligible", "qualifying"}):
        return frame.stating("")
    bare = lx.uncapitalised(nouns.without_determiners(subject))
    return frame.stating(sentence_case(("it is" if lead else "you are") + ("one of the" + bare)))


def ban(clause: Clause, frame: Frame) -> list[Statement] | None:
    """ "There is a ban on selling ivory"."""
    rest = cues("modality.bans").after(clause.whole)
    if rest is None or len(rest) < 2 or "VBG" not in lx.tags(rest.at(0)):
        return None
    barred = frame.narrowed(kind_of(rest[1:], frame.setting))
    return barred.stating(f"You can {lx.base_form(rest.at(0))} it", denied=True)
