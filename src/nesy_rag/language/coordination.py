"""Cutting "A, B and C or D" into clauses that can each be answered alone."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import TypeAlias

from nesy_rag.language import lexicon as lx
from nesy_rag.language.clauses import Clause, Evidence, clause_of
from nesy_rag.language.ellipsis import own_complement, own_verb
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.language.rewording import clause_of_question, opens_question, positive

_JOINTS = ("and", "or")


@dataclass(frozen=True, slots=True)
class Joined:
    conjunction: str
    parts: tuple["Coordinated", ...]


Coordinated: TypeAlias = Joined | Clause


class _Shares(IntEnum):
    """What a part takes over from the one before. The more it shares, the tighter they bind."""

    NOTHING = 0
    SUBJECT = 1
    VERB = 2


@dataclass(frozen=True, slots=True)
class _Cut:
    conjunction: str
    """"and", "or", or a comma that waits for the conjunction at the end of its series."""
    shares: _Shares
    set_off: bool
    after_comma: bool = False

    @property
    def tightness(self) -> tuple[bool, int, bool, bool]:
        # "And" binds tighter than "or", except in "A, or B, and C", where C is asked of both.
        by_conjunction = (self.conjunction == "and") != self.set_off
        return not self.set_off, self.shares, not self.after_comma, by_conjunction


def coordinated(first: Clause) -> Coordinated:
    clauses = [first]
    cuts: list[_Cut] = []
    while found := _first_cut(clauses[-1], after_comma=bool(cuts) and cuts[-1].conjunction == ","):
        left, cut, right = found
        clauses[-1:] = [left, right]
        cuts.append(cut)
    for index in reversed(range(len(cuts))):
        if cuts[index].conjunction == ",":
            # Its series ends at the next cut that is not inside one of the series' own parts.
            later = cuts[index + 1 :]
            level = [cut for cut in later if cut.shares <= cuts[index].shares]
            closing = [cut for cut in level if cut.after_comma] or level or later
            cuts[index] = closing[0] if closing else _closing(clauses[-1])
    return _tree(clauses, cuts)


def _closing(last: Clause) -> _Cut:
    """What a comma stands for where the end of its series was left whole."""
    words = last.predicate
    joints = [at for at, key in enumerate(words.keys) if key in _JOINTS and not is_fixed(words, at)]
    after_comma = [at for at in joints if words.at(at - 1) == ","]
    offers = {words.at(at) for at in after_comma or joints} == {"or"}
    # In "a tenant, a citizen, national or refugee", the "or" ends a series of its own.
    comma = words.index({","})
    if comma and not lx.is_function_word(words.at(comma + 1)):
        offers = offers and any(words.at(at + 1) in ("a", "an") for at in after_comma)
    return _Cut("or" if offers else "and", _Shares.SUBJECT, False, bool(after_comma))


def _tree(clauses: list[Clause], cuts: list[_Cut]) -> Coordinated:
    if not cuts:
        return clauses[0]
    loosest = min(cuts, key=lambda cut: cut.tightness)
    ends = [index for index, cut in enumerate(cuts) if cut.tightness == loosest.tightness]
    bounds = zip([0, *(end + 1 for end in ends)], [*ends, len(cuts)], strict=True)
    parts = (_tree(clauses[start : end + 1], cuts[start:end]) for start, end in bounds)
    return Joined(loosest.conjunction, tuple(parts))


def _first_cut(clause: Clause, *, after_comma: bool) -> tuple[Clause, _Cut, Clause] | None:
    words = clause.predicate
    for index in range(clause.verb_index + 1, len(words) - 1):
        key = words.at(index)
        if key == "because" and words.at(index + 1) == "you" and index + 2 < len(words):
            cause = Clause(words[index + 1 : index + 2], words[index + 2 :])
            return (
                replace(clause, predicate=words[:index].trimmed()),
                _Cut("and", _Shares.VERB, False),
                cause,
            )
        if key not in (",", ";", "and", "or", "but", "and/or") or is_fixed(words, index):
            continue
        if key in (",", ";") and words.at(index + 1) in lx.CONJUNCTIONS:
            continue
        left = replace(clause, predicate=words[:index].trimmed())
        conjunction = {"but": "and", "and/or": "or", ";": ","}.get(key, key)
        rest = words[index + 1 :]
        if conjunction == "," and not rest.has(lx.CONJUNCTIONS):
            continue
        if conjunction == "or" and rest.at(0) == "be" and positive(left)[1]:
            # "You must not owe rent or be bankrupt" forbids both.
            conjunction, rest = "and", rest[:1] + "not" + rest[1:]
        # After a comma, "do not" does not reach the next verb: "you do not work, or earn little".
        set_apart = (
            words.at(index - 1) == "," and left.verb in lx.DO and not left.predicate.has({","})
        )
        if found := _continuation(positive(left)[0] if set_apart else left, conjunction, rest):
            opens_choice = rest.at(0) == "either" or _only_leads_in(rest)
            in_series = words.at(index - 1) == "," and found[0] > _Shares.NOTHING and after_comma
            set_off = words.at(index - 1) in (",", ";") and not in_series
            cut = _Cut(conjunction, found[0], set_off or opens_choice, words.at(index - 1) == ",")
            return left, cut, found[1]
    return None


def is_fixed(words: Phrase, index: int) -> bool:
    """A conjunction inside an amount ("16 or over", "between 5 and 9") or between prepositions."""
    if words.at(index - 1) in lx.PREPOSITIONS and words.at(index + 1) in lx.PREPOSITIONS:
        return words.at(index - 2) not in ("or", "and")
    opening = words[max(0, index - 5) : index]
    if words.at(index) == "and" and opening.has({"between"}) and not opening.has({"and", "you"}):
        return True
    if words.at(index + 1) in lx.PREPOSITIONS and words.at(index + 2)[:1].isdigit():
        return False
    start = max(0, index - 6)
    window = words[start : index + 5]
    if not any(map(str.isdigit, window.text)) and not window.has({"years", "months"}):
        return False
    spans = (window.covering(each.start, each.end) for each in quantities_in(window.text))
    return any(first < index - start < end for first, end in spans)


def _only_leads_in(rest: Phrase) -> bool:
    return rest.last == ":" and (len(rest) <= 2 or bool(lx.QUANTIFIERS.at(rest)))


def _continuation(left: Clause, conjunction: str, rest: Phrase) -> tuple[_Shares, Clause] | None:
    if _only_leads_in(rest) and conjunction != "," and len(left.predicate) > 1:
        if rest.at(0) in lx.PRONOUNS or lx.is_auxiliary(rest.at(0)) or len(rest) > 2:
            return _Shares.NOTHING, _lead_in(left, rest)
        return _Shares.NOTHING, Clause(Phrase(), rest)
    if opens_question(rest) and (asked := clause_of_question(rest)):
        return _Shares.NOTHING, asked
    is_complete = _is_complete(left) or (rest.at(0) in lx.DO and rest.at(1) == "not")
    has_subject = rest.at(0) in lx.PRONOUNS or rest.keys[:2] in (("one", "of"), ("no", "one"))
    has_subject = has_subject or (
        lx.is_determiner(rest.at(0)) and lx.is_participle(left.predicate.last)
    )
    if (is_complete or has_subject) and (own := _own_clause(rest, conjunction)):
        return _Shares.NOTHING, own
    if not is_complete:
        return None
    subject = left.subject.uncited()
    if subject.keys == ("it",) and left.verb == "is" and not lx.is_auxiliary(rest.at(0)):
        return None
    # "Everyone is a student or a child" does not say that they are all the same.
    if conjunction == "or" and subject.at(0) in ("everyone", "everybody", "all", "each", "every"):
        return None
    if predicate := own_verb(left, conjunction, rest):
        return _Shares.SUBJECT, Clause(subject, predicate)
    if predicate := own_complement(left, conjunction, rest):
        return _Shares.VERB, Clause(subject, predicate)
    return None


def _lead_in(left: Clause, rest: Phrase) -> Clause:
    if lx.is_auxiliary(rest.at(0)):
        return Clause(left.subject.uncited(), rest)
    return Clause(rest[:1], rest[1:]) if rest.at(0) in lx.PRONOUNS else Clause(Phrase(), rest)


def _is_complete(clause: Clause) -> bool:
    """ "You live | or work here" is not: both verbs share what follows."""
    words = clause.predicate.without_asides()
    if words.last in lx.PREPOSITIONS and not any(map(str.isdigit, words.text)):
        return words.last == "abroad"
    verbs = clause.verb_index + 1 + (clause.has_auxiliary and clause.verb not in lx.BE)
    only_verbs = len(words) == verbs + 2
    is_verb = only_verbs or (lx.is_verb_first(words.last) and not lx.is_participle(words.last))
    is_adjective = all("JJ" in lx.tags(words.at(len(words) - back)) for back in (1, 3))
    is_adjective = is_adjective and lx.is_determiner(words.at(len(words) - 4))
    verb_series = words.at(len(words) - 2) == "," and (is_verb or is_adjective)
    return len(words) > verbs and not (verb_series or lx.is_determiner(words.last))


def _stands_alone(clause: Clause) -> bool:
    """After a comma, "the land is fenced" is a clause, and "a shed that is locked" is none."""
    subject = clause.subject
    is_short = (
        len(subject) <= 3 and lx.is_determiner(subject.at(0)) and not subject.has(lx.CONJUNCTIONS)
    )
    return subject.at(0) in ("your", "someone") or (is_short and lx.is_auxiliary(clause.verb))


def _own_clause(rest: Phrase, conjunction: str) -> Clause | None:
    rest = rest[1:] if rest.at(0) in ("if", "either", "when", "that", "because") else rest
    pronoun = rest.at(0) in lx.PRONOUNS
    indefinite = rest.at(0) == "one" or rest.at(0) in lx.INDEFINITE_PRONOUNS
    opens_subject = pronoun or indefinite or lx.is_determiner(rest.at(0))
    least = Evidence.WEAK if rest.keys[:2] == ("you", "or") else Evidence.FAIR
    clause = clause_of(rest, least if opens_subject else Evidence.STRONG)
    if not clause or clause.subject.has({",", "and"} if not pronoun else {","}):
        return None
    if (
        rest.at(len(clause.subject)) == ","
        or clause.subject.last in lx.RELATIVES
        or (conjunction == "," and not (pronoun or _stands_alone(clause)))
    ):
        return None
    if opens_subject:
        return clause
    starts_as_verb = any(tag.startswith("VB") for tag in lx.tags(rest.at(0)))
    plain = len(clause.subject) <= 3 and not clause.subject.has(lx.PREPOSITIONS)
    return clause if plain and conjunction == "and" and not starts_as_verb else None
