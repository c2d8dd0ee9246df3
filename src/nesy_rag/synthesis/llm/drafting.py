"""One document's chunks on their way to modules, wherever the replies come from."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from nesy_rag.core.modules import Module
from nesy_rag.documents.blocks import blocks_of
from nesy_rag.documents.model import Heading
from nesy_rag.models.chat import ChatSettings
from nesy_rag.models.chat.service import one_line
from nesy_rag.prolog.engine import Prolog
from nesy_rag.synthesis.compiler import Assignment, Compiled
from nesy_rag.synthesis.llm.checking import checked, judged
from nesy_rag.synthesis.llm.hints import hints_for
from nesy_rag.synthesis.llm.quoted import outcomes_at_stake, quoted_body
from nesy_rag.synthesis.llm.requests import RAN_ON, Request, WrittenModule, ran_on

StoredModules: TypeAlias = Callable[[str], Sequence[Module]]
"""The modules that a document of this name already has."""


class Drafting:
    """`draft` may run on several threads, each with a chunk of its own."""

    def __init__(
        self,
        prolog: Prolog,
        settings: ChatSettings,
        assignments: Sequence[Assignment],
        stored: StoredModules | None,
        context_characters: int,
    ) -> None:
        self._prolog = prolog
        self._settings = settings
        self._assignments = assignments
        self._context_characters = context_characters
        self._failures: list[tuple[Assignment, str]] = []
        redone = {assignment.module for assignment in assignments}
        kept = stored(assignments[0].source) if stored and assignments else ()
        self._modules = [module for module in kept if module.name not in redone]

    @property
    def has_claims(self) -> bool:
        return any(module.claims for module in self._modules)

    def request(self, place: int) -> Request:
        """The first request for a chunk, with all that is declared by now."""
        hints = hints_for(place, self._assignments, self._modules[:], self._context_characters)
        return Request(self._settings.model, self._assignments[place], hints)

    def draft(self, place: int, reply_to: Callable[[Request], str | None]) -> Compiled | None:
        """None if a reply is still to come, or if every attempt failed: see `quoted`."""
        assignment = self._assignments[place]
        if all(isinstance(block, Heading) for block in blocks_of(assignment.text)):
            return self._compiled(assignment, checked(self._prolog, assignment, ""))
        request = self.request(place)
        for attempt in range(1, self._settings.repairs + 2):
            if (reply := reply_to(request)) is None:
                return None
            result = self._judged(assignment, reply)
            if isinstance(result, Module):
                self._modules.append(result)
                return self._compiled(assignment, result)
            first_fault = result[0]
            # A runaway is not shown to the model again: it would fill the window.
            if reply == RAN_ON or ran_on(reply, len(assignment.text)):
                request = request.shorter(attempt)
            else:
                request = request.repairing(reply, result, attempt)
        self._failures.append((assignment, one_line(first_fault)))
        return None

    def quoted(self) -> Iterator[Compiled]:
        """The chunks that failed. They come last, once the outcomes that they may bar are known."""
        for assignment, fault in self._failures:
            outcomes = outcomes_at_stake(assignment, self._modules, self._assignments)
            module = checked(self._prolog, assignment, quoted_body(assignment, outcomes))
            problem = f"kept as quoted questions: the model wrote no valid module ({fault})"
            yield self._compiled(assignment, module, problem)

    def _judged(self, assignment: Assignment, reply: str) -> Module | list[str]:
        if reply == RAN_ON:
            return ["its reply ran on"]
        return judged(self._prolog, assignment, WrittenModule.model_validate_json(reply).prolog)

    def _compiled(
        self, assignment: Assignment, module: Module, problem: str | None = None
    ) -> Compiled:
        return Compiled(assignment, module, self._settings.model, problem)
