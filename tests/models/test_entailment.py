import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from nesy_rag.core.errors import ModelError
from nesy_rag.models.entailment import CrossEncoder, load_entailment

REFERENCE = Path(__file__).with_name("entailment_reference.jsonl")
CASES = [json.loads(line) for line in REFERENCE.read_text("utf-8").splitlines()]
PAIRS = [(case["premise"], case["hypothesis"]) for case in CASES]


def test_the_columns_are_entailment_contradiction_and_neither():
    hypotheses = ["I have a pet.", "I have no animals.", "My dog is brown."]
    chances = load_entailment().judge([("I have a dog.", each) for each in hypotheses])
    assert chances.argmax(axis=1).tolist() == [0, 1, 2]


def test_the_int8_graph_agrees_with_pytorch():
    expected = np.array([case["chances"] for case in CASES])
    chances = load_entailment().judge(PAIRS)
    errors = np.abs(chances - expected).max(axis=1)
    assert (chances.argmax(axis=1) == expected.argmax(axis=1)).mean() >= 0.96
    assert errors.mean() < 0.02
    assert errors.max() < 0.25


def test_a_long_premise_loses_its_end_and_the_hypothesis_is_kept():
    premise = "I have a dog. " + "The sky was grey. " * 5000
    chances = load_entailment().judge([(premise, "I have a dog."), (premise, "I have no dog.")])
    assert chances.argmax(axis=1).tolist() == [0, 1]


@pytest.mark.parametrize("pair", [("", ""), ("\ud83d", "[SEP] \x00"), ("Yes.", "word " * 2000)])
def test_any_pair_has_chances(pair):
    assert load_entailment().judge([pair]).sum() == pytest.approx(1)


def test_no_pairs_give_no_rows():
    assert load_entailment().judge([]).shape == (0, 3)


def test_racing_first_uses_leave_one_file_and_agree_whatever_their_batches(tmp_path, monkeypatch):
    expected = np.concatenate([load_entailment().judge([pair]) for pair in PAIRS[:8]])
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with ThreadPoolExecutor(2) as pool:
        forwards, backwards = pool.map(lambda p: CrossEncoder().judge(p), [PAIRS[:8], PAIRS[7::-1]])
    assert np.array_equal(forwards, expected)
    assert np.array_equal(backwards[::-1], expected)
    assert [path.suffix for path in (tmp_path / "nesy-rag").iterdir()] == [".onnx"]


def test_a_cache_folder_that_cannot_be_made_is_named(tmp_path, monkeypatch):
    (tmp_path / "taken").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "taken"))
    with pytest.raises(ModelError, match=r"cannot load .*deberta.*taken"):
        CrossEncoder().judge(PAIRS[:1])
