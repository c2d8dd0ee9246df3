"""Telling text that is not English, so that it is reported and never guessed at."""

from collections.abc import Iterator, Sequence

from nesy_rag.documents.model import Block, ItemList, Table
from nesy_rag.language import lexicon as lx

# The share of words such as "the" and "of" that no other language reaches by chance.
_SURELY_ENGLISH = 0.25
_ENOUGH_WORDS = 5
_LAST_LATIN_LETTER = "ɏ"


def is_foreign(blocks: Sequence[Block]) -> bool:
    """Most letters are of another script, or most words that are not names are unknown."""
    text = " ".join(_texts(blocks))
    letters = [] if text.isascii() else [each for each in text if each.isalpha()]
    if sum(each > _LAST_LATIN_LETTER for each in letters) > len(letters) / 2:
        return True
    if sum(map(lx.is_function_word, tokens := text.split())) > len(tokens) * _SURELY_ENGLISH:
        return False
    words = [word for each in tokens if (word := each.strip(".,;:!?()")).isalpha()]
    common = [word for word in words if word.islower()]
    return len(common) >= _ENOUGH_WORDS and sum(map(lx.is_known, common)) < len(common) / 2


def _texts(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, ItemList):
            for item in block.items:
                yield item.prose.text
                yield from _texts(item.blocks)
        elif isinstance(block, Table):
            yield from (cell.text for row in (block.header, *block.rows) for cell in row)
        else:
            yield block.prose.text
