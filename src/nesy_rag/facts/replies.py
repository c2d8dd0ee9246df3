"""Short replies: yes, no, "I don't know", and one of several choices."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from nesy_rag.facts.vocabulary import ideas_of, meaning_in, mentions, pattern, spoken

Reply: TypeAlias = Literal["yes", "no", "unknown"]


def reply_in(text: str) -> Reply | None:
    """A reply that stands alone, or opens a longer one and is not taken back: "Yes, since May"."""
    words = spoken(text)
    if text.strip() == "?" or pattern(r"(?:\w+\s){0,2}?<unknown>(?:\s\w+)?").fullmatch(words):
        return "unknown"
    if pattern(r"<replies>").fullmatch(words):
        reply: Reply = meaning_in("replies", words)
        return reply
    opening = pattern(r"\W*(<replies>)(?:\s*[,.!;:(—–]|\s-|\s(?=(?:i|we|it|he|she|they|my)\b))")
    if not (found := opening.match(text)) or mentions("doubts", rest := text[found.end() :]):
        return None
    reply = meaning_in("replies", found[1])
    later = pattern(r"(<replies>)(?!\s*\w)").search(rest)
    return None if later and meaning_in("replies", later[1]) != reply else reply


def choices_in(text: str, choices: Sequence[str]) -> list[str]:
    """The choices that the text names and does not deny. "Basic economy" is not "economy"."""
    if same := [each for each in choices if _words(each) == _words(text)]:
        return same
    said = set(ideas_of(pattern(r"<negators>[^,;.]*").sub("", text)))
    named = {each: ideas for each in choices if (ideas := set(ideas_of(_words(each))))}
    shared = set.intersection(*named.values()) if len(named) > 1 else set()
    found = {each: ideas for each, ideas in named.items() if (ideas - shared or ideas) <= said}
    return [
        each for each, ideas in found.items() if not any(ideas < more for more in found.values())
    ]


def _words(text: str) -> str:
    return spoken(text.replace("_", " "))
