"""Conditions that name a defined term or a numbered section → a call to what defines it."""

from collections.abc import Sequence

from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.synthesis.compiler import Reference
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.logic import Call


def term_key(words: Phrase) -> tuple[str, ...]:
    """What is the same in "an Eligible Employee" and "eligible employees"."""
    bare = nouns.without_determiners(words.without_asides().dropping({'"', "'"}).trimmed())
    return tuple(lx.singular(key) for key in bare.keys)


def sections_in(words: Phrase) -> list[str]:
    """As "section 4", whichever word for a section the text uses."""
    return [
        f"section {words.at(end)}"
        for _, end in cues("definition.sections").find_all(words)
        if words.at(end)[:1].isdigit()
    ]


def referred(clause: Clause, references: Sequence[Reference]) -> Call | None:
    if not references:
        return None
    sections = sections_in(clause.predicate)
    meets = clause.predicate.has(cues("definition.meeting"))
    named = term_key(clause.complement) if clause.verb in lx.BE else None
    for reference in references:
        if named == term_key(phrase(reference.words)) or (meets and sections == [reference.words]):
            return Call(reference.module, reference.claim)
    return None
