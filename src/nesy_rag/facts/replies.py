"""Short replies: yes, no, "I don't know", and one of several choices."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from nesy_rag.facts.wording.vocabulary import form, ideas_of, meaning_in, mentions, spoken

Reply: TypeAlias = Literal["yes", "no", "unknown"]


def reply_in(text: str) -> Reply | None:
    """A reply that stands alone, or opens a longer one and is not taken back: "Yes, since May"."""
    words = spoken(text)
    if text.strip() == "?" or form("dont_know").fullmatch(words):
        return "unknown"
    if form("replies").fullmatch(words):
        reply: Reply = meaning_in("replies", words)
        return reply
    if not (found := form("opening_reply").match(text)) or mentions(
        "doubts", rest := text[found.end() :]
    ):
        return None
    reply = meaning_in("replies", found[1])
    later = form("closing_reply").search(rest)
    return None if later and meaning_in("replies", later[1]) != reply else reply


def choices_in(text: str, choices: Sequence[str]) -> list[str]:
    """The choices that the text names and does not deny. "Basic economy" is not "economy"."""
    if same := [each for each in choices if _words(each) == _words(text)]:
        return same
    said = ideas_of(form("denial").sub("", text))
    named = {each: ideas for each in choices if (ideas := ideas_of(_words(each)))}
    shared = frozenset.intersection(*named.values()) if len(named) > 1 else frozenset()
    found = {each: ideas for each, ideas in named.items() if (ideas - shared or ideas) <= said}
    return [
        each for each, ideas in found.items() if not any(ideas < more for more in found.values())
    ]


def _words(text: str) -> str:
    return spoken(text.replace("_", " "))
