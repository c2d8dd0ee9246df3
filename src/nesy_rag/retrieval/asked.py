"""What a person asked."""

from collections.abc import Sequence
from dataclasses import dataclass

from nesy_rag.language.terms import words_of


@dataclass(frozen=True)
class Asked:
    question: str
    story: str = ""
    history: Sequence[tuple[str, str]] = ()

    @property
    def is_open(self) -> bool:
        words = [word.lower() for word in words_of(self.question)]
        return not words or words[0] in {"what", "how", "when", "why", "where", "who", "which"}
