"""Facts from the history and the story."""

from dataclasses import replace

from nesy_rag.asking.case import Situation
from nesy_rag.asking.inquiry import Inquiry
from nesy_rag.asking.shelf import Shelved
from nesy_rag.core.answers import Reading
from nesy_rag.core.values import Bounds
from nesy_rag.facts.exchanges.targets import Origin, origin_of
from nesy_rag.facts.history import read_history
from nesy_rag.facts.llm_story import direct_answers, read_with_model
from nesy_rag.facts.story import read_story
from nesy_rag.resources import Resources


def read(situation: Situation, question: str, inquiry: Inquiry, resources: Resources) -> Reading:
    """Weakest first: where two answers give one fact, the later outranks the earlier."""
    story, today = situation.scenario, inquiry.today
    if chat := resources.chat:
        return read_with_model(
            chat, story, situation.exchanges, inquiry.tested, question=question, today=today
        )
    embedder, entailment = resources.fact_embedder, resources.entailment
    history = read_history(
        situation.exchanges,
        inquiry.tested,
        origins={name: _origin(each, question) for name, each in inquiry.modules.items()},
        today=today,
        embedder=embedder,
        entailment=entailment,
    )
    settled = {each.fact for each in history.answers if not isinstance(each.value, Bounds)}
    told = read_story(
        story,
        [fact for fact in inquiry.tested if fact.id not in settled],
        question=question,
        today=today,
        embedder=embedder,
        entailment=entailment,
    )
    return Reading(
        answers=(*told.answers, *history.answers),
        caveats=(*history.caveats, *told.caveats),
        either=(*history.either, *told.either),
    )


def _origin(shelved: Shelved, question: str) -> Origin:
    chunks = [shelved.source.stored.chunk_by_key[key].chunk for key in shelved.stored.chunks]
    return origin_of(shelved.stored.module, chunks, question)


def with_reply(inquiry: Inquiry, exchange: tuple[str, str]) -> Inquiry | None:
    """The inquiry after a plain reply to one of its own questions, or None for any other."""
    answers = direct_answers([exchange], inquiry.tested, inquiry.today)
    reading = replace(inquiry.reading, answers=(*inquiry.reading.answers, *answers))
    return inquiry.having_read(reading) if answers else None
