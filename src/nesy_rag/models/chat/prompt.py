"""What is sent to a model, and the shape that its reply must have."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, ValidationInfo


class Reply(BaseModel):
    """The base of every reply. Give no field a default: a strict schema requires them all."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, defer_build=True)


R = TypeVar("R", bound=Reply)


def _offered(value: str, info: ValidationInfo) -> str:
    offered = (info.context or {})[info.field_name]
    if value not in offered:
        raise ValueError(f"must be one of {', '.join(offered)}")
    return value


Choice = Annotated[str, AfterValidator(_offered)]
"""One of the strings that `Prompt.choices` lists under the field's name."""


class InvalidReplyError(ValueError):
    """A reply is not JSON of the shape asked for. The message does not repeat the reply."""


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["user", "assistant"]
    content: str


@dataclass(frozen=True)
class Prompt(Generic[R]):
    instructions: str
    """Our own words only. Whatever a user or a document says goes in a message, `fenced`."""
    messages: tuple[Message, ...]
    reply: type[R]
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def schema(self) -> dict[str, Any]:
        schema = self.reply.model_json_schema()
        for shape in (schema, *schema.get("$defs", {}).values()):
            for name, member in shape["properties"].items():
                member.pop("title", None)
                if name in self.choices:
                    member.get("items", member)["enum"] = list(self.choices[name])
        return schema

    def wire_messages(self) -> list[dict[str, str]]:
        # Local servers constrain the reply by the schema, but do not show it to the model.
        schema = json.dumps(self.schema(), ensure_ascii=False)
        system = f"{self.instructions}\n\nReply with one JSON object of this schema:\n{schema}"
        return [
            {"role": "system", "content": system},
            *({"role": message.role, "content": message.content} for message in self.messages),
        ]

    def followed_by(self, reply: str, correction: str) -> Self:
        turns = (Message("assistant", reply), Message("user", correction))
        return replace(self, messages=self.messages + turns)

    def read(self, text: str) -> R:
        try:
            return self.reply.model_validate_json(text, context=self.choices)
        except ValidationError as error:
            faults = (
                f"{'.'.join(map(str, fault['loc'])) or 'the reply'}: {fault['msg']}"
                for fault in error.errors()[:5]
            )
            raise InvalidReplyError("; ".join(faults)) from None


def fenced(label: str, text: str) -> str:
    """`text`, unchanged, between tags that it cannot close: they carry its own digest."""
    tag = f"{label}-{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:12]}"
    return f"<{tag}>\n{text}\n</{tag}>"


@cache
def instructions(package: str, name: str) -> str:
    """The text of `prompts/NAME.md` in a package."""
    return (files(package) / "prompts" / f"{name}.md").read_text(encoding="utf-8").strip()
