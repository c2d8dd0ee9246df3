"""What a person asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from nesy_rag.retrieval.question_form import is_open


@dataclass(frozen=True)
class Asked:
    question: str
    story: str = ""
    history: Sequence[tuple[str, str]] = ()

    @cached_property
    def is_open(self) -> bool:
        """It is not a yes/no question."""
        return is_open(self.question)

    @cached_property
    def earlier_questions(self) -> str:
        """In an order of their own, so that the order of the exchanges changes nothing."""
        return " ".join(sorted({question for question, _ in self.history}))
