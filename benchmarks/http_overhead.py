"""What HTTP adds to a warm question: the same cases through Python and through `nesy-rag serve`."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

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


def measure(base, client):
    def over_http(case):
        return client.post("/api/ask", json=case).raise_for_status().json()

    numbers = range(1000, 1000 + WARM_UP + ROUNDS)
    stories = (f"I am 71 and pay the heating bill. Our income is ${n} a month." for n in numbers)
    new = [{"question": QUESTION, "scenario": story} for story in stories]
    turns = [{**new[0], "facts": {"household_income": n}} for n in numbers]
    compare("a new story", new, base.answer, over_http)
    compare("the next turn", turns, base.answer, over_http)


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
