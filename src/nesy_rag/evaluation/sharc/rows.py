"""ShARC's official JSON, and the case that each row becomes."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from pydantic import AliasChoices, BaseModel, Field, TypeAdapter, ValidationError

from nesy_rag.asking.case import Case
from nesy_rag.core.errors import CaseError, DocumentError
from nesy_rag.core.validation import problems_in

Setting: TypeAlias = Literal["standard", "paper"]
CLASSES = ("yes", "no", "more", "irrelevant")
_OTHER_PASSAGES = 2


class Turn(BaseModel):
    # The official files spell these keys in both ways.
    question: str = Field(validation_alias=AliasChoices("follow_up_question", "followup_question"))
    answer: str = Field(validation_alias=AliasChoices("follow_up_answer", "followup_answer"))


class Row(BaseModel):
    utterance_id: str
    snippet: str
    question: str
    answer: str
    scenario: str = ""
    history: tuple[Turn, ...] = ()
    evidence: tuple[Turn, ...] = ()

    @property
    def expected(self) -> str:
        """An answer that is a follow-up question counts as `more`."""
        answer = self.answer.strip().lower()
        return answer if answer in CLASSES else "more"

    def turns(self, setting: Setting) -> tuple[Turn, ...]:
        return self.history + self.evidence if setting == "paper" else self.history


def read_rows(file: Path) -> list[Row]:
    try:
        rows = TypeAdapter(list[Row]).validate_json(file.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeDecodeError) as error:
        raise DocumentError(f"{file}: {getattr(error, 'strerror', error)}") from error
    except ValidationError as error:
        raise CaseError(f"{file} is not in ShARC's format: {problems_in(error)[:300]}") from None
    if not rows:
        raise CaseError(f"{file} has no rows")
    return rows


def case_of(row: Row, snippets: Sequence[str], setting: Setting, seed: int) -> Case:
    """The row's passage stands among random others, in no order and under no telling name."""
    chance = random.Random(f"{seed} {row.utterance_id}")
    drawn = chance.sample(snippets, min(len(snippets), _OTHER_PASSAGES + 1))
    texts = [row.snippet, *[text for text in drawn if text != row.snippet][:_OTHER_PASSAGES]]
    chance.shuffle(texts)
    return Case.parse(
        {
            "question": row.question,
            "scenario": row.scenario,
            "history": [turn.model_dump() for turn in row.turns(setting)],
            "passages": [{"id": number, "text": text} for number, text in enumerate(texts, 1)],
        }
    )
