"""Compiling on a real Ollama, through both clients. See docs/language-models.md."""

import json
import os
import time
from pathlib import Path

import pytest
from memory_cache import MemoryCache
from written_modules import FINES, JAPANESE, LOAN

from nesy_rag.models.chat import ChatSettings, open_chat
from nesy_rag.prolog.checker import check
from nesy_rag.prolog.engine import shared_prolog
from nesy_rag.synthesis.compiler import Assignment
from nesy_rag.synthesis.llm.compiler import LlmCompiler

URL = os.environ.get("NESY_LIVE_URL")
MODEL = os.environ.get("NESY_LIVE_MODEL")
pytestmark = pytest.mark.skipif(not (URL and MODEL), reason="set NESY_LIVE_URL and NESY_LIVE_MODEL")


def passages():
    """The `text` or `snippet` of each line of a JSON Lines file, without repeats."""
    texts = [LOAN, FINES, JAPANESE]
    if file := os.environ.get("NESY_LIVE_PASSAGES"):
        rows = map(json.loads, Path(file).read_bytes().splitlines())
        texts = list(dict.fromkeys(row.get("text") or row["snippet"] for row in rows))
    return texts[: int(os.environ.get("NESY_LIVE_LIMIT", "50"))]


@pytest.mark.parametrize(("service", "path"), [("ollama", ""), ("openai", "/v1")])
def test_every_passage_ends_as_a_valid_module(service, path):
    settings = ChatSettings(
        model=f"{service}:{MODEL}",
        base_url=URL + path,
        context_window=8192,
        temperature=0,
        max_tokens=int(os.environ.get("NESY_LIVE_MAX_TOKENS", "4096")),
        max_tokens_field="max_tokens",
        repairs=int(os.environ.get("NESY_LIVE_REPAIRS", "1")),
    )
    chat, prolog = open_chat(settings), shared_prolog()
    compiler = LlmCompiler(prolog, chat, MemoryCache())
    ends = dict.fromkeys(("first time", "repaired", "no rule", "quoted"), 0)
    started = time.monotonic()
    for number, text in enumerate(passages()):
        calls = chat.usage.calls
        (result,) = compiler.compile([Assignment(f"passage_{number}", "live.md", text, ())])
        module = result.module
        assert check(prolog, module.text, file="live.pl", chunks=[text]).claims == module.claims
        assert all(text[quote.start : quote.end] == quote.text for quote in module.quotes)
        end = "first time" if chat.usage.calls - calls <= 1 else "repaired"
        end = "quoted" if result.problem else end if module.claims else "no rule"
        ends[end] += 1
        print(number, result.problem or end, flush=True)
    assert chat.usage.output_tokens > 0
    print(f"{settings.model}: {ends}; {chat.usage}; {time.monotonic() - started:.0f} s")
