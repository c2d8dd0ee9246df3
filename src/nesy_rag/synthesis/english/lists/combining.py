"""A lead-in and its list → one condition: all of the items, or any of them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import comb

from nesy_rag.documents.model import Item, ItemList
from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.language.rewording import positive
from nesy_rag.synthesis.english.chunks.passage import opening_of, sentences_in
from nesy_rag.synthesis.english.conditions.kinds import it_is
from nesy_rag.synthesis.english.conditions.parsing import clause_condition, condition_of, kind_of
from nesy_rag.synthesis.english.conditions.questions import YOU, YOUR_CHILD, quoted
from nesy_rag.synthesis.english.conditions.remarks import (
    after_dash,
    closing_remark,
    without_remarks,
)
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.lists import completing, items
from nesy_rag.synthesis.english.lists.items import Form, Stem
from nesy_rag.synthesis.english.lists.joining import how_many, in_groups, joints_of, wants_all
from nesy_rag.synthesis.english.lists.notes import further_way, group_rule, with_note
from nesy_rag.synthesis.english.logic import (
    ALWAYS,
    AnyOf,
    Condition,
    Nested,
    all_of,
    any_of,
    implying,
    negated,
)
from nesy_rag.synthesis.english.setting import LIST, Setting

_MOST_COMBINATIONS = 70
# An item's sentences, and the items below it.
_Entry = tuple[list[Phrase], list[Item]]


def with_list(setting: Setting, lead_in: Phrase, listed: Sequence[Item]) -> Setting:
    """The setting in which the list mark at the end of `lead_in` stands for these items."""

    def read(words: Clause | Phrase, where: Setting) -> Condition:
        return list_condition(words, lead_in, listed, where)

    openings = (without_remarks(items.bare(opening_of(item))) for item in listed)
    cases = opening_of(listed[-1]).at(0) in cues("conditional.if")
    return replace(setting, listed=read, items=tuple(filter(None, openings)), items_are_cases=cases)


def list_condition(
    words: Clause | Phrase, lead_in: Phrase, listed: Sequence[Item], setting: Setting
) -> Condition:
    was_negated = False
    if isinstance(words, Clause):
        words, was_negated = positive(words)
    own = words.whole if isinstance(words, Clause) else words
    stem = _stem(words)
    entries, ways = _apart_from_further_ways(listed, replace(setting, listed=None))
    firsts = [sentences[0] for sentences, _ in entries]
    denied = was_negated or cues("lists.none").find(own) is not None
    joints = joints_of([sentences for sentences, _ in entries])
    every = not denied and wants_all(own, lead_in, stem, joints, firsts, setting)
    stem = replace(stem, demands=setting.required)
    every = every and not all(group_rule(items.bare(first), setting) for first in firsts)
    setting = replace(setting, required=every, listed=None)
    parts = [_item(stem, sentences, below, setting) for sentences, below in entries]
    parts = in_groups(parts, joints, every=every)
    if least := how_many(lead_in, len(parts)):
        is_small = comb(len(parts), least) <= _MOST_COMBINATIONS
        condition = (
            any_of(map(all_of, combinations(parts, least)))
            if is_small
            else quoted(lead_in.trimmed())
        )
    else:
        condition = all_of(parts) if every else any_of(parts)
    condition = any_of([condition, *ways])
    is_open = not every and cues("lists.open").find(lead_in[-8:]) is not None
    if isinstance(condition, AnyOf) or (is_open and condition != ALWAYS):
        condition = Nested("listed_case", condition, lead_in.span, open_list=is_open)
    return all_of([_before_pointer(words), negated(condition) if denied else condition])


def _before_pointer(words: Clause | Phrase) -> Condition:
    """A condition that was not parsed, and so was taken for part of "…and one of these applies"."""
    subject = words.subject if isinstance(words, Clause) else Phrase()
    pointer = pointer_in(subject)
    joined = pointer is not None and pointer > 2 and subject.at(pointer - 1) in ("and", "but")
    return quoted(subject[:pointer].trimmed({"and", "but", ","})) if joined else ALWAYS


def _apart_from_further_ways(
    listed: Sequence[Item], setting: Setting
) -> tuple[list[_Entry], list[Condition]]:
    entries: list[_Entry] = []
    ways: list[Condition] = []
    for sentences, below in filter(None, map(_entry, listed)):
        stands_alone = entries and len(sentences) == 1 and not below
        if stands_alone and (way := further_way(sentences[0], setting)):
            ways.append(way)
        else:
            entries.append((sentences, below))
    return entries, ways


def _entry(item: Item) -> _Entry | None:
    sentences = [each for each in sentences_in(item.prose) if each.trimmed()]
    below = [each for block in item.blocks if isinstance(block, ItemList) for each in block.items]
    return (sentences, below) if sentences else None


def _stem(words: Clause | Phrase) -> Stem:
    """What of the lead-in goes before each item. A pointer such as "one of these" gives way."""
    if isinstance(words, Phrase):
        bare = words.trimmed().dropping({"either", "both"})
        pointing = pointer_in(bare) is not None or bare.has(cues("lists.criteria"))
        return Stem(bare, Phrase()) if bare and not pointing else Stem()
    if pointer_in(words.subject) is not None or words.verb == "because":
        return Stem()
    if words.subject.at(0) == "your" and words.subject.has({"status", "situation"}):
        return Stem(YOU, phrase("are"))
    predicate = words.predicate.trimmed().trimmed({"either", "both", ","})
    predicate = cues("lists.open").before(predicate + LIST) or predicate
    predicate = cues("lists.open").before(predicate) or predicate
    pointer = pointer_in(predicate)
    if pointer is None and not predicate.has(cues("lists.criteria")):
        return Stem(words.subject, _up_to_examples(predicate, words.predicate))
    if predicate[:pointer].has(cues("lists.pointing_verbs")) or predicate.has(
        cues("lists.criteria")
    ):
        return Stem()
    return Stem(words.subject, predicate[:pointer])


def _up_to_examples(predicate: Phrase, original: Phrase) -> Phrase:
    """Examples stand for the noun that they follow: "because of an event such as:"."""
    words = predicate.trimmed()
    if len(words) == len(original.trimmed().trimmed({"either", "both", ","})):
        return words
    links = [i for i, key in enumerate(words.keys) if key in lx.PREPOSITIONS]
    return words[: links[-1] + 1] if links and not words.has({"which"}) else Phrase()


def pointer_in(words: Phrase) -> int | None:
    """Where "any of the following…" or "these…" starts."""
    found = cues("lists.pointers").find(words)
    if found and words.at(found[0]) == "these" and not _points_ahead(words, found[0]):
        return None
    if not found or (words.at(found[0]) == "following" and words.at(found[1]) in lx.DEFINITE):
        return None
    start = found[0]
    if words.at(start) in ("below", "listed", "shown"):
        if found[1] < len(words.trimmed()):
            return None
        start = max((i for i in range(start) if words.at(i) == "the"), default=start)
    start -= words.at(start - 1) == "of"
    counted = (
        i for i in range(max(0, start - 3), start) if lx.QUANTIFIERS.is_all_of(words[i:start])
    )
    return next(counted, start)


def _points_ahead(words: Phrase, index: int) -> bool:
    """ "These" as often points back: "to get these benefits"."""
    counted = words.at(index - 1) in ("of", "all")
    return counted or words.last == LIST or words[index:].has(cues("lists.criteria"))


def _item(stem: Stem, sentences: list[Phrase], below: list[Item], setting: Setting) -> Condition:
    first, *others = sentences
    notes = [
        *filter(None, [after_dash(first), closing_remark(first)]),
        *others,
        *(s for item in below for s in sentences_in(item.prose)[:1]),
    ]
    narrowed: Condition = ALWAYS
    if below and _leads_in(sentences[-1], below):
        if not others:
            inner = with_list(setting, first.trimmed() + LIST, below)
            return _entry_condition(stem, first, inner, leads_in=True)
        notes = others[:-1]
        narrowed = _narrowed(others[-1], below, setting)
    condition = all_of([_entry_condition(stem, first, setting, leads_in=False), narrowed])
    for note in notes:
        condition = with_note(condition, note, setting)
    return condition


def _narrowed(lead_in: Phrase, below: Sequence[Item], setting: Setting) -> Condition:
    """ "Qualifying courses are:", after an item that speaks of a course."""
    words = lead_in.trimmed()
    if words.at(0) not in cues("lists.narrowing") or words.last != "are" or len(words) < 3:
        return ALWAYS
    lead = "the" + nouns.singular(words[1:-1]) + f"is one of the following{LIST}"
    return condition_of(lead, with_list(setting, lead, below))


def _leads_in(last: Phrase, below: Sequence[Item]) -> bool:
    if last.last in (LIST, "either", "both", "who") or pointer_in(last) is not None:
        return True
    openings = [phrase(item.prose.text) for item in below]
    return last.last not in (".", "?") and all(
        items.form_of(opening) in (Form.THING, Form.PERSON) for opening in openings
    )


def _entry_condition(
    stem: Stem, sentence: Phrase, setting: Setting, *, leads_in: bool
) -> Condition:
    if limited := items.limited_to_case(sentence):
        case = condition_of(limited[0], replace(setting, required=False))
        condition = _entry_condition(stem, limited[1], setting, leads_in=leads_in)
        return implying(case, condition) if setting.required else all_of([case, condition])
    form, words = items.under(stem, sentence)
    words = words + (LIST if leads_in else "")
    if not words.trimmed() or items.is_note(words):
        return ALWAYS
    if form is Form.QUESTION and setting.they == YOUR_CHILD and words.at(1) == "you":
        words = words.with_word(1, "they")
    if form is Form.CLAUSE and (own := group_rule(words, setting)):
        return own
    if form in (Form.CLAUSE, Form.QUESTION):
        return condition_of(items.as_state(words), setting, is_question=form is Form.QUESTION)
    if not stem.subject and form in (Form.PERSON, Form.THING):
        if form is Form.THING and setting.required:
            return condition_of("you have" + words, setting)
        return kind_of(words, setting)
    if stem.predicate.last in lx.BE and form is Form.PERSON and stem.subject.last != "it":
        words = nouns.a_person(words)
    completed = completing.completed(stem, words, form)
    if completed.whole.has({"if", "unless", "except"}):
        return condition_of(completed.whole, setting)
    if completed.whole.keys[:2] == ("it", "is") and form is Form.THING and not leads_in:
        return it_is(completed.complement)
    return clause_condition(completed, setting)
