import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from nesy_rag.core.errors import EngineError
from nesy_rag.prolog.engine import Limits, Prolog
from nesy_rag.prolog.interpreter import prove

DIGITS = ", ".join(f"member({name}, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9])" for name in "ABCDEFGH")
ENDLESS = f"ok :- {DIGITS}, A + B + C + D + E + F + G + H > 99."
WIDE = "ok :- wide(20).\nwide(0).\nwide(N) :- N > 0, M is N - 1, wide(M), wide(M)."


@pytest.mark.parametrize(
    ("limits", "rules", "cause"),
    [
        (Limits(inferences=100_000), ENDLESS, "more than 100,000 steps"),
        (Limits(stack_bytes=300_000), WIDE, "out of memory"),
        (Limits(inferences=10**12, seconds=1), ENDLESS, "ran for over 1 s"),
    ],
    ids=["inferences", "stack", "time"],
)
def test_a_limit_is_an_error_and_the_engine_goes_on(bench, limits, rules, cause):
    with closing(Prolog(limits)) as prolog:
        sound = bench.module("ok.")
        before = prove(prolog, "m:ok", [sound], {}, bench.today)
        with pytest.raises(EngineError, match=cause):
            prove(prolog, "m:ok", [bench.module(rules)], {}, bench.today)
        assert prove(prolog, "m:ok", [sound], {}, bench.today) == before


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("grow(N) :- M is N * N, grow(M).", "more than 300 digits"),
        ("grow(N) :- M is N + 1, grow(M).", "more than 100 deep"),
    ],
)
def test_a_rule_cannot_grow_without_end(bench, rule, cause):
    with pytest.raises(EngineError, match=cause):
        bench.prove(bench.module(f"ok :- grow(2).\n{rule}"))


def test_threads_share_an_engine_that_keeps_few_modules_of_one_name(bench):
    modules = [bench.module(f"ok :- age({age}).", {"age": "age"}) for age in range(8)]
    with closing(Prolog(Limits(loaded_modules=2))) as prolog, ThreadPoolExecutor(4) as threads:
        proofs = threads.map(lambda own: prove(prolog, "m:ok", [own], {}, bench.today), modules * 3)
        assert [proof.body.right for proof in proofs] == [*range(8)] * 3
        assert len(prolog.call("program", "findall(Key, definition(Key, ok, 0, _))")) == 2


def test_a_process_exits_cleanly_even_while_prolog_is_starting():
    code = "from nesy_rag.prolog.engine import shared_prolog; shared_prolog()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
