"""Can, must, cannot and need not: what a main clause does to its outcome."""

from dataclasses import dataclass
from enum import Enum, auto

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, skip_adverbs
from nesy_rag.language.phrases import Phrase, Word
from nesy_rag.language.rewording import positive
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.setting import LIST


class Mood(Enum):
    MAY = auto()
    FORBIDDEN = auto()
    MUST = auto()
    EXCUSED = auto()
    IS = auto()
    IS_NOT = auto()

    @property
    def denies(self) -> bool:
        return self in (Mood.FORBIDDEN, Mood.EXCUSED, Mood.IS_NOT)


@dataclass(frozen=True, slots=True)
class Modality:
    mood: Mood
    verb: str
    """How the outcome says it: "can", "must", "need", "are eligible for", or nothing."""
    rest: Phrase
    only: bool


def modality_of(clause: Clause) -> Modality:
    stated, denied = positive(clause)
    if stated.subject.at(0) in ("no", "none", "nobody", "neither"):
        denied = True
    words, only = _without_adverbs(stated.predicate)
    if words.at(1) == "any" and clause.predicate[:3].has({"no"}) and words.at(0) not in lx.HAVE:
        thing = words[2:]
        words = words[:1] + (
            thing if lx.is_plural(nouns.head(thing)) else nouns.with_article(thing)
        )
    if clause.predicate.keys[:2] == ("need", "not"):
        return Modality(Mood.EXCUSED, "must", clause.predicate[2:], only)
    # "A permit is required to enter" asks nothing of the permit.
    acts = clause.subject.at(0) in lx.PRONOUNS or nouns.is_person(clause.subject)
    if words.keys[1:3] == ("required", "to") and not acts and words.at(3) != "be":
        return Modality(Mood.IS_NOT if denied else Mood.IS, "", words, only)
    mood, verb, rest = _reading(words, denied)
    skipped = stated.predicate[: len(stated.predicate) - len(rest)]
    if mood is Mood.MUST and skipped.keys[-2:] == ("to", "not"):
        mood, verb = Mood.FORBIDDEN, "can"
    return Modality(mood, verb, rest, only or rest.at(0) == "only")


def _without_adverbs(predicate: Phrase) -> tuple[Phrase, bool]:
    """Those among the auxiliaries, so that "may also be able to" is "may be able to"."""
    kept: list[Word] = []
    only, index = False, 0
    while index < len(predicate):
        end = skip_adverbs(predicate, index)
        only = only or "only" in predicate.keys[index:end]
        if kept and kept[-1].text == "be" and predicate.at(index) not in lx.ADVERBS:
            break
        index = end
        key = predicate.at(index)
        if not (lx.is_auxiliary(key) or key in ("be", "need", "needs", "to")):
            break
        kept.append(predicate.words[index])
        index += 1
    return Phrase(tuple(kept)) + predicate[index:], only


def _reading(words: Phrase, denied: bool) -> tuple[Mood, str, Phrase]:
    may = Mood.FORBIDDEN if denied else Mood.MAY
    must = Mood.EXCUSED if denied else Mood.MUST
    lengths = {
        name: cues(f"modality.{name}").at(words)
        for name in (
            "obligation",
            "need",
            "permission",
            "eligibility",
            "ineligibility",
            "prohibition",
        )
    }
    if words.at(lengths["permission"] - 1) == "to" and not _is_verb(words, lengths["permission"]):
        lengths["permission"] = 0
    name = max(lengths, key=lambda each: lengths[each])
    rest = words[lengths[name] :]
    match name if lengths[name] else "":
        case "obligation" if denied and words.at(0) in cues("modality.forbidding"):
            return Mood.FORBIDDEN, "can", rest
        case "obligation":
            return must, "must", rest
        case "need":
            return must, "need", rest
        case "permission":
            return may, "can", rest
        case "eligibility":
            return may, "are eligible for", rest
        case "ineligibility":
            return Mood.FORBIDDEN, "are eligible for", rest
        case "prohibition" if rest and not denied:
            return Mood.FORBIDDEN, "can", rest.with_word(0, lx.base_form(rest.at(0)))
    return (Mood.IS_NOT if denied else Mood.IS), "", words


def _is_verb(words: Phrase, index: int) -> bool:
    key = words.at(index)
    bare = "VB" in lx.tags(key) and words.words[index].text.islower() and key != "leave"
    return key in (LIST, "") or (
        bare and (lx.is_verb_first(key) or lx.is_function_word(words.at(index + 1)))
    )


def is_action(verb: str) -> bool:
    stative = verb in cues("requirement.states") or lx.is_auxiliary(verb) or verb == "answer"
    return "VB" in lx.tags(verb) and not stative


def as_done(action: Phrase) -> Phrase:
    """ "Sign the form" → "have signed the form"."""
    if action.at(0) == "having" and "VBN" in lx.tags(action.at(1)):
        return action.with_word(0, "have")
    return "have" + action.with_word(0, lx.verb_form(action.at(0), "VBN"))


def as_fact(subject: Phrase, modality: Modality, *, done: bool = True) -> Clause:
    """What must be so, as a plain statement. An action is `done` already, or still to do."""
    rest, denied = modality.rest, modality.mood is Mood.FORBIDDEN
    if modality.verb == "need":
        rest = "have" + rest
    if cues("lists.pointing_verbs").find(rest[:5]) and rest.keys[:3] == ("be", "able", "to"):
        rest = rest[3:]
    plural = lx.is_plural(nouns.head(subject)) or subject.at(0) == "you"
    verb = rest.at(0)
    if verb == "be":
        finite = rest[:1].with_word(0, "are" if plural else "is")
    elif verb == "have" and (not denied or "VBN" in lx.tags(rest.at(1))):
        finite = rest[:1].with_word(0, "have" if plural else "has")
    elif verb in (LIST, "either", "both", ""):
        return Clause(subject, ("do not" if denied else "") + rest)
    else:
        support = "do" if plural else "does"
        if subject.keys == ("you",) and not denied and is_action(verb):
            return Clause(subject, as_done(rest) if done else "will" + rest)
        return Clause(subject, (f"{support} not" if denied else support) + rest)
    return Clause(subject, finite + ("not" if denied else "") + rest[1:])
