"""The clauses of a story that bear most on each yes/no question."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from nesy_rag.facts.narrative.clauses import Clause, Narrative, quote_of
from nesy_rag.facts.narrative.evidence import Evidence
from nesy_rag.facts.narrative.places import with_places_as_asked
from nesy_rag.facts.narrative.subjects import WE
from nesy_rag.facts.wording.likeness import cover
from nesy_rag.facts.wording.questions import SELF, Point
from nesy_rag.facts.wording.statements import statement_of
from nesy_rag.facts.wording.vocabulary import (
    form,
    ideas_of,
    in_words_of,
    meanings_in,
    mentions,
    opens,
)
from nesy_rag.models.interfaces import Embedder

_MOST_CLAUSES = 32
_MOST_POINTS = 64
_LONGEST_PREMISE = 300
_ALMOST_AS_NEAR = 0.15


def evidence_for(
    points: Sequence[Point], narrative: Narrative, embedder: Embedder
) -> Iterator[Evidence]:
    """In a long story, or for many questions, only those that share the most words are tried."""

    def bearing(clause: Clause) -> float:
        return max(
            (len(each.ideas & clause.ideas) / len(each.ideas) for each in points if each.ideas),
            default=0,
        )

    clauses = [each for each in narrative.clauses if each.ideas and not each.is_asked]
    clauses = sorted(clauses, key=bearing, reverse=True)[:_MOST_CLAUSES]
    told = frozenset().union(*(clause.ideas for clause in clauses))
    points = sorted(points, key=lambda each: -cover(each.ideas, told))[:_MOST_POINTS]
    usable = {point: list(_usable(clauses, point, narrative)) for point in points}
    wording = {each: _restored(each, narrative) for some in usable.values() for each in some}
    if not wording:
        return
    texts = list(dict.fromkeys([*wording.values(), *(point.positive for point in points)]))
    vectors = dict(zip(texts, embedder.embed_queries(texts), strict=True))
    for point, some in usable.items():
        cosines = {each: float(vectors[wording[each]] @ vectors[point.positive]) for each in some}
        if chosen := _chosen(point, cosines):
            premise = in_words_of(point.ideas, " ".join(f"{wording[each]}." for each in chosen))
            premise = with_places_as_asked(point, premise)
            hypothesis = statement_of(form("idle_ending").sub("", point.text), narrative.speaker)
            cosine = max(cosines[each] for each in chosen)
            yield Evidence(point, premise, hypothesis, quote_of(chosen), cosine)


def _usable(clauses: Sequence[Clause], point: Point, narrative: Narrative) -> Iterator[Clause]:
    """Without wishes, and without what is said of people whom the question is not about."""
    asks_of_anyone = mentions("jointly", point.text)
    asks_of_home = "live" in point.ideas and bool(point.names)
    asks_of_now = opens("asks_of_now", point.text)
    for clause in clauses:
        is_left = asks_of_home and mentions("left_behind", clause.text)
        if asks_of_now and (clause.is_past or is_left):
            continue
        roles = {role for role, _ in meanings_in("persons", clause.text)} | {clause.person}
        is_shared = asks_of_anyone and clause.person not in ("other", "authority")
        # What an employer or a landlord does is done to the speaker.
        is_shared |= {clause.person, point.person} in ({SELF, "authority"}, {WE, "authority"}) and (
            point.person != SELF or mentions("me_or_us", clause.text)
        )
        if not (is_shared or roles & set(point.roles) or narrative.is_about(clause, point.person)):
            continue
        if point.takes_wishes or clause.wished_from >= clause.end:
            yield clause
        elif ideas_of(clause.told):
            yield replace(clause, end=clause.wished_from)


def _restored(clause: Clause, narrative: Narrative) -> str:
    """The clause as a sentence: "and live alone" is "I live alone"."""
    words = clause.quote[:_LONGEST_PREMISE]
    subject = "We" if clause.person == WE else "I" if clause.person == SELF else narrative.speaker
    if words.startswith(("as a ", "as an ")):
        return f"I am {words[3:]}"
    if clause.start > clause.sentence[0] and opens("bare_predicate", words):
        is_other = clause.person not in (WE, SELF, narrative.applicant)
        return f"{'It' if clause.person is None else 'They' if is_other else subject} {words}"
    return words


def _chosen(point: Point, cosines: dict[Clause, float]) -> list[Clause]:
    """The nearest clause, with the next if that is almost as near or says more of the question."""

    def covered(*clauses: Clause) -> float:
        return cover(point.ideas, point.as_named(frozenset().union(*(c.ideas for c in clauses))))

    if len(cosines) < 2:
        return [*cosines]
    best = max(cosines, key=lambda each: cosines[each] + covered(each) / 2)
    others = (each for each in cosines if each != best)
    other = max(others, key=lambda each: cosines[each] + covered(best, each))
    if covered(best, other) == covered(best) and cosines[other] < cosines[best] - _ALMOST_AS_NEAR:
        return [best]
    return sorted((best, other), key=lambda each: (each.source, each.start))
