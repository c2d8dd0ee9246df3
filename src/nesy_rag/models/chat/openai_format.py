"""The bodies of OpenAI's chat completions, for a live call and for a line of a batch file."""

from typing import Any

from pydantic import BaseModel, Field

from nesy_rag.models.chat.prompt import Prompt
from nesy_rag.models.chat.service import Completion
from nesy_rag.models.chat.settings import ChatSettings


class _Message(BaseModel, defer_build=True):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel, defer_build=True):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel, defer_build=True):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class ResponseBody(BaseModel, defer_build=True):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None

    def completion(self) -> Completion:
        choice, usage = self.choices[0], self.usage or _Usage()
        return Completion(
            choice.message.content or "",
            choice.finish_reason,
            choice.message.refusal,
            usage.prompt_tokens or 0,
            usage.completion_tokens or 0,
        )


def request_body(settings: ChatSettings, prompt: Prompt[Any]) -> dict[str, Any]:
    schema = {"name": prompt.reply.__name__, "strict": True, "schema": prompt.schema()}
    effort = {True: "medium", False: "none"}
    # Some models reject each of these, so none is sent unless the user set it.
    optional = {
        "temperature": settings.temperature,
        settings.max_tokens_field: settings.max_tokens,
        "reasoning_effort": effort[think] if isinstance(think := settings.think, bool) else think,
    }
    return {
        "model": settings.model_name,
        "messages": prompt.wire_messages(),
        "response_format": {"type": "json_schema", "json_schema": schema},
    } | {name: value for name, value in optional.items() if value is not None}
