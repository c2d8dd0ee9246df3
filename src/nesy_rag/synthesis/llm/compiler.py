"""Compiling against a live service."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

from nesy_rag.models.chat import Chat, CutOffError
from nesy_rag.prolog.engine import Prolog
from nesy_rag.synthesis.compiler import Assignment, Compiled
from nesy_rag.synthesis.llm.cache import ReplyCache
from nesy_rag.synthesis.llm.drafting import Drafting, StoredModules
from nesy_rag.synthesis.llm.requests import RAN_ON, Request, ran_on

_CONTEXT_CHARACTERS = 1_500
_MOST_CHUNKS_ALONE = 3


class LlmCompiler:
    """Raises ModelError when the service fails. The replies so far are in the cache by then."""

    def __init__(
        self, prolog: Prolog, chat: Chat, cache: ReplyCache, stored: StoredModules | None = None
    ) -> None:
        self._prolog = prolog
        self._chat = chat
        self._cache = cache
        self._stored = stored

    @property
    def name(self) -> str:
        return self._chat.settings.model

    def compile(self, assignments: Sequence[Assignment]) -> Iterator[Compiled]:
        drafting = Drafting(
            self._prolog, self._chat.settings, assignments, self._stored, _CONTEXT_CHARACTERS
        )
        # The opening goes alone, so that the rest can reuse the outcome and facts that it names.
        done = 0
        while done < min(len(assignments), _MOST_CHUNKS_ALONE) and not drafting.has_claims:
            if compiled := drafting.draft(done, self._reply_to):
                yield compiled
            done += 1
        yield from self._together(drafting, range(done, len(assignments)))
        yield from drafting.quoted()

    def _together(self, drafting: Drafting, places: range) -> Iterator[Compiled]:
        stopped = threading.Event()

        def reply_to(request: Request) -> str | None:
            try:
                return None if stopped.is_set() else self._reply_to(request)
            except BaseException:
                stopped.set()
                raise

        # Leaving the pool waits for the calls under way, so what is paid for reaches the cache.
        with ThreadPoolExecutor(self._chat.settings.concurrency) as pool:
            drafts = [pool.submit(drafting.draft, place, reply_to) for place in places]
            try:
                yield from filter(None, (draft.result() for draft in as_completed(drafts)))
            finally:
                stopped.set()
                pool.shutdown(cancel_futures=True)

    def _reply_to(self, request: Request) -> str:
        key = request.key
        if (reply := self._cache.get_reply(key)) is None:
            try:
                reply = self._chat.ask(request.prompt()).model_dump_json()
            except CutOffError as error:
                if not ran_on(error.partial, len(request.assignment.text)):
                    raise
                reply = RAN_ON
            self._cache.put_reply(key, reply)
        return reply
