"""Spans of a chunk → `% cites:` lines that can mean only those words."""

from nesy_rag.language.phrases import Span
from nesy_rag.prolog import terms

# How far a quote grows to be unique. Past that, the checker takes the place nearest its neighbours.
_REACHES = (1, 8, 16, 32, 64, 128)


def cite(text: str, span: Span) -> str:
    start, end = span
    for reach in _REACHES:
        if text.find(text[start:end]) == start == text.rfind(text[start:end]):
            break
        start, end = _word_start(text, span[0] - reach), _word_end(text, span[1] + reach)
    return terms.cite(text[start:end])


def _word_start(text: str, index: int) -> int:
    while index > 0 and (text[index].isspace() or text[index - 1].isalnum()):
        index -= 1
    return max(index, 0)


def _word_end(text: str, index: int) -> int:
    while index < len(text) and (text[index - 1].isspace() or text[index].isalnum()):
        index += 1
    return min(index, len(text))
