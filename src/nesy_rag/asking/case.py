"""A question with all that is known about it: the input of `ask`, `batch` and the HTTP API."""

from collections.abc import Mapping
from datetime import date
from difflib import get_close_matches
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
    model_validator,
)

from nesy_rag.core import limits
from nesy_rag.core.errors import CaseError
from nesy_rag.core.validation import problems_in

_AS_WORDS = {True: "Yes", False: "No", None: "I don't know"}


def _in_words(answer: object) -> object:
    return _AS_WORDS[answer] if answer is None or isinstance(answer, bool) else answer


class _Input(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls_or_misspellings(cls, given: Any) -> Any:
        """Fields of the caller's own are let through, but not one that looks like ours."""
        if not isinstance(given, Mapping):
            return given
        missing = [name for name in cls.model_fields if name not in given]
        for key in given.keys() - cls.model_fields.keys():
            if meant := get_close_matches(str(key).lower(), missing, n=1, cutoff=0.85):
                raise ValueError(f"there is no field {key!r}; did you mean {meant[0]!r}?")
        return {
            key: value
            for key, value in given.items()
            if key in cls.model_fields
            and (value is not None or cls.model_fields[key].is_required())
        }


class Exchange(_Input):
    """An earlier question and its answer, in anyone's words."""

    question: str = Field(max_length=limits.QUESTION_CHARACTERS)
    answer: Annotated[str, BeforeValidator(_in_words)] = Field(
        max_length=limits.QUESTION_CHARACTERS
    )


class Passage(_Input):
    """Markdown from an outside retriever."""

    id: str
    text: str = Field(max_length=limits.DOCUMENT_CHARACTERS)
    document: str | None = None
    """Passages that share it are parts of one document."""
    metadata: dict[str, JsonValue] | None = None


def _as_json(value: object) -> object:
    return value if isinstance(value, bool | int | float | str | list | dict | None) else str(value)


class Situation(_Input):
    """What is known about the person, and which documents apply."""

    id: JsonValue = None
    scenario: str = Field(default="", max_length=limits.STORY_CHARACTERS)
    history: tuple[Exchange, ...] = Field(default=(), max_length=limits.HISTORY_EXCHANGES)
    facts: dict[str, Annotated[JsonValue, BeforeValidator(_as_json)]] = {}
    """Values by a result's `fact`, or by its bare name. None is "I don't know"."""
    documents: tuple[str, ...] | None = None
    passages: tuple[Passage, ...] | None = Field(default=None, max_length=limits.PASSAGES)
    as_of: date | None = None

    @classmethod
    def parse(cls, given: object) -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise CaseError(problems_in(error)) from None

    @property
    def exchanges(self) -> tuple[tuple[str, str], ...]:
        return tuple((exchange.question, exchange.answer) for exchange in self.history)

    def knowing(self, facts: Mapping[str, object]) -> Self:
        """The next turn. Where two keys name one fact the later wins, so these go last."""
        earlier = {key: value for key, value in self.facts.items() if key not in facts}
        later = {key: _as_json(value) for key, value in facts.items()}
        return self.model_copy(update={"facts": earlier | later})


class Case(Situation):
    question: str = Field(default="", max_length=limits.QUESTION_CHARACTERS)
    query: str = Field(default="", max_length=limits.STORY_CHARACTERS)
    """Claims joined by `,` `;` and `\\+`. It runs as written, with no retrieval."""

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not (self.question.strip() or self.query.strip()):
            raise ValueError("a case needs a question or a query")
        return self
