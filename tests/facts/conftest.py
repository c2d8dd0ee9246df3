from datetime import date

import pytest

from nesy_rag.core.modules import DynamicFact
from nesy_rag.core.values import FactType
from nesy_rag.facts.values import to_json
from nesy_rag.models.embedders import load_embedder
from nesy_rag.models.entailment import load_entailment
from nesy_rag.models.settings import EmbedderSettings

AGE = FactType("age")
TYPES = {
    "How old are you?": AGE,
    "How old is your child?": AGE,
    "How old is your partner?": AGE,
    "What is your date of birth?": FactType("date"),
    "When did you start work here?": FactType("date"),
    "What is your income?": FactType("money", currency="usd", period="year"),
    "What is your investment income?": FactType("money", currency="usd", period="year"),
    "What is your household's income?": FactType("money", currency="usd", period="year"),
    "What is your monthly rent?": FactType("money", currency="usd", period="month"),
    "How much do you have in savings?": FactType("money", currency="usd", period="once"),
    "How much does the item cost?": FactType("money", currency="usd", period="once"),
    "How many people are in your household?": FactType("integer", least=1),
    "How many children do you have?": FactType("integer", least=0),
    "How many credits have you earned?": FactType("integer"),
    "How many credits have you earned within the last 2 years?": FactType("integer"),
    "How many credits have you earned within the last 5 years?": FactType("integer"),
    "For how many months have you worked here?": FactType("integer"),
    "How long have you worked here?": FactType("duration", unit="months"),
    "How long have you lived in the state?": FactType("duration", unit="months"),
    "How long is the flight?": FactType("duration", unit="hours"),
    "How many hours a week do you work?": FactType("duration", unit="hours"),
    "How old is each of your children?": FactType("people", attributes=(("age", AGE),)),
    "How old is each person in your household?": FactType("people", attributes=(("age", AGE),)),
    "Which plan are you on?": FactType("one_of", choices=("basic", "basic_plus", "premium")),
}


@pytest.fixture(scope="session")
def setting():
    return {
        "today": date(2025, 6, 15),
        "embedder": load_embedder(EmbedderSettings()),
        "entailment": load_entailment(),
    }


@pytest.fixture(scope="session")
def facts_asking():
    """Each fact is named by its question, so that a test reads as questions and answers."""

    def facts(questions):
        return [
            DynamicFact("m", each, TYPES.get(each, FactType("bool")), each, ())
            for each in questions
        ]

    return facts


@pytest.fixture(scope="session")
def values_in():
    def values(reading, questions):
        """As JSON, with "unsaid" for a fact that was not read."""
        found = {answer.fact[2:]: answer.value for answer in reading.answers}
        return {
            each: to_json(found[each], TYPES.get(each)) if each in found else "unsaid"
            for each in questions
        }

    return values
