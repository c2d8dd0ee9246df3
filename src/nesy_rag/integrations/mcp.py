"""The knowledge base as MCP tools. None of them writes anything."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.mcpserver.tools import Tool
from mcp.types import ToolAnnotations
from pydantic import create_model

from nesy_rag.asking.result import Result, Screening
from nesy_rag.core.errors import DocumentError, NesyError
from nesy_rag.core.results import Frozen
from nesy_rag.integrations import mcp_arguments as given
from nesy_rag.knowledge_base import KnowledgeBase
from nesy_rag.store.records import Summary

# An agent pays for every character that it is sent.
LONGEST_EXCERPT = 20_000
SCREENING_QUESTIONS = 5


class Documents(Frozen):
    documents: list[Summary]


class Excerpt(Frozen):
    """`text` is the document from `start` to `end`. The whole has `length` characters."""

    document: str
    text: str
    start: int
    end: int
    length: int


@dataclass(frozen=True)
class _Tools:
    kb: KnowledgeBase

    def ask(
        self,
        question: given.Question = "",
        scenario: given.Scenario = "",
        facts: given.Facts = None,
        history: given.History = None,
        documents: given.Documents = None,
        as_of: given.AsOf = None,
        query: given.Query = None,
        with_proof: given.WithProof = False,
    ) -> Result:
        result = self.kb.ask(
            question,
            query=query,
            scenario=scenario,
            facts=facts,
            history=history,
            documents=documents,
            as_of=as_of,
        )
        return result if with_proof else result.model_copy(update={"proof": None})

    def screen(
        self,
        scenario: given.Scenario = "",
        facts: given.Facts = None,
        history: given.History = None,
        documents: given.Documents = None,
        as_of: given.AsOf = None,
    ) -> Screening:
        screening = self.kb.screen(
            scenario=scenario, facts=facts, history=history, documents=documents, as_of=as_of
        )
        unquoted = {
            kind: tuple(each.model_copy(update={"citations": ()}) for each in outcomes)
            for kind, outcomes in screening
            if kind in ("holds", "fails", "open")
        }
        questions = screening.questions[:SCREENING_QUESTIONS]
        return screening.model_copy(update={**unquoted, "questions": questions})

    def list_documents(self) -> Documents:
        return Documents(documents=self.kb.documents())

    def read_source(
        self, document: given.Document, start: given.Start = 0, end: given.End = None
    ) -> Excerpt:
        whole = self.kb.text(document)
        if start > len(whole):
            raise DocumentError(f"start is {start}, but {document} ends at {len(whole)}")
        if end is not None and end < start:
            raise DocumentError(f"end ({end}) is before start ({start})")
        text = whole[start:end][:LONGEST_EXCERPT]
        return Excerpt(
            document=document, text=text, start=start, end=start + len(text), length=len(whole)
        )


def mcp_server(kb: KnowledgeBase) -> MCPServer:
    """`.run()` serves it on standard input and output."""
    texts = tomllib.loads(files(__package__).joinpath("mcp_texts.toml").read_text("utf-8"))
    tools = _Tools(kb)
    return MCPServer(
        "nesy-rag",
        instructions=texts["instructions"],
        version=version("nesy-rag"),
        tools=[_tool(getattr(tools, name), **text) for name, text in texts["tools"].items()],
        # At INFO the SDK logs each tool error, and those may quote a person's answer.
        log_level="WARNING",
    )


def _tool(method: Callable[..., Frozen], title: str, description: str) -> Tool:
    @wraps(method)
    def with_tool_errors(**arguments: Any) -> Frozen:
        try:
            return method(**arguments)
        except NesyError as error:
            raise ToolError(str(error)) from error

    hints = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    tool = Tool.from_function(
        with_tool_errors, title=title, description=description, annotations=hints
    )
    # The SDK drops an unknown argument, and a verdict that missed `as_of` could be wrong.
    lenient = tool.fn_metadata.arg_model
    tool.fn_metadata.arg_model = create_model(
        lenient.__name__, __base__=lenient, __cls_kwargs__={"extra": "forbid"}
    )
    tool.parameters["additionalProperties"] = False
    return tool
