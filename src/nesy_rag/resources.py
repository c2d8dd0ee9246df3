"""The store, the engine and the models of one knowledge base, each started when first needed."""

import threading
from functools import cached_property
from pathlib import Path

from nesy_rag.core.errors import StoreError
from nesy_rag.core.results import Frozen
from nesy_rag.models.chat import Chat, Usage, open_chat
from nesy_rag.models.embedders import load_embedder
from nesy_rag.models.entailment import load_entailment
from nesy_rag.models.interfaces import Embedder, Entailment
from nesy_rag.models.settings import EmbedderSettings
from nesy_rag.prolog.engine import Prolog, shared_prolog
from nesy_rag.retrieval.indexing import ClaimForm
from nesy_rag.settings import Settings
from nesy_rag.store.location import label_of
from nesy_rag.store.store import Store, open_store, store_exists


class _Embedders(Frozen):
    """How a store's vectors were made."""

    chunk_embedder: EmbedderSettings = EmbedderSettings()
    claim_embedder: EmbedderSettings = EmbedderSettings()
    claim_form: ClaimForm = "prose"

    def identities(self) -> tuple[str, str, str]:
        chunks, claims = map(load_embedder, (self.chunk_embedder, self.claim_embedder))
        return chunks.identity, claims.identity, self.claim_form


class Resources:
    def __init__(self, location: str | Path, settings: Settings) -> None:
        self.location = location
        self.label = label_of(location)
        """The location without its password."""
        self.settings = settings
        self._chat: Chat | None = None
        self._store: Store | None = None
        self._lock = threading.Lock()

    @property
    def store(self) -> Store:
        """The store, which is created if there is none."""
        with self._lock:
            self._store = self._store or open_store(self.location)
            return self._store

    @property
    def has_store(self) -> bool:
        return self._store is not None or store_exists(self.location)

    def current_store(self) -> Store:
        """The store as it is now. A mistyped location is an error, not an empty store."""
        if not self.has_store:
            raise StoreError(f"there is no store at {self.label}: add some documents first")
        self.store.refresh()
        return self.store

    def close(self) -> None:
        if self._store:
            self._store.close()
        if self._chat:
            self._chat.close()

    @property
    def chat(self) -> Chat | None:
        with self._lock:
            if self.settings.chat and not self._chat:
                self._chat = open_chat(self.settings.chat)
            return self._chat

    @property
    def usage(self) -> Usage | None:
        return self._chat.usage if self._chat else None

    def warm(self, *, for_stories: bool) -> None:
        """Start loading, on other threads, what a question is about to need."""
        shared_prolog()
        if for_stories and not self.settings.chat:
            load_entailment().warm()
        if self.has_store:
            load_embedder(self._embedders.chunk_embedder).warm()

    @property
    def prolog(self) -> Prolog:
        return shared_prolog()

    @property
    def entailment(self) -> Entailment:
        return load_entailment()

    @property
    def fact_embedder(self) -> Embedder:
        """Always the default one, since the story reader's weights were fitted on its cosines."""
        return load_embedder(EmbedderSettings())

    @property
    def chunk_embedder(self) -> Embedder:
        return load_embedder(self._embedders.chunk_embedder)

    @property
    def claim_embedder(self) -> Embedder:
        return load_embedder(self._embedders.claim_embedder)

    @property
    def claim_form(self) -> ClaimForm:
        return self._embedders.claim_form

    @cached_property
    def _embedders(self) -> _Embedders:
        chosen = self.settings.model_dump(include=set(_Embedders.model_fields), exclude_none=True)
        if self.store.embedders() is None:
            first = _Embedders.model_validate(chosen)
            # A mistyped model must fail before the store is bound to it.
            for embedder in (first.chunk_embedder, first.claim_embedder):
                load_embedder(embedder).embed_queries(["ready"])
            self.store.remember_embedders(first.model_dump(mode="json"))
        remembered = self.store.embedders() or {}
        own, wanted = map(_Embedders.model_validate, (remembered, remembered | chosen))
        if own.identities() != wanted.identities():
            raise StoreError(
                f"the vectors in {self.label} were made with {', '.join(own.identities())}, "
                f"and cannot be mixed with those of {', '.join(wanted.identities())}. "
                "Drop the embedder settings, or add the documents to a new store."
            )
        return wanted
