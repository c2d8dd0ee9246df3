"""The facade for asyncio: the same methods, each run on a worker thread."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from nesy_rag.asking.result import Result, Screening
from nesy_rag.knowledge_base import KnowledgeBase
from nesy_rag.settings import Settings

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")
Turn = TypeVar("Turn", Result, Screening)


def _on_a_thread(
    method: Callable[Concatenate[KnowledgeBase, Arguments], Returned],
) -> Callable[Concatenate["AsyncKnowledgeBase", Arguments], Coroutine[Any, Any, Returned]]:
    @wraps(method)
    async def awaitable(
        self: "AsyncKnowledgeBase", /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Returned:
        return await asyncio.to_thread(method, self.sync, *args, **kwargs)

    return awaitable


class AsyncKnowledgeBase:
    """A `KnowledgeBase` whose methods are awaited, and never hold up the event loop.

    A call that is cancelled still runs to its end on its thread.
    """

    def __init__(
        self,
        path: str | Path = ".nesy-rag",
        *,
        model: str | None = None,
        base_url: str | None = None,
        settings: Settings | None = None,
    ) -> None:
        self.sync = KnowledgeBase(path, model=model, base_url=base_url, settings=settings)
        """The same knowledge base, for its `settings` and `usage` and for code that may block."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.close()

    @staticmethod
    async def reply(turn: Turn, answer: object, *, fact: str | None = None) -> Turn:
        """`turn.reply(answer, fact=fact)`, for a result or a screening from anywhere."""
        return await asyncio.to_thread(turn.reply, answer, fact=fact)

    close = _on_a_thread(KnowledgeBase.close)
    warm = _on_a_thread(KnowledgeBase.warm)
    add = _on_a_thread(KnowledgeBase.add)
    add_by_batch = _on_a_thread(KnowledgeBase.add_by_batch)
    add_by_queue = _on_a_thread(KnowledgeBase.add_by_queue)
    work = _on_a_thread(KnowledgeBase.work)
    copy_to = _on_a_thread(KnowledgeBase.copy_to)
    add_text = _on_a_thread(KnowledgeBase.add_text)
    add_bytes = _on_a_thread(KnowledgeBase.add_bytes)
    documents = _on_a_thread(KnowledgeBase.documents)
    text = _on_a_thread(KnowledgeBase.text)
    module_text = _on_a_thread(KnowledgeBase.module_text)
    remove = _on_a_thread(KnowledgeBase.remove)
    export_rules = _on_a_thread(KnowledgeBase.export_rules)
    rules = _on_a_thread(KnowledgeBase.rules)
    coverage = _on_a_thread(KnowledgeBase.coverage)
    edit = _on_a_thread(KnowledgeBase.edit)
    clear = _on_a_thread(KnowledgeBase.clear)
    reset = _on_a_thread(KnowledgeBase.reset)
    approve = _on_a_thread(KnowledgeBase.approve)
    withdraw = _on_a_thread(KnowledgeBase.withdraw)
    review = _on_a_thread(KnowledgeBase.review)
    dismiss = _on_a_thread(KnowledgeBase.dismiss)
    set_in_force = _on_a_thread(KnowledgeBase.set_in_force)
    generate_cases = _on_a_thread(KnowledgeBase.generate_cases)
    diff = _on_a_thread(KnowledgeBase.diff)
    ask = _on_a_thread(KnowledgeBase.ask)
    answer = _on_a_thread(KnowledgeBase.answer)
    record = _on_a_thread(KnowledgeBase.record)
    worded = _on_a_thread(KnowledgeBase.worded)
    screen = _on_a_thread(KnowledgeBase.screen)
