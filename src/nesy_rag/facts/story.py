"""Facts from a person's story, each with the words that give it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction

from nesy_rag.core.answers import Answer, Reading
from nesy_rag.core.modules import DynamicFact
from nesy_rag.core.values import WHOLE_KINDS, Bounds, Scalar
from nesy_rag.facts.bounds import settles
from nesy_rag.facts.likeness import cover
from nesy_rag.facts.measures import implied_type
from nesy_rag.facts.narrative import Narrative, given_in_question, is_english, narrative_of
from nesy_rag.facts.questions import Point, asking
from nesy_rag.facts.story_amounts import Amounts, Found
from nesy_rag.facts.story_conditions import decided, evidence_for
from nesy_rag.facts.thresholds import amount_as, limited_type
from nesy_rag.facts.vocabulary import ideas_of
from nesy_rag.models.interfaces import Embedder, Entailment


def read_story(
    story: str,
    facts: Sequence[DynamicFact],
    *,
    question: str,
    today: date,
    embedder: Embedder,
    entailment: Entailment,
) -> Reading:
    if not is_english(story):
        return Reading(caveats=("The story was not read, because it is not in English.",))
    narrative = told_in(story, question, [fact.question for fact in facts])
    amounts = Amounts(narrative, today)
    answers = list(_typed([fact for fact in facts if fact.type.kind != "bool"], amounts))
    conditions = []
    for fact in (fact for fact in facts if fact.type.kind == "bool"):
        if measured := _by_its_limits(fact, amounts):
            answers.append(measured)
        else:
            conditions.append(fact)
    questions = list(dict.fromkeys(fact.question for fact in conditions))
    for evidence, holds in decided(evidence_for(questions, narrative, embedder), entailment):
        asking_it = (fact for fact in conditions if fact.question == evidence.question)
        answers += [Answer(fact.id, holds, "story", evidence.quote) for fact in asking_it]
    order = {fact.id: index for index, fact in enumerate(facts)}
    return Reading(tuple(sorted(answers, key=lambda answer: order[answer.fact])))


def told_in(story: str, question: str, our_questions: Sequence[str]) -> Narrative:
    narrative = narrative_of(story, question if is_english(question) else "", our_questions)
    clauses = []
    for clause in narrative.clauses:
        if given := given_in_question(clause):
            asked = tuple(each for each in clause.quantities if each not in given.quantities)
            clauses += [replace(clause, end=given.start, quantities=asked), given]
        else:
            clauses.append(clause)
    return replace(narrative, clauses=tuple(clauses))


def _typed(facts: Sequence[DynamicFact], amounts: Amounts) -> Iterator[Answer]:
    found: list[tuple[DynamicFact, Found]] = []
    for fact in facts:
        type = implied_type(fact.type, fact.question)
        if each := amounts.answering(asking(fact.question).whole, type):
            found.append((fact, each))
    for fact, each in found:
        outdone = each.place and any(
            other.place == each.place and other.strength > each.strength for _, other in found
        )
        value = each.read.value
        if fact.type.kind in WHOLE_KINDS and isinstance(value, Fraction) and value.denominator > 1:
            value = Fraction(int(value)) if each.read.since else None
        if value is not None and not outdone:
            yield Answer(fact.id, value, "story", each.quote, each.read.since)


def _by_its_limits(fact: DynamicFact, amounts: Amounts) -> Answer | None:
    """A yes/no question on an amount is settled by arithmetic, at which models are poor."""
    ours = asking(fact.question)
    tested = [_tested(point, amounts) for point in ours.points]
    deciding = ours.connective == "or"
    known = [each for each in tested if each]
    decisive = [each for each in known if each[0] is deciding]
    if decisive or len(known) == len(tested):
        holds, quote = (decisive or known)[0]
        return Answer(fact.id, holds, "story", quote)
    return None


def _tested(point: Point, amounts: Amounts) -> tuple[bool, str] | None:
    if point.limit is None or (type := limited_type(point)) is None:
        return None
    found, asked = amounts.answering(point, type), amount_as(point.limit, type, amounts.today)
    if found is None or asked is None or not isinstance(found.read.value, Scalar | Bounds):
        return None
    holds = settles(found.read.value, asked)
    # The amount may be right and the rest of the condition unsaid.
    rest_is_said = not point.ideas or cover(point.ideas, frozenset(ideas_of(found.quote))) >= 0.5
    if holds is None or (holds and not rest_is_said and len(point.ideas) > 2):
        return None
    return holds != point.negated, found.quote
