"""What HTTP adds to a warm question: the same cases through Python and through `nesy-rag serve`."""

import re
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import httpx

from nesy_rag import KnowledgeBase

EXAMPLES = Path(__file__).parent.parent / "examples" / "documents"
QUESTION = "Can I get the Winter Heating Grant?"
ROUNDS, WARM_UP = 200, 10


def milliseconds(ask, case):
    started = perf_counter()
    ask(case)
    return (perf_counter() - started) * 1000


def compare(title, cases, *ways):
    """The two ways take turns, so that both meet the same load on the machine."""
    pairs = [[milliseconds(ask, case) for ask in ways] for case in cases][WARM_UP:]
    python, http = map(median, zip(*pairs, strict=True))
    added = median(http - python for python, http in pairs)
    print(f"{title}: Python {python:.1f} ms, HTTP {http:.1f} ms, median difference {added:.1f} ms")


def cpu_milliseconds(ask, cases, clock):
    started = clock()
    for case in cases:
        ask(case)
    return (clock() - started) * 1000 / len(cases)


def measure(base, client):
    def over_http(case):
        return client.post("/api/ask", json=case).raise_for_status().json()

    def cpu_of_both():
        """The server reports its own on Linux only."""
        found = re.search(r"\nprocess_cpu_seconds_total (\S+)", client.get("/api/metrics").text)
        return process_time() + float(found[1] if found else "nan")

    numbers = range(1000, 1000 + WARM_UP + ROUNDS)
    stories = (f"I am 71 and pay the heating bill. Our income is ${n} a month." for n in numbers)
    new = [{"question": QUESTION, "scenario": story} for story in stories]
    turns = [{**new[0], "facts": {"household_income": n}} for n in numbers]
    compare("a new story", new, base.answer, over_http)
    compare("the next turn", turns, base.answer, over_http)
    python = cpu_milliseconds(base.answer, turns, process_time)
    http = cpu_milliseconds(over_http, turns, cpu_of_both)
    print(f"CPU time of a turn: Python {python:.1f} ms, HTTP {http:.1f} ms with the client's")


def main():
    with TemporaryDirectory() as store, KnowledgeBase(store) as base:
        base.add(EXAMPLES)
        command = [sys.executable, "-m", "nesy_rag", "serve", "--port", "0", "--kb", store]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                address = server.stderr.readline().split()[2]
                with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                    measure(base, client)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
