"""The parts of a result, as they appear in its JSON."""

from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, JsonValue

Verdict: TypeAlias = Literal["yes", "no", "more", "irrelevant", "conflict", "open"]
Status: TypeAlias = Literal["holds", "fails", "open"]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Citation(Frozen):
    """Words of a document: `text[start:end] == quote`, counted in code points."""

    document: str
    quote: str
    start: int
    end: int
    page: int | None = None
    metadata: dict[str, JsonValue] | None = None


class Question(Frozen):
    """A fact that can still change the verdict."""

    fact: str
    type: str
    text: str
    choices: tuple[str, ...] = ()
    citation: Citation | None = None
    """Why it is asked: the words that make it a condition."""


class UsedFact(Frozen):
    """A fact that the verdict used, and where it came from."""

    fact: str
    value: JsonValue
    origin: str
    quote: str | None
    question: str
    type: str
    shown: str
    """The value as a person would write it: "$2,400 a month"."""


class ProofStep(Frozen):
    """One line of the proof, ready to be read."""

    text: str
    status: Status
    """Whether the step speaks for the outcome, against it, or is not settled."""
    needed: bool = True
    """False for an open step that can no longer change the verdict."""
    values: dict[str, JsonValue] = {}
    citation: Citation | None = None
    steps: tuple["ProofStep", ...] = ()
