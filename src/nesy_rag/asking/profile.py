"""A person's answers, kept in a file of their choosing for later questions."""

import json
import os
from collections.abc import Iterable
from datetime import date
from fractions import Fraction
from math import ceil, floor
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Literal

from pydantic import JsonValue, ValidationError

from nesy_rag.asking.inquiry import Inquiry
from nesy_rag.core.answers import Answer
from nesy_rag.core.errors import CaseError
from nesy_rag.core.results import Frozen
from nesy_rag.core.validation import problems_in
from nesy_rag.core.values import Bounds, FactType, Test, Value
from nesy_rag.facts.values import read_value, to_json

# The fewest and the most days that a unit of time can have.
_DAYS = {"days": (1, 1), "weeks": (7, 7), "months": (28, 31), "years": (365, 366)}


class _Kept(Frozen):
    question: str
    type: str
    within: str
    """The document or module in which the question has this meaning; empty for anywhere."""
    value: JsonValue
    answered: date


class _File(Frozen):
    format: Literal[1] = 1
    answers: tuple[_Kept, ...] = ()


class Profile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def answers_for(self, inquiry: Inquiry) -> list[Answer]:
        kept = self._kept()
        answers = []
        for fact, meaning in inquiry.meanings.items():
            asked = inquiry.facts[fact]
            if (entry := kept.get(meaning)) and not _is_ambiguous(fact, inquiry):
                read = read_value(entry.value, asked.type, inquiry.today)
                days = (inquiry.today - entry.answered).days
                value = read.value if read.since else _after(days, read.value, asked.type)
                quote = f"answered on {entry.answered.isoformat()}"
                if value is not None:
                    answers.append(Answer(asked.id, value, "profile", quote, read.since))
        return answers

    def keep(self, answers: Iterable[Answer], inquiry: Inquiry) -> None:
        """ "I don't know" takes an earlier answer back."""
        before = self._kept()
        kept = dict(before)
        for answer in answers:
            within, type, question = meaning = inquiry.meanings[answer.fact]
            kept.pop(meaning, None)
            if answer.value is not None:
                value = to_json(answer.value, inquiry.facts[answer.fact].type)
                kept[meaning] = _Kept(
                    question=question,
                    type=type,
                    within=within,
                    value=answer.since.isoformat() if answer.since else value,
                    answered=inquiry.today,
                )
        if kept != before:
            self._write(_File(answers=tuple(kept.values())))

    def _kept(self) -> dict[tuple[str, str, str], _Kept]:
        try:
            text = self.path.read_text(encoding="utf-8-sig").strip() if self.path.exists() else ""
            file = _File.model_validate_json(text or "{}")
        except (OSError, UnicodeDecodeError) as error:
            raise CaseError(f"cannot read the profile {self.path}: {error}") from error
        except ValidationError as error:
            raise CaseError(f"{self.path} is not a profile: {problems_in(error)}") from None
        return {(each.within, each.type, each.question): each for each in file.answers}

    def _write(self, file: _File) -> None:
        """Whole or not at all, and readable by its owner alone."""
        try:
            with NamedTemporaryFile(
                "w", encoding="utf-8", dir=self.path.parent, delete=False
            ) as new:
                json.dump(file.model_dump(mode="json"), new, indent=2, ensure_ascii=False)
            os.replace(new.name, self.path)  # noqa: PTH105
        except OSError as error:
            raise CaseError(f"cannot write the profile {self.path}: {error.strerror}") from error


def _is_ambiguous(fact: str, inquiry: Inquiry) -> bool:
    meaning = inquiry.meanings[fact]
    return len({inquiry.facts[id].id for id, its in inquiry.meanings.items() if its == meaning}) > 1


def _after(days: int, value: Value | Bounds | None, type: FactType) -> Value | Bounds | None:
    """What is still known of a value some days later. People age, and a duration may run on."""
    ages = type.kind in ("age", "duration") or any(
        of.kind in ("age", "duration") for _, of in type.attributes
    )
    unit = type.unit or "years"
    if not days or not ages or unit not in _DAYS:
        return value
    if not isinstance(value, Fraction):
        return None
    passed = [Fraction(days, length) for length in _DAYS[unit]]
    least, most = floor(min(passed)), ceil(max(passed))
    if type.kind == "duration":
        least, most = min(least, 0), max(most, 0)
    return Bounds(((Test(">=", value + least), Test("=<", value + most)),))
