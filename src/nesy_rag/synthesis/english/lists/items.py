"""One item of a list, and the form that it has."""

from dataclasses import dataclass, field
from enum import Enum, auto

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Evidence, clause_of, skip_adverbs
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.language.rewording import opens_question
from nesy_rag.synthesis.english.conditions.groups import membership
from nesy_rag.synthesis.english.conditions.modality import (
    Mood,
    as_fact,
    modality_of,
)
from nesy_rag.synthesis.english.conditions.remarks import without_remarks
from nesy_rag.synthesis.english.cues import cues

_LONGEST_LABEL = 30


class Form(Enum):
    QUESTION = auto()
    CLAUSE = auto()
    VERB_PHRASE = auto()
    QUALITY = auto()
    PERSON = auto()
    THING = auto()


@dataclass(frozen=True, slots=True)
class Stem:
    """The part of a lead-in that each item completes: "you | are working for"."""

    subject: Phrase = field(default_factory=Phrase)
    predicate: Phrase = field(default_factory=Phrase)
    demands: bool = False
    """It says "must", so that an action in an item is one to have done."""

    @property
    def whole(self) -> str:
        return " ".join((self.subject + self.predicate).keys)


def bare(sentence: Phrase) -> Phrase:
    """Without the conjunction that ties it to its neighbours."""
    words = sentence.trimmed().trimmed({"and", "or", "and/or"}).trimmed()
    colon = words[:_LONGEST_LABEL].index({":"})
    if colon and (opens_question(words[colon + 1 :]) or words.at(colon + 1) in ("you", "your")):
        words = words[colon + 1 :]
    elif (colon := words.index({":"})) and _is_an_award(words[colon + 1 :], words[:colon]):
        words = words[:colon]
    words = words[1:] if words.at(0) in ("whether", "that") and len(words) > 2 else words
    if words.at(0) in ("if", "when", "whenever", "where") and not words.has({","}):
        words = words[1:]
    return _with_time_set_off(lx.uncapitalised(words))


def _with_time_set_off(words: Phrase) -> Phrase:
    """ "In the past year you moved" gets the comma that shows where its subject starts."""
    you = words.index({"you"})
    if not you or words.at(0) not in lx.PREPOSITIONS or words.at(you - 2) == "the":
        return words
    is_time = words.at(you - 1) in cues("lists.periods")
    return words[:you] + "," + words[you:] if is_time else words


def _is_an_award(words: Phrase, case: Phrase) -> bool:
    """What one gets, after its case: "you live alone: up to £40"."""
    amounts = quantities_in(words.text)
    is_amount = bool(amounts) and amounts[0].start == 0 and not lx.is_function_word(case.last)
    return is_amount and case.last not in lx.BE and clause_of(case, Evidence.STRONG) is not None


def limited_to_case(sentence: Phrase) -> tuple[Phrase, Phrase] | None:
    """ "For night work, hold a permit": the case as a clause, and the item itself."""
    if limit := _limit_for_case(sentence):
        return limit
    end = sentence.index({",", ":"})
    if sentence.at(0) != "for" or not end or end < 2 or len(sentence[end:].trimmed()) < 2:
        return None
    group, rest = sentence[1:end], sentence[end + 1 :]
    if sentence.at(end) == "," and form_of(rest) in (Form.THING, Form.PERSON, Form.QUALITY):
        return None
    return (membership(group).whole if nouns.is_person(group) else "it is for" + group), rest


def _limit_for_case(sentence: Phrase) -> tuple[Phrase, Phrase] | None:
    """ "£900 or less for the full rate"."""
    words = without_remarks(bare(sentence))
    amounts = quantities_in(words.text)
    if len(amounts) != 1 or amounts[0].start or amounts[0].kind != "money":
        return None
    end = words.covering(0, amounts[0].end)[1]
    names_case = words.keys[end : end + 2] == ("for", "the") and not words[end:].has(
        cues("lists.periods")
    )
    is_whose = nouns.is_person(words[end + 1 :]) or words.has(cues("table.people"))
    if not amounts[0].compared or not names_case or is_whose:
        return None
    return "it is" + words[end:], words[:end]


