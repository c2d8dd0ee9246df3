"""Text to token ids."""

from pathlib import Path

from tokenizers import Tokenizer, Truncation


class Tokens:
    """Keeps at most `limit` tokens. Of a pair, the longer text loses its end first."""

    def __init__(self, definition: Path, limit: int) -> None:
        tokenizer = Tokenizer.from_file(definition)
        tokenizer.padding = None
        tokenizer.truncation = Truncation(limit)
        self._tokenizer = tokenizer.compile()

    def ids(self, given: str | tuple[str, str]) -> list[int]:
        # A "[SEP]" that somebody typed is text, not a separator.
        return self._tokenizer.encode(given, encode_special_tokens=True).ids


def encodable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which is not text to any tokenizer."""
    return text.encode(errors="replace").decode()
