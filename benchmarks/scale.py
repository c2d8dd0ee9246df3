"""Questions over 1,000 and 100,000 chunks: latency, recall, memory and a cold start.

    python benchmarks/scale.py FOLDER [--postgres SMALL_URL LARGE_URL] [--long-run 10000]

The stores are built in FOLDER, copied to the two empty databases, and reused by later runs.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import date
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from scale_corpus import CHUNKS_A_DOCUMENT, build, case_about
from sqlalchemy import select

from nesy_rag import KnowledgeBase
from nesy_rag.authoring.report import unshown
from nesy_rag.language.terms import terms_of
from nesy_rag.models.embedders import load_embedder
from nesy_rag.models.settings import EmbedderSettings
from nesy_rag.store import schema
from nesy_rag.store.copying import copy_store
from nesy_rag.store.records import Scope
from nesy_rag.store.rows import matrix_from
from nesy_rag.store.store import open_store, store_exists

WARM_UP = 100
RESULTS = 16


def megabytes(field: str) -> int:
    """VmRSS is the memory in use, and VmHWM its peak."""
    status = Path("/proc/self/status").read_text()
    return round(int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6)


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def spread(times: list[float]) -> dict[str, float]:
    return {f"p{at}": round(float(np.percentile(times, at)), 1) for at in (50, 99)}


def questions(location: str, documents: int, count: int) -> dict[str, object]:
    """Each is about a chunk of the first `documents`. Of many, few are still in memory."""
    chance, right = random.Random(1), []
    with KnowledgeBase(location) as base:

        def timed(count: int, *, with_story: bool) -> dict[str, object]:
            waited, worked = [], []
            for _ in range(count):
                question, story, document = case_about(documents, chance)
                start, cpu = time.perf_counter(), time.process_time()
                result = base.ask(question, scenario=story if with_story else None)
                waited.append((time.perf_counter() - start) * 1000)
                worked.append((time.process_time() - cpu) * 1000)
                right.append({each.document for each in result.citations} == {document})
            return spread(waited) | {"cpu_p50": spread(worked)["p50"]}

        timed(WARM_UP, with_story=True)
        return {
            "question_ms": timed(count, with_story=False),
            "with_story_ms": timed(count, with_story=True),
            "right_document": round(float(np.mean(right)), 3),
            "peak_mb": megabytes("VmHWM"),
        }


def searches(location: str, documents: int, count: int) -> dict[str, object]:
    """Recall is the share of the 16 nearest chunks, by exact search, that the index returns."""
    chance, scope = random.Random(2), Scope(date.today())
    cases = [case_about(documents, chance) for _ in range(count)]
    vectors = load_embedder(EmbedderSettings()).embed_queries([case[0] for case in cases])
    terms = [terms_of(f"{question} {story}") for question, story, _ in cases]
    with closing(open_store(location)) as store:
        with store.database.transaction() as connection:
            rows = connection.execute(select(schema.chunks.c.key, schema.chunks.c.vector)).all()
        scores = vectors @ matrix_from([row.vector for row in rows]).T
        exact = [{rows[i].key for i in np.argpartition(-s, RESULTS)[:RESULTS]} for s in scores]
        by_vector = [milliseconds(store.by_vector, each, scope, RESULTS) for each in vectors]
        by_terms = [milliseconds(store.by_terms, each, scope, RESULTS) for each in terms]
        found = [{m.chunk for m in store.by_vector(each, scope, RESULTS)} for each in vectors]
    recall = np.mean([len(one & other) / RESULTS for one, other in zip(exact, found, strict=True)])
    return {
        "by_vector_ms": spread(by_vector),
        "by_terms_ms": spread(by_terms),
        "recall": round(float(recall), 3),
    }


def changes(location: str, documents: int) -> dict[str, object]:
    """Documents are removed and saved again, so the store ends as it began."""
    chance, scope = random.Random(5), Scope(date.today())
    saving, searching = [], []
    with closing(open_store(location)) as store:
        for _ in range(30):
            stored = store.load(case_about(documents, chance)[2])
            store.remove(stored.name)
            saving.append(milliseconds(store.save, replace(stored, revision=0)))
            searching.append(milliseconds(store.by_vector, stored.chunks[0].vector, scope, RESULTS))
    return {
        "save_ms": spread(saving)["p50"],
        "by_vector_after_a_change_ms": spread(searching)["p50"],
    }


def cold_start(location: str, documents: int) -> dict[str, object]:
    question = case_about(documents, random.Random(3))[0]
    command = [sys.executable, "-m", "nesy_rag", "ask", question, "--json", "--kb", location]
    before = os.times()
    times = [
        milliseconds(lambda: subprocess.run(command, check=True, capture_output=True))
        for _ in range(3)
    ]
    after = os.times()
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return {"cold_ask_ms": round(float(np.median(times))), "cold_ask_cpu_ms": round(cpu * 1000 / 3)}


def long_run(location: str, documents: int, count: int) -> dict[str, object]:
    chance, memory = random.Random(4), {}
    with KnowledgeBase(location) as base:
        for number in range(1, count + 1):
            question, story, _ = case_about(documents, chance)
            base.ask(question, scenario=story if number % 10 == 0 else None)
            if number % (count // 10) == 0:
                memory[number] = megabytes("VmRSS")
    return {"mb_after_questions": memory}


def apart(measure: Callable[..., dict[str, object]], *arguments: object) -> dict[str, object]:
    """In a new process, with its own caches and its own peak of memory."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(measure, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--postgres", nargs=2, metavar="URL", default=[None, None])
    parser.add_argument("--chunks", type=int, default=100_000)
    parser.add_argument("--questions", type=int, default=200)
    parser.add_argument("--long-run", type=int, metavar="QUESTIONS", help="only watch the memory")
    options = parser.parse_args()
    for chunks, url in zip((1_000, options.chunks), options.postgres, strict=True):
        documents, folder = chunks // CHUNKS_A_DOCUMENT, options.folder / str(chunks)
        if not store_exists(folder):
            build(folder, documents)
        if url and not store_exists(url):
            copy_store(folder, url, unshown)
        for database, location in (("sqlite", str(folder)), ("postgresql", url)):
            figures: dict[str, object] = {}
            if location and not options.long_run:
                for among, asked in {documents: "anywhere", 100: "first_1000"}.items():
                    figures[asked] = apart(questions, location, among, options.questions)
                figures |= apart(searches, location, documents, options.questions)
                figures |= apart(changes, location, documents)
                figures |= cold_start(location, documents)
            elif location and chunks == options.chunks:
                figures |= apart(long_run, location, documents, options.long_run)
            if figures:
                print(json.dumps({"database": database, "chunks": chunks, **figures}), flush=True)


if __name__ == "__main__":
    main()
