"""Words that state a condition → the condition."""

from dataclasses import replace

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, Evidence, clause_of, skip_adverbs
from nesy_rag.language.coordination import Coordinated, Joined, coordinated
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.rewording import (
    as_unable,
    clause_of_question,
    denied_subject,
    opens_question,
    positive,
    said_of_you,
    with_opening_last,
)
from nesy_rag.synthesis.english.conditions import groups
from nesy_rag.synthesis.english.conditions.conditionals import Hedged, hedged
from nesy_rag.synthesis.english.conditions.households import household_condition
from nesy_rag.synthesis.english.conditions.kinds import it_is
from nesy_rag.synthesis.english.conditions.modality import as_fact, modality_of
from nesy_rag.synthesis.english.conditions.other_limits import limits_in
from nesy_rag.synthesis.english.conditions.questions import addressed, asked, quoted, spoken_of
from nesy_rag.synthesis.english.conditions.references import referred
from nesy_rag.synthesis.english.conditions.tables import within_limit
from nesy_rag.synthesis.english.conditions.thresholds import threshold
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import (
    ALWAYS,
    Condition,
    Nested,
    all_of,
    any_of,
    implying,
    negated,
)
from nesy_rag.synthesis.english.setting import LIST, Setting


def condition_of(words: Phrase, setting: Setting, *, is_question: bool = False) -> Condition:
    """Never nothing: words that cannot be parsed are asked as they stand."""
    parts = hedged(words, temporal=False)
    clause = _clause(parts.main, is_question, setting)
    condition = clause_condition(clause, setting) if clause else _unparsed(parts.main, setting)
    return qualified(condition, parts, setting)


def _unparsed(words: Phrase, setting: Setting) -> Condition:
    if words.last != LIST or not setting.listed:
        return quoted(words.trimmed()) if words.trimmed() else ALWAYS
    joint = max((i for i, key in enumerate(words.keys) if key in ("and", "or")), default=0)
    if joint < 3:
        return setting.listed(words, setting)
    join = all_of if words.at(joint) == "and" else any_of
    return join([quoted(words[:joint]), setting.listed(words[joint + 1 :], setting)])


def qualified(condition: Condition, parts: Hedged, setting: Setting) -> Condition:
    """With the "if" and "unless" that stand inside one condition."""
    case = premise(parts.cases + parts.necessary, setting)
    exception = exception_of(parts, setting)
    if setting.required:
        return any_of([implying(case, condition), exception])
    return all_of([condition, case, negated(exception)])


def premise(cases: tuple[Phrase, ...], setting: Setting) -> Condition:
    return all_of(condition_of(case, replace(setting, required=False)) for case in cases)


def exception_of(parts: Hedged, setting: Setting) -> Condition:
    setting = replace(setting, required=False)
    return any_of(
        [
            *(Nested("exception", condition_of(w, setting), w.span) for w in parts.unless),
            *(Nested("exception", kind_of(w, setting), w.span) for w in parts.excepted),
        ]
    )


def kind_of(words: Phrase, setting: Setting) -> Condition:
    """That the person, or the thing in question, is of the kind that a noun phrase names."""
    if several := groups.named_apart(words):
        return any_of(kind_of(each, setting) for each in several)
    parts = hedged(words, temporal=False)
    if nouns.is_person(words):
        setting = replace(setting, they=groups.stand_in(words))
    if parts.main.trimmed() and parts.main.last != LIST and not _names_person(parts.main):
        main = it_is(lx.uncapitalised(parts.main))
    elif parts.main.trimmed():
        member = groups.membership(parts.main)
        # Its conjunctions are those of its "who" clause, and are read with that.
        described = parts.main.last != LIST and parts.main.has({"who"})
        main = _simple(member, setting) if described else clause_condition(member, setting)
    else:
        main = condition_of(parts.main, setting)
    return qualified(main, parts, setting)


def _names_person(words: Phrase) -> bool:
    return groups.membership(words).subject.keys != ("it",)