def form_of(sentence: Phrase) -> Form:
    words = without_remarks(bare(sentence))
    index = skip_adverbs(words, 0)
    first, kinds = words.at(index), lx.tags(words.at(index))
    if opens_question(words) or (sentence.last in "?:" and _asks(sentence, words)):
        return Form.QUESTION
    if lx.is_auxiliary(first) or first == "be" or _opens_with_verb(words, index):
        return Form.VERB_PHRASE
    head = words[: words.index({"-", "–", ",", ":"})]
    opens_subject = first in lx.PRONOUNS or first in lx.DEFINITE
    head = words if first in ("you", "your") else head
    if "JJ" in kinds and words.at(index + 1) in lx.CONJUNCTIONS and not nouns.is_person(words):
        return Form.QUALITY
    comma = words.index({","})
    if first in lx.PREPOSITIONS and comma and words.at(comma + 1) == "you":
        return Form.CLAUSE
    if first == "if" or clause_of(head, Evidence.WEAK if opens_subject else Evidence.STRONG):
        return Form.CLAUSE
    amounts = quantities_in(words.text)
    aged = bool(amounts) and amounts[0].start == 0 and amounts[0].kind == "age"
    described = lx.is_participle(first) or "JJ" in kinds
    alone = lx.is_function_word(words.at(index + 1)) or "VBG" in kinds
    # "Rural or coastal farmers" are people, for all that they open with two qualities.
    alone = alone and not (words.at(index + 1) in lx.CONJUNCTIONS and _are_people(words))
    if aged or first in lx.PREPOSITIONS or (described and alone) or words.at(0) == "not":
        return Form.QUALITY
    return Form.PERSON if nouns.is_person(words) else Form.THING


def names_people(item: Phrase) -> bool:
    """Nobody is asked to be both "charities" and "tenants over 60"."""
    return form_of(item) is Form.PERSON and lx.is_plural(nouns.head(item))


def _are_people(words: Phrase) -> bool:
    return nouns.is_person(words) and lx.is_plural(nouns.head(words))


def _asks(sentence: Phrase, words: Phrase) -> bool:
    opens = lx.is_auxiliary(words.at(0)) or words.at(0) == "if"
    return opens and (sentence.last == "?" or words.at(1) in lx.DEFINITE)


def _opens_with_verb(words: Phrase, index: int) -> bool:
    first, following = words.at(index), words.at(index + 1)
    if (
        not lx.tags(first) & {"VB", "VBZ"}
        or following == "of"
        or not words.words[index].text.islower()
    ):
        return False
    if lx.is_determiner(following) or following in lx.OBJECT_PRONOUNS:
        return following != "that"
    if "VBZ" in lx.tags(first) and "NNS" in lx.tags(first) and not lx.is_verb_first(first):
        return False
    return lx.is_verb_first(first) and not lx.is_auxiliary(following)


def under(stem: Stem, sentence: Phrase) -> tuple[Form, Phrase]:
    """An item's form and words, as its lead-in makes them read."""
    form, words = form_of(sentence), without_remarks(bare(sentence))
    if form is not Form.QUESTION and _supplies_verb(stem, words):
        form, words = Form.VERB_PHRASE, words.with_word(0, words.at(0))
    if stem.whole.startswith("it is") and _is_only_a_name(words, form):
        return Form.THING, words
    if form is Form.VERB_PHRASE and words.at(0) in cues("modality.forbidding"):
        return Form.CLAUSE, (stem.subject.uncited() or phrase("you")) + words
    return form, words


def _is_only_a_name(words: Phrase, form: Form) -> bool:
    """After "it is", "live plants" and "the fee paid in advance" have no verb."""
    if form is Form.VERB_PHRASE:
        return not lx.is_auxiliary(words.at(0)) and not lx.is_function_word(words.at(1))
    return form is Form.CLAUSE and words.at(0) != "if" and not clause_of(words, Evidence.FAIR)


def _supplies_verb(stem: Stem, words: Phrase) -> bool:
    """After "if you:" a verb is due, so "turn down a job" opens with one."""
    due = stem.whole in ("you", "they", "you want to")
    finite = lx.is_auxiliary(words.at(1)) or words.at(1) in ("of", "by")
    finite = finite or (words.at(1) == "and" and not stem.predicate)
    return due and bool(lx.tags(words.at(0)) & {"VB", "VBD"}) and len(words) > 1 and not finite


def is_note(words: Phrase) -> bool:
    """ "You do not need to be a citizen" and "income does not matter" ask nothing."""
    clause = clause_of(words, Evidence.STRONG)
    if not clause or words.at(0) in ("if", "unless"):
        return False
    return modality_of(clause).mood is Mood.EXCUSED or clause.predicate.last == "matter"


def as_state(words: Phrase) -> Phrase:
    """ "You must be insured" → "you are insured", to be asked about."""
    clause = clause_of(words, Evidence.STRONG)
    if not clause or opens_question(words):
        return words
    modality = modality_of(clause)
    if modality.mood not in (Mood.MUST, Mood.FORBIDDEN) or clause.verb in (
        "can",
        "may",
        "are",
        "is",
    ):
        return words
    return as_fact(clause.subject, modality).whole
