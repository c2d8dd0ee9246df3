"""Deciding behind a LlamaIndex retriever.

Nothing here reads LlamaIndex's global settings, whose default models are a hosted service's.
"""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from llama_index.core.base.base_query_engine import BaseQueryEngine
from llama_index.core.base.base_retriever import BaseRetriever
from llama_index.core.base.response.schema import Response
from llama_index.core.callbacks import CallbackManager
from llama_index.core.schema import NodeWithScore, QueryBundle

from nesy_rag.asking.case import Case
from nesy_rag.asking.result import Result
from nesy_rag.integrations.retrieved import Asking, Retrieved, case_of, search_text, with_passages
from nesy_rag.knowledge_base import KnowledgeBase


@dataclass(kw_only=True)
class NesyResponse(Response):
    """A result in LlamaIndex's shape. `source_nodes` are the nodes that it cites."""

    result: Result
    nodes: Mapping[str, NodeWithScore] = field(repr=False)
    """All that was retrieved, by the name that citations give it."""

    @classmethod
    def of(cls, result: Result, nodes: Mapping[str, NodeWithScore]) -> "NesyResponse":
        cited = {citation.document for citation in result.citations}
        return cls(
            response=str(result),
            source_nodes=[node for name, node in nodes.items() if name in cited],
            metadata={"verdict": result.verdict},
            result=result,
            nodes=nodes,
        )

    def reply(self, answer: object, *, fact: str | None = None) -> "NesyResponse":
        """The next turn, from the same nodes. See `Result.reply`."""
        return self.of(self.result.reply(answer, fact=fact), self.nodes)

    async def areply(self, answer: object, *, fact: str | None = None) -> "NesyResponse":
        return await asyncio.to_thread(self.reply, answer, fact=fact)

    def _repr_html_(self) -> str:
        return self.result._repr_html_()


@dataclass(kw_only=True)
class _CaseBundle(QueryBundle):
    """Carries a case through `BaseQueryEngine.query`, which takes only bundles."""

    case: Case


class NesyQueryEngine(BaseQueryEngine):
    """Takes a question or a case, and decides it from the nodes that `retriever` finds."""

    def __init__(
        self,
        retriever: BaseRetriever,
        kb: KnowledgeBase | None = None,
        *,
        source_key: str = "file_path",
        search_with_story: bool = False,
        callback_manager: CallbackManager | None = None,
    ) -> None:
        """Nodes are one document if their metadata agree on `source_key`, or lacking that key,
        if they were cut from one `Document`.
        """
        super().__init__(callback_manager or getattr(retriever, "callback_manager", None))
        self.retriever = retriever
        self.kb = kb or KnowledgeBase()
        self.source_key = source_key
        self.search_with_story = search_with_story

    def query(self, str_or_query_bundle: Asking | QueryBundle) -> NesyResponse:
        return cast(NesyResponse, super().query(_bundled(str_or_query_bundle)))

    async def aquery(self, str_or_query_bundle: Asking | QueryBundle) -> NesyResponse:
        return cast(NesyResponse, await super().aquery(_bundled(str_or_query_bundle)))

    def _query(self, query_bundle: QueryBundle) -> NesyResponse:
        case, search = self._unbundled(query_bundle)
        return self._decide(case, self.retriever.retrieve(search) if search else None)

    async def _aquery(self, query_bundle: QueryBundle) -> NesyResponse:
        case, search = self._unbundled(query_bundle)
        nodes = await self.retriever.aretrieve(search) if search else None
        return await asyncio.to_thread(self._decide, case, nodes)

    def _unbundled(self, bundle: QueryBundle) -> tuple[Case, QueryBundle | str | None]:
        """A caller's own bundle goes to the retriever as it is: it may hold an embedding."""
        if isinstance(bundle, _CaseBundle):
            return bundle.case, search_text(bundle.case, with_story=self.search_with_story)
        return case_of(bundle.query_str), bundle

    def _decide(self, case: Case, nodes: Sequence[NodeWithScore] | None) -> NesyResponse:
        if nodes is None:
            return NesyResponse.of(self.kb.answer(case), {})
        case = with_passages(case, [self._retrieved(node) for node in nodes])
        names = (passage.id for passage in case.passages or ())
        return NesyResponse.of(self.kb.answer(case), dict(zip(names, nodes, strict=True)))

    def _retrieved(self, scored: NodeWithScore) -> Retrieved:
        source = scored.metadata.get(self.source_key) or scored.node.ref_doc_id
        return Retrieved(scored.get_content(), scored.node_id, source, scored.metadata)

    def _get_prompt_modules(self) -> dict[str, Any]:
        return {}


def _bundled(asking: Asking | QueryBundle) -> QueryBundle:
    if isinstance(asking, QueryBundle):
        return asking
    case = case_of(asking)
    return _CaseBundle(case.question, case=case)
