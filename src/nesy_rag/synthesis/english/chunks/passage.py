"""A chunk's blocks, as the sentences to read in order, each with the list that it leads into."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

from nesy_rag.documents.blocks import blocks_of
from nesy_rag.documents.inline import trimmed
from nesy_rag.documents.model import Block, Heading, Item, ItemList, Paragraph, Prose, Table
from nesy_rag.documents.sentences import sentences_of
from nesy_rag.language import lexicon as lx
from nesy_rag.language.clauses import Evidence, clause_of
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.synthesis.english.chunks.headings import heading_words, leads_in
from nesy_rag.synthesis.english.chunks.run_in_lists import run_in_list
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.setting import LIST

# Longer than any sentence of real prose. Past it, parsing would take time and gain nothing.
LONGEST_SENTENCE = 250

# A chunk is read for its document's glossary, and soon after for its rules.
_RECENT = 1024
blocks_in = lru_cache(maxsize=_RECENT // 4)(blocks_of)


@dataclass(frozen=True, slots=True)
class Sentence:
    words: Phrase
    listed: tuple[Item, ...] = ()


@lru_cache(maxsize=_RECENT)
def sentences_in(prose: Prose) -> tuple[Phrase, ...]:
    return tuple(phrase(each.text, each.offsets) for each in sentences_of(prose))


def sentences_among(blocks: Sequence[Block]) -> Iterator[Sentence]:
    """A list with no lead-in comes under an empty sentence."""
    waiting: Phrase | None = None
    for block in _with_numbered_paragraphs_listed(list(_with_rules_in_cells(blocks))):
        if isinstance(block, ItemList):
            yield Sentence(waiting or Phrase(), block.items)
            waiting = None
        elif isinstance(block, Paragraph) or (
            isinstance(block, Heading) and _leads_in(block.prose)
        ):
            for sentence in takewhile(_is_no_worked_example, _with_run_in_lists(block.prose)):
                if waiting:
                    yield Sentence(waiting)
                waiting = None if sentence.listed else sentence.words
                if sentence.listed:
                    yield sentence
    if waiting:
        yield Sentence(waiting)


def _with_run_in_lists(prose: Prose) -> Iterator[Sentence]:
    if ": " not in prose.text:
        yield from map(Sentence, sentences_in(prose))
        return
    for lead_in, listed in map(run_in_list, sentences_of(prose)):
        yield Sentence(phrase(lead_in.text, lead_in.offsets), listed)


def _with_rules_in_cells(blocks: Sequence[Block]) -> Iterator[Block]:
    """A cell that is a sentence with "must", beside its label, is a rule like any other."""
    for block in blocks:
        yield block
        if isinstance(block, Table) and len(block.header) == 2:
            cells = (row[-1] for row in (block.header, *block.rows) if row)
            rules = (cell for cell in cells if " must " in cell.text and cell.text.endswith("."))
            yield from map(Paragraph, rules)


def _with_numbered_paragraphs_listed(blocks: Sequence[Block]) -> list[Block]:
    """After a colon, "**1. …**" and "**2. …**" are a list, whatever their markup."""
    result: list[Block] = []
    items: list[Item] = []
    for block in blocks:
        label = f"{len(items) + 1}."
        before = result[-1] if result else None
        is_led_into = isinstance(before, Paragraph) and before.prose.text.endswith(LIST)
        if isinstance(block, Paragraph) and is_led_into and block.prose.text.startswith(label):
            items.append(Item(label, trimmed(block.prose, len(label), len(block.prose.text)), ()))
        elif items and isinstance(block, ItemList | Table):
            items[-1] = replace(items[-1], blocks=(*items[-1].blocks, block))
        else:
            result += [ItemList(tuple(items)), block] if items else [block]
            items = []
    return [*result, ItemList(tuple(items))] if items else result


def _leads_in(heading: Prose) -> bool:
    """A sentence that is only formatted as a heading."""
    words = heading_words(heading.text)
    is_unfinished = lx.is_function_word(words.last) or lx.is_auxiliary(words.last)
    states = " if " in heading.text or clause_of(words, Evidence.STRONG) or words.at(0) == "to"
    asks = words.at(0) in ("who", "what", "when", "how", "why", "where")
    if heading.text.endswith(":") and (states or is_unfinished) and not asks:
        return True
    return leads_in(words)


def _is_no_worked_example(sentence: Sentence) -> bool:
    """One runs to the end of its paragraph."""
    is_a_lead_in = sentence.words.last == LIST and not sentence.listed
    return is_a_lead_in or not cues("sentence.examples").at(sentence.words)


def opening_of(item: Item) -> Phrase:
    return next(iter(sentences_in(item.prose)), Phrase())[:LONGEST_SENTENCE]


def sentences_under(item: Item) -> Iterator[Sentence]:
    return sentences_among([Paragraph(item.prose), *item.blocks])


def every_sentence(blocks: Sequence[Block]) -> Iterator[Phrase]:
    """Those of the lists too. One that leads into a list ends in the list mark."""
    for sentence in sentences_among(blocks):
        words = sentence.words[:LONGEST_SENTENCE].trimmed()
        yield words + LIST if sentence.listed else words
        for item in sentence.listed:
            yield from every_sentence([Paragraph(item.prose), *item.blocks])


def tables_among(blocks: Sequence[Block]) -> Iterator[Table]:
    for block in blocks:
        if isinstance(block, Table):
            yield block
        elif isinstance(block, ItemList):
            for item in block.items:
                yield from tables_among(item.blocks)
