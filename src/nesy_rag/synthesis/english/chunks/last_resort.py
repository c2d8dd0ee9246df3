"""A passage that was retrieved as an answer, and in which no rule was found."""

from collections.abc import Sequence
from dataclasses import replace

from nesy_rag.documents.model import Block
from nesy_rag.language.clauses import Evidence, clause_of
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.rewording import sentence_case
from nesy_rag.synthesis.english.chunks.passage import (
    LONGEST_SENTENCE,
    Sentence,
    opening_of,
    sentences_among,
)
from nesy_rag.synthesis.english.conditions.parsing import condition_of
from nesy_rag.synthesis.english.conditions.questions import quoted
from nesy_rag.synthesis.english.lists.combining import with_list
from nesy_rag.synthesis.english.lists.items import Form, form_of
from nesy_rag.synthesis.english.logic import ALWAYS, Condition, Fact, Holds, Statement
from nesy_rag.synthesis.english.setting import LIST, Setting


def as_it_stands(blocks: Sequence[Block], outcome: str) -> tuple[Statement, ...]:
    """Its list is taken for its conditions. With no list, the person is asked to read it."""
    sentences = list(sentences_among(blocks))
    if listed := next((each for each in sentences if each.listed), None):
        condition, quote = _listed(listed), (listed.words or opening_of(listed.listed[0])).span
    else:
        words = sum((each.words for each in sentences), Phrase())[:LONGEST_SENTENCE]
        condition, quote = _to_read(words, len(sentences)), words.span
    return (
        (Statement(outcome, "grants", condition, quote),) if quote and condition != ALWAYS else ()
    )


def _listed(sentence: Sentence) -> Condition:
    """Things and people are alternatives, and whatever is to be done or to be so adds up."""
    forms = [form_of(opening_of(item)) for item in sentence.listed]
    adds_up = forms.count(Form.VERB_PHRASE) + forms.count(Form.CLAUSE) > len(forms) / 2
    setting = with_list(Setting(), sentence.words.trimmed() + LIST, sentence.listed)
    return condition_of(phrase(LIST), replace(setting, required=adds_up))


def _to_read(words: Phrase, sentences: int) -> Condition:
    """A fragment, such as "Weekdays, 9 to 5", can only be a condition."""
    if sentences == 1 and not clause_of(words, Evidence.FAIR):
        return quoted(words)
    question = f'Does this passage allow it in your case: "{sentence_case(words)}"?'
    return Holds(Fact(question, verbatim=True), words.span)
