"""Facts from a person's story, each with the words that give it."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from fractions import Fraction
from typing import TypeAlias

from nesy_rag.core.answers import Answer, Reading
from nesy_rag.core.modules import DynamicFact
from nesy_rag.core.values import WHOLE_KINDS, FactType
from nesy_rag.facts.measures import implied_type
from nesy_rag.facts.narrative.amounts import Amounts
from nesy_rag.facts.narrative.clauses import narrative_of
from nesy_rag.facts.narrative.judging import judged
from nesy_rag.facts.narrative.lone import lone_amounts
from nesy_rag.facts.narrative.premises import evidence_for
from nesy_rag.facts.narrative.rules import by_rule
from nesy_rag.facts.thresholds import tested_type
from nesy_rag.facts.wording.likeness import cover
from nesy_rag.facts.wording.questions import Point, point_of
from nesy_rag.facts.wording.vocabulary import form, mentions
from nesy_rag.models.interfaces import Embedder, Entailment

Said: TypeAlias = tuple[bool, str]
"""An answer, and the words that give it."""


def read_story(
    story: str,
    facts: Sequence[DynamicFact],
    *,
    question: str,
    today: date,
    embedder: Embedder,
    entailment: Entailment,
) -> Reading:
    if not _is_english(story):
        return Reading(caveats=("The story was not read, because it is not in English.",))
    # A condition that was not understood is for the person to read, not for a model.
    facts = [fact for fact in facts if not fact.verbatim]
    points = {fact: point_of(fact.question) for fact in facts}
    narrative = narrative_of(story, question if _is_english(question) else "", [*points.values()])
    amounts = Amounts(narrative, today)
    asked = {point: type for fact, point in points.items() if (type := _amount_asked(fact, point))}
    if placed := dict(lone_amounts(asked, amounts, embedder)):
        amounts = Amounts(narrative, today, placed)
    conditions = {fact: point for fact, point in points.items() if fact.type.kind == "bool"}
    answers = dict(_typed([fact for fact in facts if fact not in conditions], amounts))

    every = (each for point in conditions.values() for each in (point, *point.parts))
    known = {point: said for point in every if (said := by_rule(point, amounts))}
    told = frozenset().union(*(clause.ideas for clause in narrative.clauses))
    unsettled = (point for point in conditions.values() if not _said(point, known))
    worth = {each: None for point in unsettled for each in _worth_judging(point, told)}
    found = evidence_for([point for point in worth if point not in known], narrative, embedder)
    known |= {each.point: (holds, each.quote) for each, holds in judged([*found], entailment)}
    for fact, point in conditions.items():
        settling = _said(point, known)
        # "Under 13 (or 19, if disabled)" has a way to hold that nothing here has tried.
        if settling and (settling[0][0] or not mentions("another_way", point.asides)):
            quote = _spanning([words for _, words in settling], story)
            answers[fact] = Answer(fact.id, settling[0][0], "story", quote)
    return Reading(tuple(answers[fact] for fact in facts if fact in answers))


def _is_english(text: str) -> bool:
    letters = [letter for letter in text if letter.isalpha()]
    is_latin = sum(letter.isascii() for letter in letters) >= 0.8 * len(letters)
    return is_latin and len(form("foreign").findall(text)) <= len(form("english").findall(text))


def _amount_asked(fact: DynamicFact, point: Point) -> FactType | None:
    if fact.type.kind != "bool":
        return implied_type(fact.type, fact.question)
    return None if point.parts else tested_type(point)


def _typed(facts: Sequence[DynamicFact], amounts: Amounts) -> Iterator[tuple[DynamicFact, Answer]]:
    found = {
        fact: each
        for fact in facts
        if (
            each := amounts.answering(
                point_of(fact.question), implied_type(fact.type, fact.question)
            )
        )
    }
    for fact, each in found.items():
        if each.amount and any(
            o.amount is each.amount and o.fit > each.fit for o in found.values()
        ):
            continue
        value = each.read.value
        if fact.type.kind in WHOLE_KINDS and isinstance(value, Fraction) and value.denominator > 1:
            if not each.read.since:
                continue
            value = Fraction(int(value))
        yield fact, Answer(fact.id, value, "story", each.quote, each.read.since)


def _worth_judging(point: Point, told: frozenset[str]) -> Sequence[Point]:
    """Denying one alternative looks, to a model, like denying them all. So parts go one by one."""
    # "Is your wife or partner a student?" does not ask "Is your wife?".
    if any(mentions("only_a_subject", part.text) for part in point.parts):
        return [point]
    touched = [part for part in point.parts if not part.own or cover(part.own, part.as_named(told))]
    if not touched:
        return [point]
    return [*touched, point] if len(touched) == len(point.parts) else touched


def _said(point: Point, known: Mapping[Point, Said]) -> list[Said]:
    """What settles the question: one decisive part, all of its parts, or the whole."""
    parts = [known[part] for part in point.parts if part in known]
    if decisive := [said for said in parts if said[0] is point.deciding]:
        return decisive[:1]
    if parts and len(parts) == len(point.parts):
        return parts
    return [known[point]] if point in known else []


def _spanning(quotes: Sequence[str], story: str) -> str:
    spans = [(start, start + len(each)) for each in quotes if (start := story.find(each)) >= 0]
    return story[min(spans)[0] : max(end for _, end in spans)] if spans else quotes[0]
