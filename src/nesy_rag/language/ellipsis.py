"""A second verb or complement that borrows words from the first: "have paid | and signed"."""

from nesy_rag.language import lexicon as lx
from nesy_rag.language.clauses import Clause, Evidence, clause_of, skip_adverbs
from nesy_rag.language.phrases import Phrase
from nesy_rag.language.quantities import has_limit, quantities_in
from nesy_rag.language.rewording import positive

_LONGEST_AGE = 4


def own_verb(left: Clause, conjunction: str, rest: Phrase) -> Phrase | None:
    """The predicate of a second verb phrase, with any auxiliary that it shares."""
    rest = rest[1:] if rest.at(0) == "either" else rest
    index = skip_adverbs(rest, 0)
    verb, kinds = rest.at(index), lx.tags(rest.at(index))
    inner = left.complement
    if _has_other_subject(left):
        return None
    if lx.is_auxiliary(verb):
        of_relative = inner.has(lx.RELATIVES) and (verb in ("is", "has", "does", "was")) == (
            left.subject.at(0) == "you"
        )
        return None if of_relative else rest
    if verb == "be":
        return rest.with_word(index, "are" if lx.is_plural(left.subject.last) else "is")
    if not _reads_as_verb(rest, index) or inner.has(lx.RELATIVES):
        return None
    denies_verb = positive(left)[1] and left.complement.at(0) != "no"
    if conjunction != "and" and denies_verb and "VBZ" not in kinds:
        return None
    auxiliary = left.predicate[left.verb_index : left.verb_index + 1].uncited()
    if left.has_auxiliary and left.verb in lx.HAVE and "VBN" in kinds:
        return auxiliary + rest
    if "VB" in kinds and _has_infinitive(inner):
        return None
    if left.has_auxiliary and "VB" in kinds and (left.verb in lx.MODALS or left.verb in lx.DO):
        return rest if left.verb == "do" else auxiliary + rest
    if "VBZ" in kinds:
        # A predicate that was said of "an employee who" may by now be said of "you".
        agrees = (
            "VBZ" in lx.tags(left.verb) or left.verb in ("is", "does") or lx.is_verb_first(verb)
        )
        return rest if agrees else None
    active = left.verb not in lx.BE or lx.is_determiner(rest.at(index + 1))
    past = "VBD" in kinds and ("VBN" not in kinds or ("VBD" in lx.tags(left.verb) and active))
    return rest if past or "VBP" in kinds else None


def _has_other_subject(left: Clause) -> bool:
    """In "one works while the other studies or is ill", the last verb is the other's."""
    start = left.predicate.index({"while"})
    inner = clause_of(left.predicate[start + 1 :], Evidence.STRONG) if start else None
    return inner is not None and inner.subject.keys != left.subject.keys


def _reads_as_verb(words: Phrase, index: int) -> bool:
    key, following = words.at(index), words.at(index + 1)
    if not any(tag.startswith("VB") for tag in lx.tags(key)) or following == "of":
        return False
    if not words.words[index].text.islower():
        return False
    takes_object = lx.is_determiner(following) or following in lx.OBJECT_PRONOUNS
    has_more = following not in ("", ",") and following not in lx.CONJUNCTIONS
    in_series = following in (",", "or", "and") and "VB" in lx.tags(words.at(index + 2))
    return takes_object or (lx.is_verb_first(key) and (has_more or in_series))


def _has_infinitive(words: Phrase) -> bool:
    return any(
        key == "to" and "VB" in lx.tags(words.at(index + 1)) and words.at(index - 1) != "back"
        for index, key in enumerate(words.keys)
    )


def own_complement(left: Clause, conjunction: str, rest: Phrase) -> Phrase | None:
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
        # The "not" of "you are not a resident and a taxpayer" may be over both.
        if was_negated and clause.complement.at(0) in ("a", "an"):
            return None
        return verb + rest if _names_another_kind(clause.complement, conjunction) else None
    if first == "the" and conjunction == "and" and quantities_in(clause.complement.text):
        return verb + rest
    if (measured and not clause.complement.has({"after", "since"})) or rest.at(0) == "not":
        return verb + rest
    return verb + rest if _describes(clause, conjunction, rest) else None


def _names_another_kind(left: Phrase, conjunction: str) -> bool:
    """Whether "a…" is said of the subject, and is no second object of a preposition on the left."""
    left = left.without_asides()
    if limit := next((each for each in quantities_in(left.text) if each.compared), None):
        left = left[: left.covering(limit.start, limit.end)[0]]
        if not left.has(lx.PREPOSITIONS):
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
    has_age = has_limit(left.complement.text)
    if has_age and len(left.complement) <= _LONGEST_AGE and len(rest) == 1 and first.isalpha():
        return True
    if first in lx.PREPOSITIONS:
        is_bare_age = has_age and len(left.complement) <= _LONGEST_AGE and first in ("in", "on")
        return (has_age and conjunction == "and") or (is_bare_age and conjunction == "or")
    if left.complement.at(len(left.complement) - 2) == "," or (
        conjunction == "," and len(left.complement) == 1
    ):
        return False
    if conjunction == "," or left.complement.has({","}):
        acts = "VBG" in lx.tags(first) and (index > 0 or lx.is_determiner(following))
        return acts or (adjective and following in lx.PREPOSITIONS and "NN" not in lx.tags(first))
    if conjunction == "or" and not has_age:
        verbal = "VBG" in lx.tags(first) and left.complement.at(0) not in lx.PREPOSITIONS
        return verbal and len(left.complement) > 1 and len(rest) > 1
    if "VBG" in lx.tags(first) & lx.tags(left.complement.last) and not has_age:
        return False
    shares_rest = len(left.complement) == 1 and (conjunction != "and" or len(rest) > 1)
    return (
        adjective and stands_alone and not (shares_rest and lx.is_participle(left.complement.last))
    )