def _clause(words: Phrase, is_question: bool, setting: Setting) -> Clause | None:
    counts = words.at(1) == "of" or cues("lists.pointers").at(words, 1)
    words = words[1:] if words.at(0) in ("either", "both") and not counts else words
    if (is_question or opens_question(words)) and (clause := clause_of_question(words)):
        return clause
    if words.at(0) in lx.PRONOUNS and words.at(1) == LIST:
        return None
    first = words.at(skip_adverbs(words, 0))
    subjectless = (
        lx.is_participle(first) or first in lx.PREPOSITIONS or first in ("eligible", "able")
    )
    clause = clause_of(words, Evidence.STRONG if subjectless else Evidence.WEAK)
    if not clause and subjectless and words.last != LIST:
        is_of_it = first in cues("scope.timing") or (
            setting.is_of_things and "VBN" in lx.tags(first)
        )
        return Clause(phrase("it"), "is" + words) if is_of_it else said_of_you("are" + words)
    return clause


def clause_condition(clause: Clause, setting: Setting) -> Condition:
    if limits := limits_in(clause.predicate):
        usual, other = (
            clause_condition(replace(clause, predicate=each), setting)
            for each in (limits.usual, limits.other)
        )
        case = premise((limits.case,), setting)
        return any_of([all_of([negated(case), usual]), all_of([case, other])])
    return _joined(coordinated(addressed(clause, setting.they)), setting)


def _joined(tree: Coordinated, setting: Setting) -> Condition:
    if isinstance(tree, Joined):
        join = all_of if tree.conjunction == "and" else any_of
        return join(_joined(part, setting) for part in tree.parts)
    if tree.predicate.last == LIST:
        if setting.listed:
            return setting.listed(tree if tree.subject else tree.predicate, setting)
        tree = replace(tree, predicate=tree.predicate.trimmed())
    if not tree.subject:
        return quoted(tree.predicate) if tree.predicate else ALWAYS
    if tree.verb == "must" and tree.complement.at(0) in ("be", "have"):
        tree = as_fact(tree.subject, modality_of(tree))
    return _signed(addressed(with_opening_last(tree), setting.they), setting)


def _signed(stated: Clause, setting: Setting) -> Condition:
    """The fact is positive, and the rule holds the "not"."""
    if somebody := denied_subject(stated.subject):
        return negated(_signed(replace(stated, subject=somebody), setting))
    clause, was_negated = positive(_as_an_age(stated))
    if was_negated and cues("conditional.causes").find(clause.predicate):
        # The cause explains the "not": nobody is "able to work because of illness".
        return asked(as_unable(stated))
    if clause.complement.at(0) == "either" and clause.complement.at(1) != "of":
        clause = replace(clause, predicate=clause.predicate.dropping({"either"}))
    condition = _simple(clause, setting)
    return negated(condition) if was_negated else condition


def _as_an_age(clause: Clause) -> Clause:
    """ "You turn 60" and "you are not yet 65" are limits, and no events."""
    said, age = clause.predicate[:-1], clause.predicate[-1:]
    if clause.subject.keys != ("you",) or not age.text.isdigit():
        return clause
    if cues("conditional.turning").is_all_of(said):
        return replace(clause, predicate="are at least" + age)
    return (
        replace(clause, predicate="are under" + age)
        if said.keys == ("are", "not", "yet")
        else clause
    )


def _simple(clause: Clause, setting: Setting) -> Condition:
    special = (
        referred(clause, setting.references)
        or within_limit(clause, setting.limits)
        or household_condition(clause)
    )
    if special:
        return special
    if cues("lists.absent").find(clause.predicate):
        return ALWAYS
    if clause.subject.keys[:3] == ("you", "or", "your") and clause.verb in ("is", "are"):
        other = Clause(clause.subject[2:], clause.predicate.with_word(clause.verb_index, "is"))
        own, theirs = threshold(said_of_you(clause.predicate)), threshold(other)
        if own and theirs:
            return any_of([own, theirs])
    whom = clause.subject.uncited()
    if whom.keys in (("you",), ("your", "child"), ("your", "household")) and clause.verb in lx.BE:
        traits = groups.traits(clause.complement) if nouns.is_person(clause.complement) else None
        if traits is not None:
            kind, predicates = traits
            named = [_simple(spoken_of(whom, "are" + kind), setting)] if kind else []
            said = (clause_condition(spoken_of(whom, each), setting) for each in predicates)
            return all_of([*named, *said])
    return threshold(clause) or asked(clause)
