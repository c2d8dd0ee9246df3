import asyncio
import inspect
import threading

import pytest

from nesy_rag import AsyncKnowledgeBase, KnowledgeBase, Settings, StoreError


def test_every_method_has_an_awaitable_twin():
    for name, method in inspect.getmembers(KnowledgeBase, inspect.isfunction):
        if not name.startswith("_"):
            twin = getattr(AsyncKnowledgeBase, name)
            assert inspect.iscoroutinefunction(twin)
            assert twin.__wrapped__ is method
    assert inspect.signature(AsyncKnowledgeBase) == inspect.signature(KnowledgeBase)


def test_conversations_run_side_by_side(folder, policy):
    async def converse(kb, age):
        result = await kb.ask(policy.question)
        return (await kb.reply(result, age)).verdict

    async def main():
        async with AsyncKnowledgeBase(folder / "kb", settings=Settings(k=3)) as kb:
            await kb.add_text("leave.md", policy.grant)
            screening = await kb.screen()
            young = await kb.reply(screening, 20, fact=screening.questions[0].fact)
            assert (len(screening.open), len(young.fails), kb.sync.settings.k) == (1, 1, 3)
            return await asyncio.gather(*(converse(kb, age) for age in range(13, 29)))

    assert asyncio.run(main()) == ["no"] * 8 + ["yes"] * 8


def test_the_loop_runs_on_while_a_call_waits(folder, policy):
    (folder / "leave.md").write_text(policy.grant)

    async def main():
        loop = asyncio.get_running_loop()
        served = []

        def progress(*_):
            ran = threading.Event()
            loop.call_soon_threadsafe(ran.set)
            served.append(ran.wait(5))

        async with AsyncKnowledgeBase() as kb:
            await kb.add("leave.md", progress=progress)
        return served

    assert set(asyncio.run(main())) == {True}


def test_errors_are_the_same(folder):
    with pytest.raises(StoreError, match="no store"):
        asyncio.run(AsyncKnowledgeBase().ask("Can I?"))
