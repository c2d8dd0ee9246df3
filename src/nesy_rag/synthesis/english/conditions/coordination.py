"""Cutting "A, B and C or D" into clauses that can each be answered alone."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import TypeAlias

from nesy_rag.language import lexicon as lx
from nesy_rag.language.clauses import (
    Clause,
    Evidence,
    clause_of,
    clause_of_question,
    opens_question,
    positive,
    skip_adverbs,
)
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.setting import LIST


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

    @property
    def tightness(self) -> tuple[bool, int, bool]:
        return not self.set_off, self.shares, self.conjunction == "and"


def coordinated(first: Clause) -> Coordinated:
    clauses = [first]
    cuts: list[_Cut] = []
    while found := _first_cut(clauses[-1], after_comma=bool(cuts) and cuts[-1].conjunction == ","):
        left, cut, right = found
        clauses[-1:] = [left, right]
        cuts.append(cut)
    for index in reversed(range(len(cuts))):
        if cuts[index].conjunction == ",":
            last = cuts[index + 1] if index + 1 < len(cuts) else _Cut("and", _Shares.SUBJECT, False)
            cuts[index] = last
    return _tree(clauses, cuts)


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
        if key not in (",", ";", "and", "or", "but", "and/or") or _is_fixed(words, index):
            continue
        if key in (",", ";") and words.at(index + 1) in lx.CONJUNCTIONS:
            continue
        left = replace(clause, predicate=words[:index].trimmed())
        conjunction = {"but": "and", "and/or": "or", ";": ","}.get(key, key)
        rest = words[index + 1 :]
        if conjunction == "," and not rest.has(lx.CONJUNCTIONS):
            continue
        if found := _continuation(left, conjunction, rest):
            opens_choice = rest.at(0) == "either" or _only_leads_in(rest)
            in_series = words.at(index - 1) == "," and found[0] > _Shares.NOTHING and after_comma
            set_off = words.at(index - 1) in (",", ";") and not in_series
            cut = _Cut(conjunction, found[0], set_off or opens_choice)
            return left, cut, found[1]
    return None


def _is_fixed(words: Phrase, index: int) -> bool:
    """A conjunction inside an amount ("16 or over", "between 5 and 9") or between prepositions."""
    if words.at(index - 1) in lx.PREPOSITIONS and words.at(index + 1) in lx.PREPOSITIONS:
        return words.at(index - 2) not in ("or", "and")
    if words.at(index + 1) in lx.PREPOSITIONS and words.at(index + 2)[:1].isdigit():
        return False
    start = max(0, index - 6)
    window = words[start : index + 5]
    if not any(map(str.isdigit, window.text)) and not window.has({"years", "months"}):
        return False
    spans = (window.covering(each.start, each.end) for each in quantities_in(window.text))
    return any(first < index - start < end for first, end in spans)


def _only_leads_in(rest: Phrase) -> bool:
    return rest.last == LIST and (len(rest) <= 2 or bool(cues("lists.quantifiers").at(rest)))


def _continuation(left: Clause, conjunction: str, rest: Phrase) -> tuple[_Shares, Clause] | None:
    if _only_leads_in(rest) and conjunction != "," and len(left.predicate) > 1:
        if rest.at(0) in lx.PRONOUNS or lx.is_auxiliary(rest.at(0)) or len(rest) > 2:
            return _Shares.NOTHING, _lead_in(left, rest)
        return _Shares.NOTHING, Clause(Phrase(), rest)
    if opens_question(rest) and (asked := clause_of_question(rest)):
        return _Shares.NOTHING, asked
    if not _is_complete(left):
        return None
    if own := _own_clause(rest, conjunction):
        return _Shares.NOTHING, own
    subject = left.subject.uncited()
    if subject.keys == ("it",) and left.verb == "is" and not lx.is_auxiliary(rest.at(0)):
        return None
    if predicate := _own_verb(left, conjunction, rest):
        return _Shares.SUBJECT, Clause(subject, predicate)
    if predicate := _own_complement(left, conjunction, rest):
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
    alone = len(words) == clause.verb_index + 1
    bare = clause.has_auxiliary and clause.verb not in lx.BE and len(words) == clause.verb_index + 2
    verb_series = words.at(len(words) - 2) == "," and lx.is_verb_first(words.last)
    return not (alone or bare or verb_series or lx.is_determiner(words.last))


def _own_clause(rest: Phrase, conjunction: str) -> Clause | None:
    rest = rest[1:] if rest.at(0) in ("if", "either", "when", "that") else rest
    pronoun = rest.at(0) in lx.PRONOUNS
    opens_subject = pronoun or lx.is_determiner(rest.at(0)) or rest.at(0) == "one"
    clause = clause_of(rest, Evidence.FAIR if opens_subject else Evidence.STRONG)
    if not clause or clause.subject.has({",", "and"} if not pronoun else {","}):
        return None
    if (
        rest.at(len(clause.subject)) == ","
        or clause.subject.last in lx.RELATIVES
        or (conjunction == "," and not pronoun and rest.at(0) != "your")
    ):
        return None
    if opens_subject:
        return clause
    starts_as_verb = any(tag.startswith("VB") for tag in lx.tags(rest.at(0)))
    plain = len(clause.subject) <= 3 and not clause.subject.has(lx.PREPOSITIONS)
    return clause if plain and conjunction == "and" and not starts_as_verb else None


def _own_verb(left: Clause, conjunction: str, rest: Phrase) -> Phrase | None:
    """The predicate of a second verb phrase, with any auxiliary that it shares."""
    rest = rest[1:] if rest.at(0) == "either" else rest
    index = skip_adverbs(rest, 0)
    verb, kinds = rest.at(index), lx.tags(rest.at(index))
    inner = left.complement
    if lx.is_auxiliary(verb):
        of_relative = inner.has(lx.RELATIVES) and (verb in ("is", "has", "does", "was")) == (
            left.subject.at(0) == "you"
        )
        return None if of_relative else rest
    if verb == "be":
        return rest.with_word(index, "are" if lx.is_plural(left.subject.last) else "is")
    if not _reads_as_verb(rest, index) or inner.has(lx.RELATIVES):
        return None
    if conjunction != "and" and positive(left)[1]:
        return None
    auxiliary = left.predicate[left.verb_index : left.verb_index + 1].uncited()
    if left.has_auxiliary and left.verb in lx.HAVE and "VBN" in kinds:
        return auxiliary + rest
    if "VB" in kinds and _has_infinitive(inner):
        return None
    if left.has_auxiliary and "VB" in kinds and (left.verb in lx.MODALS or left.verb in lx.DO):
        return rest if positive(left)[1] and left.verb in lx.DO else auxiliary + rest
    if "VBZ" in kinds:
        # A predicate that was said of "an employee who" may by now be said of "you".
        agrees = (
            "VBZ" in lx.tags(left.verb) or left.verb in ("is", "does") or lx.is_verb_first(verb)
        )
        return rest if agrees else None
    active = left.verb not in lx.BE or lx.is_determiner(rest.at(index + 1))
    past = "VBD" in kinds and "VBD" in lx.tags(left.verb) and active
    return rest if past or "VBP" in kinds else None


def _reads_as_verb(words: Phrase, index: int) -> bool:
    key, following = words.at(index), words.at(index + 1)
    if not any(tag.startswith("VB") for tag in lx.tags(key)) or following == "of":
        return False
    if not words.words[index].text.islower():
        return False
    takes_object = lx.is_determiner(following) or following in lx.OBJECT_PRONOUNS
    has_more = following not in ("", ",") and following not in lx.CONJUNCTIONS
    return takes_object or (lx.is_verb_first(key) and has_more)


def _has_infinitive(words: Phrase) -> bool:
    return any(
        key == "to" and "VB" in lx.tags(words.at(index + 1)) for index, key in enumerate(words.keys)
    )


def _own_complement(left: Clause, conjunction: str, rest: Phrase) -> Phrase | None:
    """ "You are over 60 | and a resident"; "you have a visa | and a sponsor"."""
    clause, was_negated = positive(left)
    verb = clause.predicate[clause.verb_index : clause.verb_index + 1].uncited()
    first = rest.at(skip_adverbs(rest, 0))
    if (was_negated and conjunction != "and") or clause.complement.has(lx.RELATIVES):
        return None
    if clause.verb in lx.HAVE and not clause.has_auxiliary:
        simple = not clause.complement.has(lx.PREPOSITIONS) or bool(quantities_in(rest.text))
        return verb + rest if conjunction == "and" and simple and lx.is_determiner(first) else None
    if clause.verb not in lx.BE:
        return None
    measured = any(each.compared and each.start == 0 for each in quantities_in(rest.text))
    if first in ("a", "an"):
        return verb + rest if _names_another_kind(clause.complement, conjunction) else None
    if first == "the" and conjunction == "and" and quantities_in(clause.complement.text):
        return verb + rest
    if (measured and not clause.complement.has({"after", "since"})) or rest.at(0) == "not":
        return verb + rest
    return verb + rest if _describes(clause, conjunction, rest) else None


def _names_another_kind(left: Phrase, conjunction: str) -> bool:
    """Whether "a…" is said of the subject, and is no second object of a preposition on the left."""
    left = left.without_asides()
    if any(each.compared for each in quantities_in(left.text)):
        return True
    links = [index for index, key in enumerate(left.keys) if key in lx.PREPOSITIONS]
    if left.has({","}) or (links and left.at(links[-1] + 1) in ("a", "an")):
        return False
    return not links or left.at(0) in ("a", "an") or conjunction != "or"


def _describes(left: Clause, conjunction: str, rest: Phrase) -> bool:
    """An adjective or participle that is said of the subject, and not of a noun after it."""
    index = skip_adverbs(rest, 0)
    first, following = rest.at(index), rest.at(index + 1)
    if not rest.words[min(index, len(rest) - 1)].text.islower():
        return False
    adjective = "JJ" in lx.tags(first) or lx.is_participle(first)
    stands_alone = not following or lx.is_function_word(following) or "VBG" in lx.tags(first)
    has_age = any(each.compared for each in quantities_in(left.complement.text))
    if first in lx.PREPOSITIONS:
        return has_age and conjunction == "and"
    if left.complement.at(len(left.complement) - 2) == "," or (
        conjunction == "," and len(left.complement) == 1
    ):
        return False
    if conjunction == "," or left.complement.has({","}):
        return adjective and following in lx.PREPOSITIONS and "NN" not in lx.tags(first)
    if conjunction == "or" and not has_age:
        verbal = "VBG" in lx.tags(first) and left.complement.at(0) not in lx.PREPOSITIONS
        return verbal and len(left.complement) > 1 and len(rest) > 1
    shares_rest = len(left.complement) == 1 and (conjunction != "and" or len(rest) > 1)
    return (
        adjective and stands_alone and not (shares_rest and lx.is_participle(left.complement.last))
    )
