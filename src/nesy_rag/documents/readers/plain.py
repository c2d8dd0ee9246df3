"""Markdown and plain text."""

from nesy_rag.core.errors import DocumentError

_SAVE_AS_UTF8 = "save it with the encoding UTF-8"


def decoded(data: bytes) -> str:
    """Strictly UTF-8: a guess at another encoding could turn "£" into something else unnoticed."""
    if b"\0" in data:
        raise DocumentError(f"it is binary, or text in UTF-16; if it is text, {_SAVE_AS_UTF8}")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DocumentError(f"line {line} is not UTF-8 text; {_SAVE_AS_UTF8}") from error
