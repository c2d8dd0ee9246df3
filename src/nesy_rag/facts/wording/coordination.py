"""A question with "and" or "or" in it, cut into questions of their own."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from nesy_rag.facts.wording.vocabulary import form, ideas_of, mentions, opens
from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause
from nesy_rag.language.coordination import Coordinated, Joined, coordinated
from nesy_rag.language.phrases import phrase
from nesy_rag.language.quantities import quantities_in
from nesy_rag.language.rewording import clause_of_question, inverted, said_of_you

Connective: TypeAlias = Literal["and", "or"]

_MOST_PARTS = 16
_MOST_COMMAS_AMONG_CLAUSES = 3
_LONGEST_BARE_ITEM = 3


@dataclass(frozen=True, slots=True)
class Part:
    question: str
    own_words: str
    """Those that it does not share with the other parts."""


def parts_of(text: str) -> tuple[list[Part], Connective]:
    """By the conjunction that binds loosest. No parts where there is none."""
    if both := form("two_subjects").fullmatch(text):
        verb, joint, other, rest = both.groups()
        parts = [Part(f"{verb} you {rest}", ""), Part(f"{verb} {other} {rest}", other)]
        return parts, _connective(joint)
    if mentions("may_join_clauses", text) and (joined := _clauses_in(text)):
        return [_as_part(each) for each in joined.parts], _connective(joined.conjunction)
    return _phrases_in(text)


def _clauses_in(text: str) -> Joined | None:
    """Cut as the compiler cuts a rule, so that a question in the rule's words falls apart alike."""
    clause = clause_of_question(phrase(text, tuple(range(len(text)))))
    is_series = opens("names_a_thing", text) or text.count(",") > _MOST_COMMAS_AMONG_CLAUSES
    if not clause or not clause.complement or is_series:
        return None
    tree = _described(clause) or coordinated(clause)
    return tree if isinstance(tree, Joined) and len(tree.parts) <= _MOST_PARTS else None


def _described(clause: Clause) -> Joined | None:
    """ "You are a tenant who pays rent": a tenant, and you pay rent."""
    who = clause.predicate.index({"who"})
    if not who or clause.whole.keys[:2] != ("you", "are"):
        return None
    kind, said = clause.predicate[1:who].trimmed(), clause.predicate[who + 1 :]
    if not said or nouns.head_end(kind) < len(kind) or kind.has(lx.CONJUNCTIONS):
        return None
    named = Clause(clause.subject, clause.predicate[:1] + kind)
    return Joined("and", (named, coordinated(said_of_you(said))))


def _as_part(tree: Coordinated) -> Part:
    if isinstance(tree, Clause):
        own = " ".join(word.text for word in tree.predicate if word.span)
        return Part(inverted(tree).text, own)
    parts = [_as_part(each) for each in tree.parts]
    return Part(
        f" {tree.conjunction} ".join(part.question for part in parts),
        " ".join(part.own_words for part in parts),
    )


def _phrases_in(text: str) -> tuple[list[Part], Connective]:
    marks, connective = _loosest(text)
    if not 0 < len(marks) < _MOST_PARTS:
        return [], "and"
    edges = [0, *(edge for mark in marks for edge in mark.span()), len(text)]
    first, *others = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    stem = _stem(first, others[0])
    items = [first[len(stem) :], *others]
    tail = _tail(items)
    items[-1] = items[-1].removesuffix(tail)
    parts = [
        Part(("" if index and opens("new_clause", item) else stem) + item + tail, own)
        for index, (item, own) in enumerate(zip(items, _own_words(items), strict=True))
    ]
    if not all(ideas_of(part.own_words) for part in parts):
        return [], "and"
    # One thing is not several, so "Is it tea, coffee and cocoa?" asks whether it is any of them.
    if opens("names_a_thing", text) and not all(map(_is_a_quality, items)):
        return parts, "or"
    # "Have you no car or van?" asks whether you have neither.
    return parts, "and" if mentions("negators", stem) else connective


def _own_words(items: list[str]) -> list[str]:
    """In "seeds or bulbs from abroad", what follows the last noun may be said of them all."""
    *earlier, last = items
    link = form("prepositions").search(last, 1)
    if not link or any(mentions("prepositions", each) for each in earlier):
        return items
    head = last[: link.start()]
    return [*earlier, head if ideas_of(head) and not opens("new_clause", last) else last]


def _is_a_quality(item: str) -> bool:
    return any(lx.tags(word) & {"JJ", "VBN"} for word in item.split()[-1:])


def _connective(word: str) -> Connective:
    return "or" if word.lower() == "or" else "and"


def _loosest(text: str) -> tuple[list[re.Match[str]], Connective]:
    fixed = [(each.start, each.end) for each in quantities_in(text)]
    fixed += [each.span() for each in form("fixed_pair").finditer(text)]
    marks = [
        mark
        for mark in form("joint").finditer(text)
        if not any(start <= mark.start() < end for start, end in fixed)
    ]
    worded = [mark for mark in marks if mark[1]]
    if not worded:
        items = form("joint").split(text)[2::2]
        is_list = all(len(item.split()) <= _LONGEST_BARE_ITEM for item in items)
        return marks if is_list and not any(
            mentions("second_person", i) for i in items
        ) else [], "or"
    marks = marks[: marks.index(worded[-1]) + 1]
    if len({_connective(mark[1]) for mark in worded}) == 1:
        return marks, _connective(worded[0][1])
    # With both conjunctions, the one before a new clause binds loosest; then one after a comma.
    if clausal := [mark for mark in worded if opens("new_clause", text[mark.end() :])]:
        return clausal[:1], _connective(clausal[0][1])
    # In "a club or school in towns and cities", the last one joins words inside a description.
    is_inside = mentions("prepositions", text[worded[0].end() : worded[-1].start()])
    is_inside = is_inside and "VB" not in lx.tags(text[worded[-1].end() :].partition(" ")[0])
    loosest = [mark for mark in worded if "," in mark[0]] or worded[: 1 if is_inside else None]
    connective = _connective(loosest[-1][1])
    return [mark for mark in marks if _connective(mark[1] or connective) == connective], connective


def _tail(items: list[str]) -> str:
    """The words that earlier items share with the last: "in Ohio" after "live or work"."""
    *earlier, last = items
    if any(" " in item for item in earlier) or " " not in last or opens("new_clause", last):
        return ""
    if last.split()[0].endswith("ing") != earlier[-1].endswith("ing") and len(last.split()) > 2:
        return ""
    is_shared = opens("word_before_shared_tail", last) or all(
        mentions("modifier", i) for i in earlier
    )
    return last[last.index(" ") :] if is_shared and ideas_of(last.split()[0]) else ""


def _stem(first: str, second: str) -> str:
    """The words that later items share with the first: "Do you live in" before "Ohio or Utah"."""
    words, item = first.split(), second.lower().split()
    if not words or not item or opens("new_clause", second):
        return ""
    lowered = [word.lower() for word in words]
    if item[0] in lowered[2:]:
        cut = len(words) - 1 - lowered[::-1].index(item[0])
    else:
        cut = len(words) - 1
        while cut > 2 and ideas_of(words[cut - 1]):
            cut -= 1
        # After an article the words are one noun phrase. Otherwise the first may be the verb.
        if not opens("opens_noun_phrase", words[cut - 1]):
            cut = max(
                cut, len(words) - (1 if opens("word_before_shared_tail", second) else len(item))
            )
    return "".join(f"{word} " for word in words[:cut])
