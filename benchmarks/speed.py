"""Time each feature through each interface, and print the tables of docs/speed.md."""

import json
import resource
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import typer
from handbooks import Case, write_handbooks
from interfaces import COMMAND, INTERFACES

from nesy_rag import KnowledgeBase

SECTIONS = {"small": 16, "large": 1024}
CASES = 240
UNKNOWN_FACTS = 200
BASELINE_ROWS = 10


def timed(action: Callable[..., object], *arguments: object) -> float:
    started = perf_counter()
    action(*arguments)
    return perf_counter() - started


def features(interface: str, documents: Path, cases: Sequence[Case], work: Path) -> dict[str, str]:
    """Runs in a process of its own, for its peak memory and its empty caches."""
    through = INTERFACES[interface](work / "kb")
    first, singly, together = cases[0], cases[1 : len(cases) // 2], cases[len(cases) // 2 :]
    asks, turns = [], []
    with through.started():
        adding = timed(through.add, documents)
        through.ask(first)
        for case in singly:
            started = perf_counter()
            result = through.ask(case)
            asks.append(perf_counter() - started)
            if result["questions"]:
                facts = {result["questions"][0]["fact"]: None}
                turns.append(timed(through.ask, case | {"facts": facts}))
        batch = timed(through.batch, together) / len(together)
        screen = timed(through.screen, first["scenario"])
        export = timed(through.export, work / "rules")
    cold = median(timed(through.cold, first) for _ in range(3))
    chunks = sum(each.chunks for each in KnowledgeBase(work / "kb").documents())
    whose = resource.RUSAGE_SELF if interface == "Python" else resource.RUSAGE_CHILDREN
    return {
        "chunks": f"{chunks:,}",
        "add, chunks/s": f"{chunks / adding:.0f}",
        "ask, ms": f"{median(asks) * 1000:.0f}",
        "ask p99, ms": f"{quantiles(asks, n=100, method='inclusive')[98] * 1000:.0f}",
        "next turn, ms": f"{median(turns) * 1000:.1f}",
        "batch, ms a case": f"{batch * 1000:.0f}",
        "screen, s": f"{screen:.2f}",
        "export, s": f"{export:.2f}",
        "cold ask, s": f"{cold:.2f}",
        "peak, MB": f"{resource.getrusage(whose).ru_maxrss / 1024:.0f}",
    }


def wide_rule(work: Path) -> float:
    """Seconds to the verdict and the ordered questions of a rule with many unknown facts."""
    numbers = range(UNKNOWN_FACTS)
    cite = '% cites: "Every badge counts."\n'
    facts = "".join(f'{cite}:- dynamic_fact(b{n}, bool, "Have you badge {n}?").\n' for n in numbers)
    body = ", ".join(f"(b{n}(true) ; b{n + 1}(true))" for n in numbers[::2])
    (work / "wide.pl").write_text(
        ':- module(badges, []).\n:- use_module(library(nesy)).\n:- source("wide.md").\n'
        f'{facts}:- claim(wins, grants, "You win").\n{cite}wins :- {body}.\n'
    )
    base = KnowledgeBase(work / "wide")
    base.add_text("wide.md", "Every badge counts.")
    base.add(work / "wide.pl")
    start = base.ask(query="badges:wins")
    return median(timed(start.reply, {f"b{n}": False}) for n in range(9))


def seconds_a_row(sharc: Path, work: Path, *options: str) -> float:
    command = [*COMMAND, "eval", "sharc", sharc, "--json", "--out", work / "sharc", *options]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return float(report["mean_seconds"])


def table(rows: Sequence[dict[str, str]]) -> str:
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(list(row.values()) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def main(
    documents: Path | None = None,
    cases: Path | None = None,
    sharc: Path | None = None,
    model: str | None = None,
    base_url: str = "http://127.0.0.1:11434",
) -> None:
    """--documents and --cases add inputs of your own. --sharc and --model add the baseline."""
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        inputs = {
            size: (work / size, write_handbooks(work / size, sections, CASES))
            for size, sections in SECTIONS.items()
        }
        if documents and cases:
            inputs["yours"] = documents, [json.loads(x) for x in cases.read_bytes().splitlines()]
        rows = []
        for size, (folder, asked) in inputs.items():
            for interface in INTERFACES:
                with ProcessPoolExecutor(1, get_context("spawn")) as alone:
                    job = alone.submit(features, interface, folder, asked, work / interface / size)
                    rows.append({"input": size, "interface": interface, **job.result()})
                print(".", end="", file=sys.stderr, flush=True)
        print(f"\n{table(rows)}\n")

        helping = median(timed(subprocess.check_output, [*COMMAND, "--help"]) for _ in range(5))
        print(f"--help: {helping:.2f} s")
        print(f"a rule with {UNKNOWN_FACTS} unknown facts: {wide_rule(work) * 1000:.0f} ms")
        if sharc:
            ours = seconds_a_row(sharc, work)
            print(f"a ShARC row, compiling and start-up included: {ours * 1000:.0f} ms")
        if sharc and model:
            served = ("--model", model, "--base-url", base_url, "--system", "upper")
            # The first run only loads the model.
            seconds_a_row(sharc, work, *served, "--limit", "1", "--seed", "1")
            theirs = seconds_a_row(sharc, work, *served, "--limit", str(BASELINE_ROWS))
            print(f"one call to {model}: {theirs:.2f} s, or {theirs / ours:.0f} times as long")


if __name__ == "__main__":
    typer.run(main)
