"""Score a compiler against the decision trees that people drew for ShARC's passages.

    python benchmarks/trees.py TREES.jsonl WORK                         the built-in compiler
    python benchmarks/trees.py TREES.jsonl WORK --model openai:NAME     one round of batch files

With a model, each run takes in WORK/replies*.jsonl and writes what is left to WORK/requests.jsonl.
"""

import random
from pathlib import Path

import typer

from nesy_rag import KnowledgeBase
from nesy_rag.evaluation.trees import Score, read_passages, score
from nesy_rag.prolog.engine import shared_prolog
from nesy_rag.store.store import open_store


def main(trees: Path, work: Path, model: str | None = None, limit: int | None = None) -> None:
    passages = read_passages(trees)
    chosen = random.Random(0).sample(passages, limit or len(passages))
    files = {work / "passages" / f"passage_{n}.md": each for n, each in enumerate(chosen, 1)}
    (work / "passages").mkdir(parents=True, exist_ok=True)
    for file, passage in files.items():
        file.write_text(passage.text, encoding="utf-8")

    with KnowledgeBase(work / "store", model=model) as base:
        if model:
            replies = sorted(work.glob("replies*.jsonl"))
            report = base.add_by_batch(*files, replies=replies, requests=work / "requests.jsonl")
        else:
            report = base.add(*files, recompile=True)
    print(*report.warnings, sep="\n")
    if report.waiting:
        print(f"{sum(report.requests.values())} requests are pending in {work / 'requests.jsonl'}")
        return

    store, total = open_store(work / "store"), Score()
    for added, passage in zip(report.documents, chosen, strict=True):
        document = store.load(added.document)
        assert document
        total += score(passage, [each.module for each in document.modules], shared_prolog())
    print(total)


if __name__ == "__main__":
    typer.run(main)
