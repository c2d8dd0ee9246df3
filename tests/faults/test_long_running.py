import gc
import sys
from contextlib import closing

import pytest
from faults.scenes import QUESTION, rule

from nesy_rag import resources
from nesy_rag.prolog.engine import Limits, Prolog

DIGITS = ", ".join(f"member({name}, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9])" for name in "ABCDEFGH")
CITES = '% cites: "You can borrow a kayak"'
ENDLESS = f"can :- {DIGITS}, A + B + C + D + E + F + G + H > 99."
WIDE = (
    f"can :- wide(20).\n{CITES}\nwide(0).\n{CITES}\nwide(N) :- N > 0, M is N - 1, wide(M), wide(M)."
)
MODULE = """:- module(kayak, []).
:- use_module(library(nesy)).
:- source("kayak.md").
:- claim(can, grants, "You can borrow a kayak").
"""


@pytest.mark.parametrize(
    ("limits", "rules", "cause"),
    [
        (Limits(inferences=10**12, seconds=2), ENDLESS, "ran for over"),
        (Limits(stack_bytes=300_000), WIDE, "out of memory"),
    ],
    ids=["time", "memory"],
)
def test_an_exhausted_engine_fails_one_case_and_decides_the_next(
    kb, run, monkeypatch, limits, rules, cause
):
    kb.add_text("bicycle.md", rule(16))
    kb.add_text("kayak.md", rule(16, "kayak"))
    kb.edit("kayak", f"{MODULE}{CITES}\n{rules}\n")
    with closing(Prolog(limits)) as prolog:
        monkeypatch.setattr(resources, "shared_prolog", lambda: prolog)
        cases = f'{{"question": "Can I borrow a kayak?"}}\n{{"question": "{QUESTION}"}}\n'
        ran = run("batch", "-", stdin=cases)
    failed, decided = ran.lines
    assert cause in str(failed["error"])
    assert "verdict" not in failed
    assert (decided["verdict"], ran.status) == ("more", 1)


def test_questions_leave_memory_flat(kb):
    """`benchmarks/scale.py --long-run` watches the whole process over ten thousand."""

    def blocks_after(years):
        for year in years:
            assert kb.ask(QUESTION, as_of=f"{year}-01-01").reply(30).verdict == "yes"
        gc.collect()
        return sys.getallocatedblocks()

    kb.add_text("bicycle.md", rule(16))
    with_caches_full = blocks_after(range(2000, 2280))
    growth = blocks_after(range(2280, 2400)) - with_caches_full
    assert growth / 120 < 5
