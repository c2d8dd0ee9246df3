"""A "must" that is a condition of some outcome, and not an outcome itself."""

from dataclasses import replace

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, skip_adverbs
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import has_limit, quantities_in
from nesy_rag.language.rewording import said_of_you
from nesy_rag.language.terms import terms_of
from nesy_rag.synthesis.english.conditions.modality import Modality, Mood, as_fact
from nesy_rag.synthesis.english.conditions.parsing import clause_condition
from nesy_rag.synthesis.english.conditions.singling import restricted
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists.combining import pointer_in
from nesy_rag.synthesis.english.logic import ALWAYS, Statement
from nesy_rag.synthesis.english.sentences.cues import prose_cues
from nesy_rag.synthesis.english.sentences.frames import Frame
from nesy_rag.synthesis.english.sentences.outcomes import outcome_text
from nesy_rag.synthesis.english.sentences.purposes import outcome_of_purpose, trailing_purpose
from nesy_rag.synthesis.english.setting import LIST, Setting


def requirements(
    subject: Phrase, modality: Modality, purpose: Phrase | None, frame: Frame
) -> list[Statement] | None:
    """None where the clause states only a duty."""
    is_standing = prose_cues("requirement.standings").at(modality.rest)
    may_serve = modality.mood is Mood.MUST or is_standing or modality.rest.at(0) == "have"
    if purpose is None and may_serve and (split := trailing_purpose(modality)):
        if split[1].last == LIST:
            return None
        modality, purpose = replace(modality, rest=split[0]), split[1]
    if purpose is not None:
        needed = frame.requiring(outcome_of_purpose(purpose), as_fact(subject, modality))
        return [*needed, *_duty_of_purpose(subject, modality, purpose, frame)]
    is_theirs = subject.at(0) == "the" and subject.last in prose_cues("requirement.authorities")
    if is_theirs or prose_cues("requirement.classing").at(modality.rest):
        return None
    if modality.rest.at(0) == "exceed":
        modality = replace(modality, rest="be more than" + modality.rest[1:])
    action = modality.rest
    gated = action.has(cues("requirement.gates"))
    if modality.mood is Mood.MUST and not gated and (start := _deadline(action)):
        in_time = as_fact(subject, modality, done=False)
        timed = frame.requiring(outcome_text(subject, "can", action[:start]), in_time)
        asks = action[:2].has(prose_cues("requirement.asking"))
        gates = [replace(each, outcome="", tentative=True) for each in timed if asks]
        return [*gates, *timed, *_duty(subject, modality, frame)]
    if _is_state(subject, modality):
        is_due = action.keys[:2] in (("have", "a"), ("have", "an")) or (
            _is_passive(action) and subject.at(0) != "you"
        )
        is_due = is_due and frame.is_hedged and modality.mood is Mood.MUST
        duty = _duty(subject, modality, frame) if is_due else []
        needed = frame.requiring("", as_fact(subject, modality))
        is_a_consequence = bool(duty) and _is_passive(action)
        return [*(replace(each, tentative=is_a_consequence) for each in needed), *duty]
    quality = action.at(0) == "be" and not action[:3].has(cues("requirement.paperwork"))
    needs_thing = modality.verb == "need" and frame.is_plain and action.last != LIST
    needs_thing = (
        needs_thing
        and action.keys != ("one",)
        and not action.has(prose_cues("requirement.to_hand"))
    )
    describes = action.at(0) != "be" and _is_of_the_thing_in_hand(subject, frame.setting)
    if modality.mood is Mood.MUST and (
        needs_thing
        or gated
        or quality
        or describes
        or _has_a_limit(action)
        or _adds_a_state(action)
    ):
        gates = frame.requiring("", as_fact(subject, modality))
        return [
            *(replace(each, tentative=True) for each in gates),
            *_duty(subject, modality, frame),
        ]
    return None


