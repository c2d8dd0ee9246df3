"""A lead-in and its list → one condition: all of the items, or any of them."""

from collections.abc import Sequence
from dataclasses import replace

from nesy_rag.documents.model import Item, ItemList
from nesy_rag.language import lexicon as lx
from nesy_rag.language import nouns
from nesy_rag.language.clauses import Clause, clause_of, positive
from nesy_rag.language.phrases import Phrase, phrase
from nesy_rag.synthesis.english import items
from nesy_rag.synthesis.english.conditions import clause_condition, condition_of, kind_of
from nesy_rag.synthesis.english.cues import cues
from nesy_rag.synthesis.english.exceptions import amendment_of
from nesy_rag.synthesis.english.items import Form, Stem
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
from nesy_rag.synthesis.english.passage import sentences_in
from nesy_rag.synthesis.english.remarks import without_remarks
from nesy_rag.synthesis.english.setting import LIST, Setting


def with_list(setting: Setting, lead_in: Phrase, listed: Sequence[Item]) -> Setting:
    """The setting in which the list mark at the end of `lead_in` stands for these items."""

    def read(words: Clause | Phrase, required: bool) -> Condition:
        return list_condition(words, lead_in, listed, replace(setting, required=required))

    return replace(setting, listed=read)


def list_condition(
    words: Clause | Phrase, lead_in: Phrase, listed: Sequence[Item], setting: Setting
) -> Condition:
    was_negated = False
    if isinstance(words, Clause):
        words, was_negated = positive(words)
    own = words.whole if isinstance(words, Clause) else words
    stem = _stem(words)
    entries = [sentences for item in listed if (sentences := _entry(item))]
    firsts = [sentences[0] for sentences, _ in entries]
    denied = was_negated or cues("lists.none").find(own) is not None
    every = not denied and _wants_all(
        own, lead_in, stem, [s[-1] for s, _ in entries], firsts, setting
    )
    setting = replace(setting, required=every, listed=None)
    parts = [_item(stem, sentences, below, setting) for sentences, below in entries]
    condition = all_of(parts) if every else any_of(parts)
    is_open = not every and cues("lists.open").find(lead_in[-8:]) is not None
    if isinstance(condition, AnyOf) or (is_open and condition != ALWAYS):
        condition = Nested("listed_case", condition, lead_in.span, open_list=is_open)
    return negated(condition) if denied else condition


def _entry(item: Item) -> tuple[list[Phrase], list[Item]] | None:
    sentences = [each for each in sentences_in(item.prose) if each.trimmed()]
    below = [each for block in item.blocks if isinstance(block, ItemList) for each in block.items]
    return (sentences, below) if sentences else None


def _stem(words: Clause | Phrase) -> Stem:
    """What of the lead-in goes before each item. A pointer such as "one of these" gives way."""
    if isinstance(words, Phrase):
        bare = words.trimmed().dropping({"either", "both"})
        return Stem(bare, Phrase()) if bare and pointer_in(bare) is None else Stem()
    if pointer_in(words.subject) is not None:
        return Stem()
    predicate = words.predicate.trimmed().trimmed({"either", "both", ","})
    predicate = cues("lists.open").before(predicate + LIST) or predicate
    predicate = cues("lists.open").before(predicate) or predicate
    pointer = pointer_in(predicate)
    if pointer is None:
        return Stem(words.subject, predicate.trimmed())
    if predicate[:pointer].has(cues("lists.pointing_verbs")) or predicate.has(
        cues("lists.criteria")
    ):
        return Stem()
    return Stem(words.subject, predicate[:pointer])


def pointer_in(words: Phrase) -> int | None:
    """Where "any of the following…" or "these…" starts."""
    found = cues("lists.pointers").find(words)
    if not found or (words.at(found[0]) == "following" and words.at(found[1]) in lx.DEFINITE):
        return None
    start = found[0]
    if words.at(start) in ("below", "listed", "shown"):
        if found[1] < len(words.trimmed()):
            return None
        start = max((i for i in range(start) if words.at(i) == "the"), default=start)
    start -= words.at(start - 1) == "of"
    counted = (i for i in range(max(0, start - 3), start) if _counts(words[i:start]))
    return next(counted, start)


def _counts(words: Phrase) -> bool:
    return cues("lists.quantifiers").is_all_of(words)


