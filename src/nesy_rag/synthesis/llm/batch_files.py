"""OpenAI Batch files: pending requests out, replies back into the cache."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel, JsonValue, ValidationError

from nesy_rag.core.errors import DocumentError, SettingsError
from nesy_rag.models.chat import ChatSettings, Usage
from nesy_rag.models.chat.openai_format import ResponseBody, request_body
from nesy_rag.models.chat.service import Completion, error_text, one_line
from nesy_rag.synthesis.llm.cache import ReplyCache
from nesy_rag.synthesis.llm.requests import RAN_ON, Request, WrittenModule, ran_on

MOST_REQUESTS = 50_000
MOST_BYTES = 200_000_000


class _Sent(BaseModel, defer_build=True):
    """What is noted of a request, so that its reply can be taken without the documents."""

    model: str
    source: str
    module: str
    characters: int


class _Response(BaseModel, defer_build=True):
    status_code: int
    body: JsonValue = None


class _OutputLine(BaseModel, defer_build=True):
    custom_id: str
    response: _Response | None = None
    error: JsonValue = None


class _UnusableError(Exception):
    """Why one line of an output file gives no reply."""


@dataclass(slots=True)
class Imported:
    replies: int = 0
    """Lines whose reply is now in the cache. The checker sees it when its document is added."""
    problems: list[str] = field(default_factory=list)
    """One for each other line. Its request stays pending."""
    models: set[str] = field(default_factory=set)
    sources: set[str] = field(default_factory=set)
    usage: Usage = field(default_factory=Usage)


def write_requests(
    requests: Iterable[Request],
    path: Path,
    settings: ChatSettings,
    cache: ReplyCache,
    *,
    most_requests: int = MOST_REQUESTS,
    most_bytes: int = MOST_BYTES,
) -> dict[Path, int]:
    """How many requests went to each file. Past the limits they go on in `NAME-2.jsonl` and so on.

    With no request, `path` is left empty, so that an earlier round cannot be sent again.
    """
    if settings.service != "openai":
        raise SettingsError(f"batch files need an openai: model, not {settings.model}")
    files: list[list[bytes]] = [[]]
    size = 0
    for key, request in {request.key: request for request in requests}.items():
        line = _request_line(key, request, settings)
        if files[-1] and (len(files[-1]) == most_requests or size + len(line) > most_bytes):
            files.append([])
            size = 0
        files[-1].append(line)
        size += len(line)
        chunk = request.assignment
        sent = _Sent(
            model=request.model,
            source=chunk.source,
            module=chunk.module,
            characters=len(chunk.text),
        )
        cache.put_reply(_sent_key(key), sent.model_dump_json())
    written = {}
    for number, lines in enumerate(files, start=1):
        file = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
        try:
            file.write_bytes(b"".join(lines))
        except OSError as error:
            raise DocumentError(f"{file}: cannot be written: {error.strerror}") from error
        written[file] = len(lines)
    return written


def import_replies(path: Path, cache: ReplyCache) -> Imported:
    """Take a batch's output file, or its error file. Taking one twice changes nothing."""
    imported = Imported()
    for number, line in _lines(path):
        try:
            _take(line, cache, imported)
        except _UnusableError as error:
            imported.problems.append(f"{path}:{number}: {one_line(str(error))}")
    return imported


def _request_line(key: str, request: Request, settings: ChatSettings) -> bytes:
    body = request_body(settings, request.prompt())
    line = {"custom_id": key, "method": "POST", "url": "/v1/chat/completions", "body": body}
    return f"{json.dumps(line)}\n".encode()


def _sent_key(key: str) -> str:
    return f"sent:{key}"


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    try:
        with path.open("rb") as file:
            yield from ((number, line) for number, line in enumerate(file, 1) if line.strip())
    except OSError as error:
        raise DocumentError(f"{path}: cannot be read: {error.strerror}") from error


def _take(text: bytes, cache: ReplyCache, imported: Imported) -> None:
    try:
        line = _OutputLine.model_validate_json(text)
    except ValidationError:
        raise _UnusableError("not a line of a batch's output") from None
    noted = cache.get_reply(_sent_key(line.custom_id)) if line.custom_id.isalnum() else None
    if noted is None:
        raise _UnusableError(f"unknown custom_id {line.custom_id!r}: this store did not ask for it")
    sent = _Sent.model_validate_json(noted)
    try:
        completion = _completion(line)
        imported.usage += Usage(1, completion.input_tokens, completion.output_tokens)
        reply = _reply(completion, sent)
    except _UnusableError as error:
        raise _UnusableError(f"{sent.source} ({sent.module}): {error}") from None
    # The first reply stands, since a later round may be repairing it.
    if cache.get_reply(line.custom_id) is None:
        cache.put_reply(line.custom_id, reply)
    imported.replies += 1
    imported.models.add(sent.model)
    imported.sources.add(sent.source)


def _completion(line: _OutputLine) -> Completion:
    if line.error:
        raise _UnusableError(f"the request failed: {error_text(line.error)}")
    if line.response is None:
        raise _UnusableError("the line has no response; is this the file of requests?")
    if (status := line.response.status_code) != 200:
        raise _UnusableError(
            f"the request failed (HTTP {status}): {error_text(line.response.body)}"
        )
    try:
        return ResponseBody.model_validate(line.response.body).completion()
    except ValidationError:
        raise _UnusableError("the response is not a chat reply") from None


def _reply(completion: Completion, sent: _Sent) -> str:
    if completion.finish == "length" and ran_on(completion.text, sent.characters):
        return RAN_ON
    if completion.fault:
        raise _UnusableError(f"the model {completion.fault}")
    try:
        return WrittenModule.model_validate_json(completion.text).model_dump_json()
    except ValidationError:
        raise _UnusableError("the reply is not JSON of the schema asked for") from None
