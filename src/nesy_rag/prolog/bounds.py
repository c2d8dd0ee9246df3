"""What Prolog's reader must not be given: it recurses on brackets and is slow on long numbers."""

import re

_DEPTH = 100
_TOKEN = re.compile(
    r"""
      %[^\n]* | /\*.*?(?:\*/|\Z) | \b0'(?:\\.|.)
    | (?P<quote>["'`]) (?:\\(?:x[0-9a-fA-F]+\\|[0-7]+\\|.) | (?!(?P=quote)).)*+ (?P=quote)?
    | (?P<open>[(\[{]) | (?P<close>[)\]}]) | (?P<number>\d[\d_]{100})
    """,
    re.VERBOSE | re.DOTALL,
)
_LONG_NUMBER = re.compile(r"[\d_]{100}")


def out_of_bounds(text: str) -> tuple[int, str] | None:
    """The offset and the cause, if the text nests too deeply or has an absurd number."""
    if sum(map(text.count, "([{")) <= _DEPTH and not _LONG_NUMBER.search(text):
        return None
    depth = 0
    for token in _TOKEN.finditer(text):
        depth = max(depth + bool(token["open"]) - bool(token["close"]), 0)
        if depth > _DEPTH:
            return token.start(), f"brackets are nested more than {_DEPTH} deep"
        if token["number"]:
            return token.start(), "a number has at most 30 digits"
    return None
