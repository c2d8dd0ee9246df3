"""How often a question's polarity is read rightly.

    python training/polarity_accuracy.py SHARC_TUNE.json

ShARC has no label for polarity. A question's is taken as right unless, of its rows that get a
yes or a no, most get the opposite of their label; a rule compiled the wrong way round, or a wrong
label, therefore counts against it too. `polarity_pairs.tsv` has labels, made by a model.
"""

import csv
import sys
import tempfile
from collections import Counter
from pathlib import Path

from nesy_rag import KnowledgeBase
from nesy_rag.evaluation.sharc.rows import case_of, read_rows
from nesy_rag.models.entailment import load_entailment
from nesy_rag.retrieval.polarity import is_negative

PAIRS = Path(__file__).with_name("polarity_pairs.tsv")


def marks_on_rows(file: Path) -> list[bool]:
    balance: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as folder, KnowledgeBase(folder) as base:
        for row in read_rows(file):
            verdict = base.answer(case_of(row, [row.snippet], "paper", 0)).verdict
            if {verdict, row.expected} <= {"yes", "no"}:
                balance[row.snippet, row.question] += 1 if verdict == row.expected else -1
    return [count >= 0 for count in balance.values()]


def marks_on_pairs(polarity: str) -> list[bool]:
    with PAIRS.open(encoding="utf-8") as lines:
        rows = [row for row in csv.DictReader(lines, delimiter="\t") if row["polarity"] == polarity]
    read = (is_negative(row["question"], row["outcome"], load_entailment()) for row in rows)
    return [negative == (polarity == "negative") for negative in read]


def main(file: Path) -> None:
    sets = {f"{each} pairs": marks_on_pairs(each) for each in ("positive", "negative")}
    for name, marks in (sets | {"ShARC's questions": marks_on_rows(file)}).items():
        print(f"{name:20}{sum(marks) / len(marks):7.1%} of {len(marks)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
