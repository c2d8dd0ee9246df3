"""What a question asks: of whom, of which things, with what polarity and against which limit."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from nesy_rag.facts.vocabulary import ideas_of, meaning_in, meanings_in, pattern, table
from nesy_rag.language.quantities import Quantity, quantities_in

Connective: TypeAlias = Literal["and", "or"]

SELF = "self"
_ASIDE = re.compile(r"\s?\([^()]*\)")
_MOST_PARTS = 16


@dataclass(frozen=True, slots=True)
class Point:
    """One thing that is asked. "Do you live in Ohio or Utah?" has two."""

    text: str
    """As a question of its own."""
    positive: str
    """The same without its negation."""
    negated: bool
    ideas: frozenset[str]
    """Without those of its limit."""
    own: frozenset[str]
    """The ideas that set it apart from the question's other points."""
    person: str | None
    """Its subject: SELF, a role such as "child", or None for a thing."""
    limit: Quantity | None
    """The one amount that it names."""


@dataclass(frozen=True, slots=True)
class Asking:
    whole: Point
    points: tuple[Point, ...]
    connective: Connective
    asides: frozenset[str]
    """The ideas in brackets, which a paraphrase may keep or drop."""
    wants_value: bool
    """It opens with what, how or when."""


@lru_cache(maxsize=4096)
def asking(question: str) -> Asking:
    text = " ".join(question.replace("’", "'").split())
    if framed := pattern(r"""<frames>[^:“"]{0,30}[:?]\s*[“"]?(.+?)[.”"?]*""").fullmatch(text):
        text = framed[1]
    bare = _ASIDE.sub("", text).strip(" ?.") or text
    parts, connective = _coordinated(bare)
    whole = _point(bare, bare)
    return Asking(
        whole=whole,
        points=tuple(_point(*part) for part in parts) or (whole,),
        connective=connective,
        asides=frozenset(ideas_of(text)) - frozenset(ideas_of(bare)),
        wants_value=pattern(r"(?:\w+\s)?<question_words>").match(bare) is not None,
    )


def owner_of(point: Point) -> str:
    """Whose age or amount it is: the child's, in "Do you have a child under 5?"."""
    before = point.text[: point.limit.end + 12] if point.limit else point.text
    roles = [role for role, _ in meanings_in("persons", before)]
    if point.person == SELF and pattern(r"(?:are|were)\syou\s(?!the\b|an?\b)").match(point.text):
        return SELF
    return roles[-1] if roles else point.person or SELF


def _point(text: str, own_words: str) -> Point:
    quantities = [each for each in quantities_in(text) if each.tests]
    limit = quantities[0] if len(quantities) == 1 else None
    if limit and limit.kind == "number" and not (limit.compared or _is_age(text, limit)):
        limit = None
    negators = [
        found
        for found in pattern("<negators>").finditer(text)
        if not any(each.start <= found.start() < each.end for each in quantities)
    ]
    positive = text
    for found in reversed(negators):
        kept = table("affirmed").get(found[0].lower(), "")
        positive = positive[: found.start()] + kept + positive[found.end() :]
    words = positive.replace(text[limit.start : limit.end], " ") if limit else positive
    return Point(
        text=text,
        positive=" ".join(positive.split()),
        negated=len(negators) % 2 == 1,
        ideas=frozenset(ideas_of(words)),
        own=frozenset(ideas_of(own_words)),
        person=_subject(text),
        limit=limit,
    )


def _is_age(text: str, number: Quantity) -> bool:
    return number.end == len(text) and text[: number.start].lower().endswith("you ")


def _subject(text: str) -> str | None:
    opening = r"(?:.*?<auxiliaries>\s)??"
    subject = r"(?:(?P<self>you|i|we)\b|(?:your|my|the|this)\s(?:\w+\s)?(?P<other><persons>))"
    if not (found := pattern(opening + subject).match(text)):
        return None
    return SELF if found["self"] else str(meaning_in("persons", found["other"]))


def _coordinated(text: str) -> tuple[list[tuple[str, str]], Connective]:
    """Each alternative or conjunct as a question of its own, with the words that are its alone."""
    subjects = r"(<auxiliaries>)\syou,?\s(or|and)\s((?:is\s|does\s|has\s)?your\s<persons>),?\s(.+)"
    if both := pattern(subjects).fullmatch(text):
        verb, joint, other, rest = both.groups()
        either = [(f"{verb} you {rest}", ""), (f"{verb} {other} {rest}", other)]
        return either, "or" if joint.lower() == "or" else "and"
    quantities = quantities_in(text)
    marks = [
        found
        for found in pattern(r",?\s(?:and/)?(or|and|but)\s|[,;]\s").finditer(text)
        if not any(each.start <= found.start() < each.end for each in quantities)
    ]
    while marks and not marks[-1][1]:
        marks.pop()
    if not marks or len(marks) >= _MOST_PARTS:
        return [], "and"
    connective: Connective = "or" if marks[-1][1].lower() == "or" else "and"
    if len({mark[1].lower() == "or" for mark in marks if mark[1]}) > 1:
        # With both conjunctions, the one before a new clause binds loosest. Failing that, the list.
        clausal = [mark for mark in marks if mark[1] and _opens_clause(text[mark.end() :])]
        loosest = (clausal or [mark for mark in marks if "," in mark[0] and mark[1]] or marks)[-1]
        connective = "or" if loosest[1].lower() == "or" else "and"
        marks = clausal[-1:] or [mark for mark in marks if (mark[1] or connective) == connective]
    edges = [0, *(edge for mark in marks for edge in mark.span()), len(text)]
    first, *others = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    stem = _stem(first, others[0]) if others else ""
    parts = [(first, first[len(stem) :])]
    parts += [(each if _opens_clause(each) else stem + each, each) for each in others]
    return parts if all(ideas_of(own) for _, own in parts) else [], connective


def _opens_clause(text: str) -> bool:
    opening = r"(?:<auxiliaries>\s)?(?:you|they|it|he|she)\b|<auxiliaries>\s(?:your|the)\b"
    return pattern(opening).match(text) is not None


def _stem(first: str, second: str) -> str:
    """The words that later items share with the first: "Do you live in" before "Ohio or Utah"."""
    words, opener = first.split(), second.split()[0].lower() if second.split() else ""
    if _opens_clause(second):
        return ""
    lowered = [word.lower() for word in words]
    if opener in lowered[2:]:
        cut = len(words) - 1 - lowered[::-1].index(opener)
    else:
        cut = len(words) - 1
        while cut > 2 and ideas_of(words[cut - 1]) and len(words) - cut < len(second.split()):
            cut -= 1
    return "".join(f"{word} " for word in words[:cut])
