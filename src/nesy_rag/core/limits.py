"""The largest input that is accepted. `docs/limits.md` lists the same figures."""

from nesy_rag.core.errors import LimitError

FILE_BYTES = 50_000_000
UNPACKED_BYTES = 200_000_000
DOCUMENT_CHARACTERS = 5_000_000
NESTING_DEPTH = 32
MODULE_CHARACTERS = 500_000
QUESTION_CHARACTERS = 2_000
STORY_CHARACTERS = 20_000
HISTORY_EXCHANGES = 500
PASSAGES = 200
REQUEST_BYTES = 10_000_000


def refuse_above(limit: int, size: int, *, what: str, unit: str) -> None:
    if size > limit:
        raise LimitError(f"{what} has {size:,} {unit}; the limit is {limit:,}")