def ruled_out(clause: Clause, modality: Modality, frame: Frame) -> list[Statement]:
    """ "You cannot owe rent" forbids no act. It is a condition of the offer beside it."""
    subject = clause.subject
    is_theirs = subject.at(0) in ("you", "your", "the", "they") or nouns.is_reader(subject)
    if modality.mood is not Mood.FORBIDDEN or not is_theirs or modality.rest.last == LIST:
        return []
    is_standing = prose_cues("requirement.standings").at(modality.rest) or (
        clause.predicate[:4].has({"already", "currently"})
    )
    # "You cannot be a trustee if…" is a rule on being a trustee.
    if not is_standing or frame.cases != ALWAYS:
        return []
    needed = frame.requiring("", as_fact(subject, modality))
    return [replace(each, tentative=True) for each in needed]


def _adds_a_state(action: Phrase) -> bool:
    """ "Show your pass and be a resident"."""
    own = action[: action.index(lx.RELATIVES)]
    later = (own[at + 1 :] for at, key in enumerate(own.keys) if key == "and")
    return any(
        rest.at(0) in cues("requirement.states")
        and (lx.is_verb_first(rest.at(0)) or rest.at(0) in ("be", "have"))
        and not (rest[:3].has(cues("requirement.paperwork")) or rest.at(0) == "last")
        for rest in later
    )


def _has_a_limit(action: Phrase) -> bool:
    """ "Give at least a month's notice"."""
    return action.at(0) != "be" and has_limit(action.text)


def _is_state(subject: Phrase, modality: Modality) -> bool:
    """Something to be, and not something to do: "must be insured", against "must be kept"."""
    action = modality.rest
    if modality.verb == "need":
        return action.keys == (LIST,)
    if action.keys in ((LIST,), ("either", LIST)):
        return True
    of_things = subject.at(0) not in lx.DEFINITE and not nouns.is_person(subject)
    if _is_passive(action) and of_things and subject.at(0) != "you":
        return False
    return action.at(0) in cues("requirement.states") and action.keys[:2] != ("have", "to")


def _is_passive(action: Phrase) -> bool:
    return action.at(0) == "be" and lx.is_participle(action.at(skip_adverbs(action, 1)))


def _is_of_the_thing_in_hand(subject: Phrase, setting: Setting) -> bool:
    """ "The well must serve your home", after a sentence on wells."""
    is_known = subject.at(0) in ("the", "your") and setting.mentioned >= set(terms_of(subject.last))
    return is_known and not nouns.is_person(subject)


def _duty(subject: Phrase, modality: Modality, frame: Frame) -> list[Statement]:
    """For those who ask whether they have to."""
    if modality.rest.last == LIST or pointer_in(modality.rest) is not None:
        return []
    action = modality.rest
    if frame.is_plain and modality.verb == "need":
        action, scope = restricted(action, frame.setting, timed=False)
        frame = frame.narrowed(scope)
    return frame.stating(outcome_text(subject, modality.verb, action), duty=True)


def _duty_of_purpose(
    subject: Phrase, modality: Modality, purpose: Phrase, frame: Frame
) -> list[Statement]:
    if modality.mood is not Mood.MUST or _is_state(subject, modality):
        return []
    if not cues("purpose.verbs").at(purpose) and purpose.at(0) != "be":
        wish = clause_condition(said_of_you("want to" + purpose), frame.setting)
        frame = frame.narrowed(wish)
    return _duty(subject, modality, frame)


def _deadline(action: Phrase) -> int | None:
    """Where "within 30 days of…" or "at least a week before…" starts."""
    if action.at(0) in cues("requirement.states") and action.at(0) != "be":
        return None
    for amount in quantities_in(action.text):
        start, end = action.covering(amount.start, amount.end)
        timed = cues("requirement.timing").find(action[start : end + 2])
        own = start > 0 and action.at(start - 1) not in ("for", "be")
        if amount.kind in ("duration", "date") and amount.compared and timed and own:
            return None if action[:start].has({"that", "who"}) else start
    return None


def listed_requirements(clause: Clause, purpose: Phrase | None, frame: Frame) -> list[Statement]:
    """ "All of the following must apply:", "To qualify:"."""
    outcome = "" if purpose is None else outcome_of_purpose(purpose)
    return frame.requiring(outcome, Clause(Phrase(), clause.subject + LIST))
