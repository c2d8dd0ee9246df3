"""Sentences that make an exception to the rule before them, or an exception to that exception."""

from dataclasses import dataclass, replace

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Evidence, clause_of
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.terms import terms_of
from nesy_rag.synthesis.english.conditions.conditionals import Hedged, hedged
from nesy_rag.synthesis.english.conditions.parsing import exception_of, kind_of, premise
from nesy_rag.synthesis.english.conditions.remarks import without_openers
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import ALWAYS, Condition, Nested, all_of, negated
from nesy_rag.synthesis.english.setting import LIST, Setting

_LONGEST_NAME = 3


@dataclass(frozen=True, slots=True)
class Amendment:
    rule: Nested
    restores: bool
    """It takes back part of the exception before it."""
    about: str = ""
    """The one condition that it lifts, by a word of it: "income"."""


def amendment_of(sentence: Phrase, setting: Setting, imposed: str = "") -> Amendment | None:
    """`imposed` is the outcome of the statement before, where that is a duty or a charge."""
    parts = hedged(without_openers(sentence))
    about, parts = _named_requirement(parts)
    found = _whom(parts, imposed)
    if found is None:
        return None
    group, restores = found
    setting = replace(setting, required=False)
    cases: list[Condition] = [premise(parts.cases + parts.necessary, setting)]
    if group:
        cases.insert(0, kind_of(group, setting))
    if all_of(cases) == ALWAYS:
        return None
    body = all_of([*cases, negated(exception_of(parts, setting))])
    return Amendment(Nested("exception", body, sentence.span), restores, about)


def _named_requirement(parts: Hedged) -> tuple[str, Hedged]:
    """ "The age limit is waived", "you meet the income test if…": said again of "this"."""
    main = parts.main
    met = cues("exception.satisfied").after(main)
    named = met if met is not None else main[1:] if main.at(0) == "the" else Phrase()
    if named.at(1) not in cues("exception.requirements"):
        return "", parts
    rest = named[2:] if met is None else "is waived" + named[2:]
    return named.at(0), replace(parts, main="this" + rest)


def _whom(parts: Hedged, imposed: str) -> tuple[Phrase, bool] | None:
    """The group that is excepted, which is empty where an "if" gives it, and `restores`."""
    main = parts.main
    if (rest := cues("exception.named").after(main)) is not None:
        return rest, False
    clause = clause_of(main, Evidence.FAIR)
    if not clause:
        return None
    subject, predicate = clause.subject, clause.predicate
    if _is_the_rule(subject, imposed):
        about_exception = subject.has({"exception", "exemption"})
        if subject.at(0) == "no":
            predicate = predicate[:1] + "not" + predicate[1:]
        if (group := cues("exception.lifted").after(predicate)) is not None:
            return _past_its_link(group), about_exception
        if (group := cues("exception.restored").after(predicate)) is not None:
            return group, True
    if predicate.last == LIST and subject.at(0) in cues("exception.excused"):
        return predicate[-1:], False
    if cues("lists.pointers").find(subject) and predicate.last == LIST:
        subject, predicate = predicate[-1:], predicate.trimmed()
    rest = cues("exception.exempt").after(predicate)
    if rest is None and imposed:
        rest = cues("exception.left_out").after(predicate)
    if rest is None or (rest and not _is_the_rule(rest.trimmed(lx.PREPOSITIONS), imposed)):
        return None
    return (Phrase() if subject.keys == ("you",) else subject), False


def _is_the_rule(words: Phrase, imposed: str) -> bool:
    """ "This rule", or "the fee" after a sentence that charges one."""
    if cues("exception.anaphors").is_all_of(words):
        return True
    named = terms_of(nouns.without_determiners(words).text)
    if not 0 < len(named) <= _LONGEST_NAME or nouns.is_person(words):
        return False
    is_repeated = named[-1] in terms_of(imposed)
    return words.at(0) == "this" or is_repeated


def _past_its_link(group: Phrase) -> Phrase:
    return cues("exception.links").after(group) or group
