"""Finding the yes/no question, if there is one, in what a person typed."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from nesy_rag.language.terms import is_unspaced, terms_of_word, words_of
from nesy_rag.retrieval import cues

_SENTENCE_END = re.compile(r"(?<=[?!;])\s+|(?<=\w\w\.)\s+|(?<=\d\.)\s+|\n+")
_CLAUSE_END = re.compile(r"[,:]\s|\s[-–]\s|—")
_LONGEST_WH_PHRASE = 5
_FIRST_GREEK_LETTER = "\u0370"


def is_open(question: str) -> bool:
    """Whether no part of it can be answered by yes or no."""
    words = words_of(question)
    if any(map(is_unspaced, words)):
        return _is_open_unspaced(question)
    if language := foreign_language(words):
        first = words[0].lower()
        return first in language["question_words"].split() or "?" not in question
    return yes_no_clause(question) is None


def foreign_language(words: Sequence[str]) -> Mapping[str, str] | None:
    """The cue lists of the language, other than English, that has most of its function words."""
    lowered = {word.lower() for word in words}
    best, its_words = max(_languages(), key=lambda each: len(lowered & each[1]))
    shared = len(lowered & its_words)
    return best if shared > 1 and shared > sum(not terms_of_word(w) for w in lowered) else None


@cache
def _languages() -> list[tuple[Mapping[str, str], frozenset[str]]]:
    lists = cues.table("languages").values()
    return [(language, frozenset(" ".join(language.values()).split())) for language in lists]


def sentences(question: str) -> list[str]:
    return _SENTENCE_END.split(question)


def is_english(question: str) -> bool:
    return _is_latin(question) and not foreign_language(words_of(question))


def _is_latin(text: str) -> bool:
    return all(letter < _FIRST_GREEK_LETTER for letter in text if letter.isalpha())


def yes_no_clause(question: str) -> list[str] | None:
    """The words of the first yes/no question, from where it begins to the end of its sentence."""
    for sentence in sentences(question):
        clauses = [words_of(clause.lower()) for clause in _CLAUSE_END.split(sentence)]
        for index, clause in enumerate(clauses):
            if (start := _yes_no_start(clause)) is not None:
                return [*clause[start:], *(word for rest in clauses[index + 1 :] for word in rest)]
        if sentence.rstrip().endswith("?") and _is_statement(clauses):
            return [word for clause in clauses for word in clause]
    return None


def _yes_no_start(words: list[str]) -> int | None:
    for at, word in enumerate(words):
        if word in cues.words("question.embedding") and _is_reported(words, at):
            return at + 1
    first = _past_lead_ins(words)
    if _opens_wh_question(words[first:]):
        return None
    # "Can I" is enough where a comma follows: "Can I, as a guest, …".
    for at in range(first, len(words) - (1 if words[-1:] in (["i"], ["we"]) else 2)):
        if words[at] in cues.words("question.auxiliaries") and (
            at == first or _is_inversion(words, at)
        ):
            return None if _is_request(words[at + 1 :]) else at
    return None


def _past_lead_ins(words: list[str]) -> int:
    lead_ins = cues.words("question.lead_ins")
    return next((at for at, word in enumerate(words) if word not in lead_ins), len(words))


def _is_reported(words: list[str], at: int) -> bool:
    """ "I wonder if…", "Tell me whether…"."""
    before = words[max(0, at - 2) : at]
    return not cues.words("question.reporting").isdisjoint(before) or (
        words[at] == "whether" and before[-1:] in ([], ["is"])
    )


def _is_request(after_auxiliary: list[str]) -> bool:
    """ "Can you tell me how…?" wants more than a yes."""
    subject, *rest = after_auxiliary
    return subject == "you" and not cues.words("question.reporting").isdisjoint(rest[:2])


def _opens_wh_question(words: list[str]) -> bool:
    if not words or words[0] not in cues.words("question.question_words"):
        return False
    subjects = cues.words("question.subjects", "question.determiners")
    is_condition = words[0] in cues.words("question.conjunctions") and (
        len(words) > 1 and (words[1] in subjects or words[1].endswith("ing"))
    )
    return not is_condition


def _is_inversion(words: list[str], at: int) -> bool:
    """An auxiliary before its subject in mid-sentence: "I'm 70 can I…", not "…how much can I"."""
    subjects = cues.words("question.subjects")
    is_main_verb = words[at + 1] not in {"i", "we", "he", "she", "they"} and not _is_modal(
        words[at]
    )
    if words[at + 1] not in subjects or is_main_verb:
        return False
    for word in reversed(words[max(0, at - _LONGEST_WH_PHRASE) : at]):
        if word in subjects or word in cues.words("question.auxiliaries"):
            return True
        if word in cues.words("question.question_words"):
            return False
    return True


def _is_modal(auxiliary: str) -> bool:
    return auxiliary in cues.words("question.modals")


def _is_statement(clauses: list[list[str]]) -> bool:
    """With a question mark, "I can take it, right?" asks for a yes; "Parental leave?" does not."""
    words = [word for clause in clauses for word in clause]
    if any(_opens_wh_question(clause[_past_lead_ins(clause) :]) for clause in clauses):
        return False
    if not cues.words("question.question_words", "question.reporting").isdisjoint(words):
        return False
    verbal = cues.words("question.auxiliaries", "question.elliptical") | {"i", "i'm", "we"}
    return not _is_latin("".join(words)) or not verbal.isdisjoint(words)


def _is_open_unspaced(question: str) -> bool:
    listed = cues.table("unspaced")
    asks_yes_or_no = any(cue in question for cue in listed["yes_no"])
    for indefinite in listed["not_open"]:
        question = question.replace(indefinite, "")
    return not asks_yes_or_no or any(cue in question for cue in listed["open"])
