"""Where replies for compiling are kept. They hold documents' words, never a person's."""

from typing import Protocol


class ReplyCache(Protocol):
    """Called from several threads."""

    def get_reply(self, key: str) -> str | None: ...

    def put_reply(self, key: str, text: str) -> None: ...
