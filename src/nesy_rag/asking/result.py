"""What `ask` and `screen` return. Each can take the next answer."""

from collections.abc import Callable, Mapping
from typing import Self

from pydantic import JsonValue, PrivateAttr

from nesy_rag.asking.case import Situation
from nesy_rag.core.errors import CaseError
from nesy_rag.core.results import Citation, Frozen, ProofStep, Question, UsedFact, Verdict


class _Turn(Frozen):
    id: JsonValue = None
    questions: tuple[Question, ...] = ()
    """The unknown facts that can still change something, best first."""
    facts: tuple[UsedFact, ...] = ()
    caveats: tuple[str, ...] = ()

    _next_turn: Callable[[Mapping[str, object]], Self] | None = PrivateAttr(default=None)
    _case: Situation | None = PrivateAttr(default=None)

    def continued_by(
        self, next_turn: Callable[[Mapping[str, object]], Self], case: Situation
    ) -> Self:
        self._next_turn, self._case = next_turn, case
        return self

    def reply(self, answer: object, *, fact: str | None = None) -> Self:
        """The next turn. This one stays as it is.

        `answer` is a value or a person's words for it, and None is "I don't know". It answers
        the first question, unless `fact` names another fact to give or to correct. A mapping
        from facts to answers gives several.
        """
        if self._next_turn is None:
            raise CaseError("this result was read from JSON: ask again with the further facts")
        if fact is not None:
            return self._next_turn({fact: answer})
        if isinstance(answer, Mapping):
            return self._next_turn(answer)
        if not self.questions:
            raise CaseError("no question is open: name the fact to correct, as in fact='age'")
        return self._next_turn({self.questions[0].fact: answer})

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def _asking(self) -> str:
        return f", asks {self.questions[0].text!r}" if self.questions else ""


class Result(_Turn):
    verdict: Verdict
    answer: str
    query: str | None = None
    unresolved: tuple[str, ...] = ()
    """The decisive facts that were answered "I don't know"."""
    changes: tuple[str, ...] = ()
    """Where the outcome fails: the smallest changes that would make it hold."""
    modules: tuple[str, ...] = ()
    """The modules that it rests on."""
    drafts: tuple[str, ...] = ()
    """Those of them that nobody has approved."""
    proof: ProofStep | None = None
    citations: tuple[Citation, ...] = ()

    def as_case(self) -> dict[str, JsonValue]:
        """The conversation so far as a line for `eval cases`, which expects this result."""
        if self._case is None:
            raise CaseError("this result was read from JSON, so its case is not known")
        return self._case.model_dump(mode="json", exclude_defaults=True) | {
            "expected": self.verdict,
            "expected_questions": [question.text for question in self.questions],
        }

    def __repr__(self) -> str:
        headline = self.answer.partition("\n")[0]
        return f"<Result {self.verdict}: {headline!r}{self._asking()}>"

    def __str__(self) -> str:
        from nesy_rag.explain.terminal import safe

        return safe(self.answer)

    def _repr_html_(self) -> str:
        from nesy_rag.explain.markup import result_html

        return result_html(self, self.drafts)


class Screened(Frozen):
    """One outcome of one document."""

    outcome: str
    document: str
    query: str
    questions: tuple[str, ...]
    """The facts that it waits for."""
    caveats: tuple[str, ...]
    drafts: tuple[str, ...]
    citations: tuple[Citation, ...]


class Screening(_Turn):
    holds: tuple[Screened, ...] = ()
    fails: tuple[Screened, ...] = ()
    open: tuple[Screened, ...] = ()

    def __repr__(self) -> str:
        holds, fails = ([each.outcome for each in kind] for kind in (self.holds, self.fails))
        return f"<Screening holds {holds}, fails {fails}, {len(self.open)} open{self._asking()}>"

    __str__ = __repr__

    def _repr_html_(self) -> str:
        from nesy_rag.explain.markup import screening_html

        return screening_html(
            self.holds, self.fails, self.open, self.questions, self.facts, self.caveats
        )
