"""The terms and numbered sections that a document defines, and the chunks that mention them."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from nesy_rag.documents.model import Chunk
from nesy_rag.language import lexicon as lx
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.synthesis.compiler import Reference
from nesy_rag.synthesis.english.chunks.headings import section_number
from nesy_rag.synthesis.english.chunks.passage import blocks_in, every_sentence
from nesy_rag.synthesis.english.conditions.references import sections_in
from nesy_rag.synthesis.english.output.names import name_of
from nesy_rag.synthesis.english.sentences.definitions import LONGEST_TERM, definition_in

References: TypeAlias = tuple[Reference, ...]


def cross_references(
    chunks: Sequence[Chunk], names: Sequence[str]
) -> list[tuple[References, References]]:
    """For each chunk, what it uses and what it defines. What nothing mentions is left out."""
    sentences = [list(every_sentence(blocks_in(chunk.text))) for chunk in chunks]
    glossary: dict[str, Reference] = {}
    defining: set[Phrase] = set()
    for chunk, name, own in zip(chunks, names, sentences, strict=True):
        if chunk.headings and (number := section_number(phrase(chunk.headings[-1]))):
            claim = "meets_section_" + "_".join(number.split("."))
            glossary.setdefault(f"section {number}", Reference(f"section {number}", name, claim))
        for sentence in own:
            if (found := definition_in(sentence)) and found.term not in glossary:
                claim = f"counts_as_{name_of(found.term, fallback='term')}"
                if all((name, claim) != (r.module, r.claim) for r in glossary.values()):
                    glossary[found.term] = Reference(found.term, name, claim)
                    defining.add(sentence)
    openings = {words.partition(" ")[0] for words in glossary}
    mentioned = [
        {
            glossary[words]: None
            for each in own
            for words in _mentions(each, glossary, openings, defining)
        }
        for own in sentences
    ]
    needed = {reference: None for each in mentioned for reference in each}
    return [
        (tuple(r for r in own if r.module != name), tuple(r for r in needed if r.module == name))
        for name, own in zip(names, mentioned, strict=True)
    ]


def _mentions(
    sentence: Phrase, glossary: dict[str, Reference], openings: set[str], defining: set[Phrase]
) -> Iterator[str]:
    if not glossary:
        return
    keys = [lx.singular(key) for key in sentence.keys]
    runs = (
        " ".join(keys[start : start + length])
        for start, key in enumerate(keys)
        if key in openings
        for length in range(1, LONGEST_TERM + 1)
    )
    own = definition_in(sentence) if sentence in defining else None
    for words in (*sections_in(sentence), *runs):
        if words in glossary and not (own and own.term == words):
            yield words
