"""Compiling from the cache alone, which tells what is still to be asked in a batch."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from nesy_rag.core.errors import ModelError
from nesy_rag.models.chat import ChatSettings
from nesy_rag.prolog.engine import Prolog
from nesy_rag.synthesis.compiler import Assignment, Compiled
from nesy_rag.synthesis.llm.cache import ReplyCache
from nesy_rag.synthesis.llm.drafting import Drafting, StoredModules
from nesy_rag.synthesis.llm.requests import Request

# The requests of one round cannot see each other's modules, so they see more of the text.
_CONTEXT_CHARACTERS = 8_000


class PendingError(ModelError):
    """A document cannot be added until these requests have their replies."""

    def __init__(self, requests: Sequence[Request]) -> None:
        source = requests[0].assignment.source
        super().__init__(f"{source}: replies are pending for {len(requests)} of its chunks")
        self.requests = tuple(requests)


class OfflineCompiler:
    """Calls no service and needs no key. Raises PendingError where the cache lacks a reply."""

    def __init__(
        self,
        prolog: Prolog,
        settings: ChatSettings,
        cache: ReplyCache,
        stored: StoredModules | None = None,
    ) -> None:
        self._prolog = prolog
        self._settings = settings
        self._cache = cache
        self._stored = stored

    @property
    def name(self) -> str:
        return self._settings.model

    def compile(self, assignments: Sequence[Assignment]) -> Iterator[Compiled]:
        drafting = Drafting(
            self._prolog, self._settings, assignments, self._stored, _CONTEXT_CHARACTERS
        )
        pending: list[Request] = []

        def reply_to(request: Request) -> str | None:
            if (reply := self._cache.get_reply(request.key)) is None:
                pending.append(request)
            return reply

        drafts = [drafting.draft(place, reply_to) for place in range(len(assignments))]
        if pending:
            # The hints are made again, to take in the modules of later chunks too.
            places = {assignment.module: place for place, assignment in enumerate(assignments)}
            raise PendingError(
                [
                    replace(each, hints=drafting.request(places[each.assignment.module]).hints)
                    for each in pending
                ]
            )
        yield from filter(None, drafts)
        yield from drafting.quoted()