def _wants_all(
    own: Phrase,
    lead_in: Phrase,
    stem: Stem,
    lasts: Sequence[Phrase],
    firsts: Sequence[Phrase],
    setting: Setting,
) -> bool:
    """By the lead-in's word, then by the items' conjunctions, then by what such lists mostly are."""
    if cues("lists.all").find(own):
        return True
    if cues("lists.any").find(own) or cues("lists.open").before(lead_in.trimmed()) is not None:
        return False
    joints = {last.trimmed().last for last in lasts} | {first.at(0) for first in firsts[1:]}
    if joints & {"or", "and/or"}:
        return False
    if "and" in joints and (setting.required or stem.subject.keys != ("it",)):
        return True
    forms = [items.form_of(first) for first in firsts]
    if own.has(cues("lists.criteria")) and not own.has({"situations", "circumstances"}):
        return True
    kinds = forms.count(Form.THING) + forms.count(Form.PERSON) > len(forms) / 2
    if setting.required:
        completes = stem.predicate.last in lx.PREPOSITIONS or stem.predicate.last in ("a", "an")
        return not (completes and stem.predicate.last != "to") and not (
            forms.count(Form.PERSON) == len(forms) > 1
        )
    return not kinds and _cumulative(stem, firsts, forms, lead_in)


def _cumulative(
    stem: Stem, firsts: Sequence[Phrase], forms: Sequence[Form], lead_in: Phrase
) -> bool:
    """After a bare "if": ways to gain something add up, while reasons and bars each suffice."""
    if stem.predicate or lead_in.has({"also", "not", "must", "still", "because", "unless"}):
        return False
    main = clause_of(lead_in)
    gains = main is not None and (main.verb in ("can", "may") or lead_in.has(_GAINING))
    openings = {first.keys[:3] for first in firsts}
    return gains and len(openings) == len(firsts) and Form.QUESTION not in forms[:0]


_GAINING = frozenset({"eligible", "qualify", "qualifies", "entitled", "get"})


def _item(stem: Stem, sentences: list[Phrase], below: list[Item], setting: Setting) -> Condition:
    first, *others = sentences
    notes = [*others, *(s for item in below for s in sentences_in(item.prose)[:1])]
    if below and _leads_in(sentences[-1], below):
        if not others:
            inner = with_list(setting, first.trimmed() + LIST, below)
            return _entry_condition(stem, first, inner, leads_in=True)
        notes = others[:-1]
    condition = _entry_condition(stem, first, setting, leads_in=False)
    for note in notes:
        condition = _with_note(condition, note, setting)
    return condition


def _leads_in(last: Phrase, below: Sequence[Item]) -> bool:
    if last.last == LIST or pointer_in(last) is not None:
        return True
    openings = [phrase(item.prose.text) for item in below]
    return last.last not in (".", "?") and all(
        items.form_of(opening) in (Form.THING, Form.PERSON) for opening in openings
    )


def _entry_condition(
    stem: Stem, sentence: Phrase, setting: Setting, *, leads_in: bool
) -> Condition:
    form = items.form_of(sentence)
    words = without_remarks(items.bare(sentence)) + (LIST if leads_in else "")
    if not words.trimmed() or items.is_note(words):
        return ALWAYS
    if form in (Form.CLAUSE, Form.QUESTION):
        return condition_of(items.as_state(words), setting, is_question=form is Form.QUESTION)
    if not stem.subject and form in (Form.PERSON, Form.THING):
        if form is Form.THING and setting.required:
            return condition_of("you have" + words, setting)
        return kind_of(words, setting)
    if stem.predicate.last in lx.BE and nouns.is_person(words) and stem.subject.last != "it":
        words = nouns.a_person(words)
    completed = items.completed(stem, words, form)
    if completed.whole.has({"if", "unless", "except"}):
        return condition_of(completed.whole, setting)
    return clause_condition(completed, setting)


def _with_note(condition: Condition, note: Phrase, setting: Setting) -> Condition:
    """A further sentence, or a sub-item, that offers another way, waives the item or adds to it."""
    words = without_remarks(note)
    if (rest := cues("lists.alternatives").after(words)) is not None:
        other = condition_of(rest.trimmed(), setting, is_question=note.last == "?")
        return any_of([condition, other])
    amendment = amendment_of(words, setting)
    if amendment and not amendment.restores:
        if setting.required:
            return any_of([condition, amendment.rule])
        return all_of([condition, negated(amendment.rule)])
    clause = clause_of(words)
    if clause and clause.verb == "must":
        added = condition_of(items.as_state(words), replace(setting, required=True))
        return all_of([condition, implying(ALWAYS, added)])
    return condition
