"""The request for one chunk's module, and the requests that repair it."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from nesy_rag.core.digest import digest
from nesy_rag.language.cues import cue_file
from nesy_rag.models.chat import Message, Prompt, Reply, fenced, instructions
from nesy_rag.synthesis.compiler import Assignment
from nesy_rag.synthesis.llm.hints import Hints

RAN_ON = "null"
"""What is cached for a reply that ran on, so that it is not paid for twice."""


class WrittenModule(Reply):
    prolog: str


@dataclass(frozen=True, slots=True)
class Request:
    model: str
    assignment: Assignment
    hints: Hints
    repair: tuple[Message, ...] = ()
    """The last attempt and what was wrong with it. Earlier ones would only fill the window."""

    @property
    def key(self) -> str:
        """Names the reply by model, prompt and text.

        The hints are left out. They depend on what else happens to be compiled by now, and a
        reply must be found again after a failed run, a batch, or an edit elsewhere.
        """
        return digest(self.model, replace(self, hints=Hints()).prompt().wire_messages())

    def prompt(self) -> Prompt[WrittenModule]:
        assignment = self.assignment
        parts = {
            "outline": self.hints.outline,
            "context": self.hints.context,
            "declared": self.hints.declared,
            "headings": "\n".join(assignment.headings),
            "uses": "\n".join(f"{r.words}: {r.module}:{r.claim}" for r in assignment.uses),
            "defines": "\n".join(f"{r.words}: {r.claim}" for r in assignment.defines),
            "passage": assignment.text,
        }
        request = "\n\n".join(
            wording()[name].format_map({name: fenced(name, text)})
            for name, text in parts.items()
            if text
        )
        messages = (Message("user", request), *self.repair)
        return Prompt(instructions(__package__, "module"), messages, WrittenModule)

    def repairing(self, reply: str, faults: Sequence[str], attempt: int) -> "Request":
        listed = fenced("errors", "\n".join(faults))
        correction = wording()["repair"].format(attempt=attempt, faults=listed)
        return replace(self, repair=(Message("assistant", reply), Message("user", correction)))

    def shorter(self, attempt: int) -> "Request":
        correction = wording()["ran_on"].format(attempt=attempt)
        return replace(self, repair=(Message("assistant", "…"), Message("user", correction)))


def ran_on(reply: str, passage_characters: int) -> bool:
    """Whether a reply is the model's runaway, and not a module that a limit cut short.

    A runaway is far longer than the passage can account for, or goes round in a loop, which shows
    in how well it compresses: a real module shrinks to about a third.
    """
    data = reply.encode(errors="replace")
    loops = len(data) > 1_000 and len(zlib.compress(data)) < len(data) / 8
    return loops or len(reply) > 3_000 + 8 * passage_characters


def wording() -> Mapping[str, Any]:
    return cue_file(__package__, "prompts/request.toml")
