import json

import pytest

from nesy_rag.evaluation.trees import Score, read_passages, score
from nesy_rag.prolog.engine import shared_prolog
from nesy_rag.synthesis.compiler import Assignment
from nesy_rag.synthesis.english.compiler import EnglishCompiler

BOTH = {
    "question": "Do you own a boat?",
    "yes": {"question": "Can you swim?", "yes": "Yes", "no": "No"},
    "no": "No",
}


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("if you own a boat and can swim", Score(1, 1, 2, 2, 0, 3, 3, 0)),
        ("if you own a boat or can swim", Score(1, 1, 2, 2, 0, 3, 1, 1)),
        ("if you own a boat", Score(1, 1, 2, 1, 0, 3, 2, 1)),
        ("if you own a boat, live nearby and can swim", Score(1, 1, 2, 2, 1, 3, 2, 0)),
    ],
    ids=["right", "joined wrongly", "a dropped condition", "a needless one"],
)
def test_each_fault_shows_in_its_own_figure(tmp_path, rule, expected):
    row = {"tree_id": "a", "snippet": f"You can race {rule}.", "question": "Can I race?"}
    path = tmp_path / "trees.jsonl"
    path.write_text(json.dumps(row | {"tree": BOTH}) + "\n")
    prolog, (passage,) = shared_prolog(), read_passages(path)
    (compiled,) = EnglishCompiler(prolog).compile([Assignment("race", "race.md", passage.text, ())])
    assert score(passage, [compiled.module], prolog) == expected
