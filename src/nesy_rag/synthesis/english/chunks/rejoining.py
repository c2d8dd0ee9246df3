"""Sentences that a list has cut in two: "If you: … then you can apply"."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from nesy_rag.language.clauses import Evidence, clause_of
from nesy_rag.language.phrases import Phrase
from nesy_rag.synthesis.english.chunks.passage import Sentence
from nesy_rag.synthesis.english.conditions.conditionals import hedged
from nesy_rag.synthesis.english.lists.lead_ins import opens_case


def rejoined(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """What stands after a list and goes on from its lead-in is made a whole sentence."""
    before: Sentence | None = None
    for sentence in sentences:
        words = sentence.words
        if before and before.listed and words and words.words[0].text.islower():
            if opens_case(before.words) and not sentence.listed:
                main = words.trimmed()[words.at(0) == "then" :].trimmed({","})
                before = replace(before, words=main + before.words.with_word(0, before.words.at(0)))
                continue
            sentence = replace(sentence, words=_completed(words, before.words))
        if before:
            yield before
        before = sentence
    if before:
        yield before


def _completed(rest: Phrase, lead_in: Phrase) -> Phrase:
    """ "Or if:" is a further case, and "and you are ill" a further condition."""
    if rest.at(0) == "who" and not lead_in.has({"not"}):
        return "you qualify only if you" + rest[1:]
    parts = hedged(lead_in)
    if not parts.cases or parts.unless:
        return rest
    if rest.keys[:2] == ("or", "if"):
        return parts.main.uncited() + rest[1:]
    if rest.at(0) == "and" and clause_of(rest[1:], Evidence.FAIR) and not parts.main.has({"not"}):
        return parts.main.uncited() + "only if" + rest[1:]
    return rest
