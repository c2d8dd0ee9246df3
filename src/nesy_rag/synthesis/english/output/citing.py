"""Spans of a chunk → `% cites:` lines that can mean only those words."""

from nesy_rag.language.phrases import Span
from nesy_rag.prolog import terms


def cite(text: str, span: Span) -> str:
    start, end = span
    while text.find(text[start:end]) != start or text.find(text[start:end], start + 1) != -1:
        # Doubling keeps this quick where a chunk repeats itself at length.
        reach = max(1, (end - start - (span[1] - span[0])) // 2)
        start, end = _word_start(text, start - reach), _word_end(text, end + reach)
    return terms.cite(text[start:end])


def _word_start(text: str, index: int) -> int:
    while index > 0 and (text[index].isspace() or text[index - 1].isalnum()):
        index -= 1
    return max(index, 0)


def _word_end(text: str, index: int) -> int:
    while index < len(text) and (text[index - 1].isspace() or text[index].isalnum()):
        index += 1
    return min(index, len(text))
