"""Which compiler runs, and which earlier drafts it leaves alone.

The compilers are imported when they run, because most questions compile nothing.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from nesy_rag.authoring.freshness import is_of_an_earlier_release
from nesy_rag.authoring.revising import Compiling
from nesy_rag.core.modules import Module
from nesy_rag.resources import Resources
from nesy_rag.store.records import StoredModule
from nesy_rag.store.store import Store
from nesy_rag.synthesis.compiler import Assignment, Compiled, Compiler


def compiling_with(resources: Resources, *, recompile: bool = False) -> Compiling:
    """A language model replaces other compilers' drafts. The built-in compiler does not, so
    that rules which were paid for outlive an `add` without the model."""
    chat = resources.settings.chat

    def compile(assignments: Sequence[Assignment]) -> Iterator[Compiled]:
        return compiler_for(resources).compile(assignments)

    def keeps(draft: StoredModule) -> bool:
        is_replaced = recompile or is_of_an_earlier_release(draft)
        return not is_replaced and (not chat or draft.author == chat.model)

    return Compiling(
        compile,
        keeps,
        documents_at_once=chat.concurrency if chat else 1,
    )


def compiler_for(resources: Resources) -> Compiler:
    if resources.chat:
        from nesy_rag.synthesis.llm.compiler import LlmCompiler

        stored = partial(modules_of, resources.store)
        return LlmCompiler(resources.prolog, resources.chat, resources.store, stored)

    from nesy_rag.synthesis.english.compiler import EnglishCompiler

    return EnglishCompiler(resources.prolog)


def modules_of(store: Store, document: str) -> list[Module]:
    stored = store.load(document)
    return [each.module for each in stored.modules] if stored else []
