"""Cases with an expected verdict: a policy owner's tests."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import BaseModel, ValidationError

from nesy_rag.asking.result import Result
from nesy_rag.core.errors import CaseError
from nesy_rag.core.results import Question, Verdict
from nesy_rag.core.validation import problems_in
from nesy_rag.knowledge_base import KnowledgeBase


class _Expected(BaseModel):
    expected: Verdict
    expected_questions: list[str] | None = None
    """In any order, each by its fact, its bare name or its text."""


@dataclass(frozen=True, slots=True)
class Trial:
    result: Result
    faults: tuple[str, ...]


def try_case(case: Mapping[str, object], base: KnowledgeBase) -> Trial:
    try:
        wanted = _Expected.model_validate(case)
    except ValidationError as error:
        raise CaseError(problems_in(error)) from None
    result = base.answer(case)
    faults = []
    if result.verdict != wanted.expected:
        faults.append(f"expected {wanted.expected}, but the verdict is {result.verdict}")
    if (names := wanted.expected_questions) is not None:
        asked = {name for question in result.questions for name in _names(question)}
        faults += [f"did not ask {name}" for name in names if name not in asked]
        faults += [f"also asked {q.text}" for q in result.questions if _names(q).isdisjoint(names)]
    return Trial(result, tuple(faults))


def _names(question: Question) -> set[str]:
    return {question.fact, question.fact.partition(":")[2], question.text}
