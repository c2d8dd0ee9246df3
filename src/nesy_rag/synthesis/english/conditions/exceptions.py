"""Sentences that make an exception to the rule before them, or an exception to that exception."""

from dataclasses import dataclass, replace

from nesy_rag.language.clauses import Evidence, clause_of
from nesy_rag.language.phrases import Phrase
from nesy_rag.synthesis.english.conditions.conditionals import Hedged, hedged
from nesy_rag.synthesis.english.conditions.parsing import exception_of, kind_of, premise
from nesy_rag.synthesis.english.conditions.remarks import without_openers
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import ALWAYS, Condition, Nested, all_of, negated
from nesy_rag.synthesis.english.setting import Setting


@dataclass(frozen=True, slots=True)
class Amendment:
    rule: Nested
    restores: bool
    """It takes back part of the exception before it."""
    about: str = ""
    """The one condition that it lifts, by a word of it: "income"."""


def amendment_of(sentence: Phrase, setting: Setting) -> Amendment | None:
    parts = hedged(without_openers(sentence))
    about, parts = _named_requirement(parts)
    found = _whom(parts)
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


def _whom(parts: Hedged) -> tuple[Phrase, bool] | None:
    """The group that is excepted, which is empty where an "if" gives it, and `restores`."""
    main = parts.main
    if (rest := cues("exception.named").after(main)) is not None:
        return rest, False
    if (rest := cues("exception.anaphors").after(main)) is not None:
        about_exception = main.has({"exception", "exemption"})
        if (group := cues("exception.lifted").after(rest)) is not None:
            return group, about_exception
        if (group := cues("exception.restored").after(rest)) is not None:
            return group, True
    clause = clause_of(main, Evidence.STRONG)
    rest = cues("exception.exempt").after(clause.predicate) if clause else None
    if clause and rest is not None and (not rest or cues("exception.anaphors").is_all_of(rest[1:])):
        return (Phrase() if clause.subject.keys == ("you",) else clause.subject), False
    return None
