"""Outcomes, stated positively and in the same words wherever they are the same."""

from collections.abc import Sequence
from functools import lru_cache

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.language.rewording import said_of_you, sentence_case
from nesy_rag.language.terms import terms_of
from nesy_rag.synthesis.english.chunks.headings import (
    action_asked_about,
    heading_words,
    names_topic,
)
from nesy_rag.synthesis.english.conditions.questions import in_second_person
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import Statement
from nesy_rag.synthesis.english.sentences.cues import prose_cues

_READER = cues("outcome.readers")
ELIGIBLE = "You are eligible"
_ELIGIBLE = "are eligible for"
_LONGEST_OPENING = 8


def your_outcome(verb: str, rest: Phrase) -> str:
    """Empty where it names nothing: "you qualify", "you can get it"."""
    rest = in_second_person(rest.trimmed().dropping({"only", "also", "still"}))
    if rest.at(1) in ("it", "them", "this") and rest.at(2) in ("too", ","):
        rest = rest[:2]
    rest = _without_dangling(
        rest[1:] if verb == _ELIGIBLE and rest.at(0) in ("for", "to") else rest
    )
    rest = rest[1:] if not verb and rest.at(0) == "do" and len(rest) > 1 else rest
    named = cues("outcome.getting").after(rest) if verb in ("can", "will", "") else None
    named = rest if named is None else named
    # "Be reimbursed" says of nothing what is reimbursed.
    bare_passive = (
        len(named) == 2 and named.at(0) == "be" and named.last in cues("modality.allowed")
    )
    unnamed = not named or bare_passive or cues("outcome.unnamed").is_all_of(named)
    elided = not verb and len(rest) == 1 and lx.is_auxiliary(rest.last)
    if verb not in ("must", "need") and (unnamed or elided):
        return ""
    return sentence_case("you" + phrase(verb) + rest)


def outcome_text(subject: Phrase, verb: str, action: Phrase) -> str:
    if subject.keys == ("your", "child") and verb in ("can", _ELIGIBLE):
        return (
            your_outcome(verb, action)
            .replace("You are", "Your child is", 1)
            .replace("You can", "Your child can", 1)
        )
    if subject.at(0) == "you":
        return your_outcome(verb, action if verb else said_of_you(action).predicate)
    if verb == _ELIGIBLE and (not action or cues("outcome.unnamed").is_all_of(action)):
        return ""
    if not lx.is_plural(nouns.head(subject)):
        verb = {_ELIGIBLE: "is eligible for", "need": "needs"}.get(verb, verb)
    if subject.keys == ("it",) and action.at(0) == "are":
        action = action.with_word(0, "is")
    if not verb and action.at(0) in ("do", "does") and len(action) > 1:
        action = "will" + action[1:]
    if subject.at(0) in ("no", "none", "some", "all", "only"):
        subject = subject[2 if subject.at(1) == "of" else 1 :]
    return sentence_case(subject + verb + _without_dangling(action.trimmed().dropping({"only"})))


def _gained(outcome: str) -> Phrase | None:
    """What the reader gets, where the outcome is that they get something."""
    words = _READER.after(phrase(outcome))
    if words is None:
        return None
    if (rest := cues("modality.eligibility").after(words)) is not None:
        return rest
    return cues("outcome.getting").after(words[1:] if words.at(0) in ("can", "will") else words)


def is_entitlement(outcome: str) -> bool:
    return _gained(outcome) is not None


def is_offer(outcome: str) -> bool:
    """Whether it lets someone have or do something, as against a duty or a description."""
    words = phrase(outcome)
    if (own := _READER.after(words)) and (own.at(0) == "can" or is_entitlement(outcome)):
        return True
    return bool(prose_cues("offer.providing").at(words)) or _is_permitted(words)


def is_on_offer(statement: Statement) -> bool:
    return not (statement.duty or statement.incidental) and is_offer(statement.outcome)


def _is_permitted(words: Phrase) -> bool:
    return prose_cues("offer.permitted").find(words[:_LONGEST_OPENING]) is not None


def is_allowance(outcome: str) -> bool:
    """Whether it opens with how much one gets."""
    gained = _gained(outcome)
    return gained is not None and any(each.start == 0 for each in quantities_in(gained.text))


def _without_dangling(rest: Phrase) -> Phrase:
    while len(rest) > 1 and (rest.last in lx.PREPOSITIONS or lx.is_determiner(rest.last)):
        if rest.last in ("this", "that", "these", "over", "off", "out", "up", "abroad"):
            break
        rest = rest[:-1].trimmed()
    return rest


def topic_of(headings: Sequence[str]) -> str:
    """The innermost heading that names something."""
    return next((heading_words(each).text for each in reversed(headings) if names_topic(each)), "")


def outcome_of_topic(headings: Sequence[str]) -> str:
    asking = action_asked_about(heading_words(headings[-1])) if headings else None
    if asking and (outcome := your_outcome("can", asking)):
        return outcome
    topic = topic_of(headings).removeprefix("About ")
    return f"You are eligible for {topic}" if _is_a_name(phrase(topic)) else ELIGIBLE


def _is_a_name(topic: Phrase) -> bool:
    """As against a task or a remark: "Get in touch", "Moving house", "Exceptions for couples"."""
    first = topic.at(0)
    task = "VB" in lx.tags(first) or "VBG" in lx.tags(first)
    titled = (
        all(w.text[0].isupper() or lx.is_function_word(w.text) for w in topic[1:])
        and len(topic) > 1
    )
    leads_on = first in cues("outcome.generic_headings") and topic.at(1) in lx.PREPOSITIONS
    acts = task and not titled and (lx.is_verb_first(first) or "VBG" in lx.tags(first))
    return bool(topic) and not (acts or leads_on or topic.has({":", "you", "your"}))


@lru_cache(maxsize=1024)
def gist(outcome: str) -> frozenset[str]:
    """What is the same in "You can get X" and "You are eligible for X"."""
    words = phrase(outcome).without_asides()
    rest = _READER.after(words) or words
    for table in ("modality.eligibility", "modality.permission", "outcome.getting"):
        shorter = cues(table).after(rest)
        rest = shorter if shorter else rest
    duty = {"must"} if words.at(1) in ("must", "need") else set()
    return frozenset(terms_of(rest.dropping({"must", "need"}).text)) | duty


def same_outcome(first: str, second: str) -> bool:
    """Equal in gist, or one calls by its initials what the other spells out."""
    if gist(first) == gist(second):
        return True
    return _abbreviates(first, second) or _abbreviates(second, first)


def calls_it_it(short: str, full: str) -> bool:
    """ "You must pay it" is "You must pay the levy" said again."""
    opening, _, last = short.rpartition(" ")
    return last in ("it", "one", "them") and full.startswith(f"{opening} ")


def _abbreviates(short: str, long: str) -> bool:
    name = short.rpartition(" ")[2]
    if not (name.isupper() and len(gist(short)) == 1 and len(name) > 1):
        return False
    initials = "".join(key[0] for key in phrase(long).keys if not lx.is_function_word(key))
    return f"({name})" in long or initials.endswith(name.lower())
