"""Deciding behind a LangChain retriever."""

import asyncio
from collections.abc import Sequence
from typing import Any

from langchain_core.documents import Document
from langchain_core.retrievers import RetrieverLike
from langchain_core.runnables import Runnable, RunnableConfig

from nesy_rag.asking.case import Case
from nesy_rag.asking.result import Result
from nesy_rag.integrations.retrieved import Asking, Retrieved, case_of, search_text, with_passages
from nesy_rag.knowledge_base import KnowledgeBase


class NesyRunnable(Runnable[Asking, Result]):
    """Takes a question or a case, and decides it from the documents that `retriever` finds."""

    def __init__(
        self,
        retriever: RetrieverLike,
        kb: KnowledgeBase | None = None,
        *,
        source_key: str = "source",
        search_with_story: bool = False,
    ) -> None:
        """Chunks whose metadata agree on `source_key` are one document."""
        self.retriever = retriever
        self.kb = kb or KnowledgeBase()
        self.source_key = source_key
        self.search_with_story = search_with_story

    def invoke(self, input: Asking, config: RunnableConfig | None = None, **_: Any) -> Result:
        return self._call_with_config(self._decide, input, config)

    async def ainvoke(
        self, input: Asking, config: RunnableConfig | None = None, **_: Any
    ) -> Result:
        return await self._acall_with_config(self._adecide, input, config)

    def _decide(self, asking: Asking) -> Result:
        case = case_of(asking)
        if text := search_text(case, with_story=self.search_with_story):
            case = self._with_documents(case, self.retriever.invoke(text))
        return self.kb.answer(case)

    async def _adecide(self, asking: Asking) -> Result:
        case = case_of(asking)
        if text := search_text(case, with_story=self.search_with_story):
            case = self._with_documents(case, await self.retriever.ainvoke(text))
        return await asyncio.to_thread(self.kb.answer, case)

    def _with_documents(self, case: Case, documents: Sequence[Document]) -> Case:
        found = [
            Retrieved(each.page_content, each.id, each.metadata.get(self.source_key), each.metadata)
            for each in documents
        ]
        return with_passages(case, found)
