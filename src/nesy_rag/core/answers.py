"""What is known about the person, and how it came to be known."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, TypeAlias

from nesy_rag.core.values import Bounds, Value

# Strongest first: an answer outranks those of every later origin.
Origin: TypeAlias = Literal["facts", "history", "story", "profile"]


@dataclass(frozen=True, slots=True)
class Answer:
    fact: str
    """`module:name`."""
    value: Value | Bounds | None
    """None is "I don't know"."""
    origin: Origin
    quote: str | None = None
    """The person's own words, exactly as they stand in the story or the exchange."""
    since: date | None = None
    """The birth or start date that an age or a duration was counted from, if one was given."""


@dataclass(frozen=True, slots=True)
class Reading:
    """What one source (a story, a history) says about some facts."""

    answers: tuple[Answer, ...] = ()
    caveats: tuple[str, ...] = ()
    either: tuple[tuple[Answer, ...], ...] = ()
    """Groups of which at least one answer is true: "Are you A or B? Yes"."""
