"""Fit the relevance scorer, report its cross-validated figures, and write its weights.

    python training/fit_relevance.py SHARC_TUNE.json DOCUMENTS CASES.jsonl [--skip NAMES.txt]

The model is a multinomial logistic regression over a question's candidate chunks and one more
class, "none of them", whose score is 0.
"""

import argparse
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from choices import Choice, fit, fit_by_fold
from relevance_examples import Example, folder_examples, sharc_examples, short_policy_examples

from nesy_rag.models.embedders import load_embedder
from nesy_rag.models.interfaces import Embedder
from nesy_rag.models.settings import EmbedderSettings
from nesy_rag.retrieval.evidence import Evidence, evidence_for
from nesy_rag.retrieval.relevance import is_answered
from nesy_rag.store.store import open_store

WEIGHTS = Path(__file__).parents[1] / "src/nesy_rag/retrieval/relevance.toml"
HEADER = """\
# Written by training/fit_relevance.py. Fitted on ShARC's training split (Saeidi et al., 2018,
# CC BY-SA 3.0) and on model-labelled questions about public policy documents.
"""
RIDGE = 1.0
# What an example of each kind counts for, where a chunk answers it and where none does.
IMPORTANCE = {
    "passages": (1.0, 0.4),
    "passages, bare": (0.5, 0.4),
    "passages, same site": (0.0, 0.3),
    "passages of one page": (0.3, 0.0),
    "one passage": (0.3, 0.15),
    "folder": (4.0, 2.5),
    "folder, cases": (4.0, 2.5),
    "folder, document removed": (0.0, 0.4),
    "one document": (1.0, 1.0),
    "short policy": (3.0, 3.0),
    "short policy, as passage": (2.0, 2.0),
}
PRIOR = np.zeros(len(Evidence._fields))


def choice_of(example: Example, embedder: Embedder) -> Choice:
    """One row for "none", then one for each candidate."""
    rows = np.array([np.zeros_like(PRIOR), *evidence_for(example.asked, example.hits, embedder)])
    right = np.array([example.source is None, *map(example.is_right, example.hits)])
    return Choice(example.group, rows, right, IMPORTANCE[example.kind][example.source is None])


def report(examples: Sequence[Example], choices: Sequence[Choice]) -> None:
    by_fold = fit_by_fold(choices, PRIOR, RIDGE)
    print(f"{'':26}{'right document first':>22}{'and kept':>16}{'irrelevant found':>18}")
    for kind in IMPORTANCE:
        first, kept, refused = [], [], []
        for example, choice in zip(examples, choices, strict=True):
            if example.kind != kind:
                continue
            scores = choice.evidence[1:] @ by_fold[choice.fold]
            evidence = Evidence(*choice.evidence[1 + scores.argmax()])
            is_kept = is_answered(example.asked, example.hits, evidence, scores.max())
            if example.source is None:
                refused.append(not is_kept)
                continue
            best = example.hits[scores.argmax()].document.name
            first.append(best in {example.source, *example.also_right})
            kept.append(first[-1] and is_kept)
        print(f"{kind:26}{_share(first):>22}{_share(kept):>16}{_share(refused):>18}")


def _share(marks: Sequence[bool]) -> str:
    return f"{np.mean(marks):.1%} of {len(marks)}" if marks else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("sharc", "documents", "cases"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--skip", type=Path, help="names of documents to set aside, one a line")
    given = parser.parse_args()
    skipped = given.skip.read_text(encoding="utf-8").splitlines() if given.skip else []
    embedder = load_embedder(EmbedderSettings())
    with tempfile.TemporaryDirectory() as folder:
        store = open_store(folder)
        examples = [
            *sharc_examples(given.sharc, embedder),
            *short_policy_examples(embedder),
            *folder_examples(given.documents, skipped, given.cases, store, embedder),
        ]
        store.close()
    choices = [choice_of(example, embedder) for example in examples]
    report(examples, choices)
    fitted = zip(Evidence._fields, fit(choices, PRIOR, RIDGE), strict=True)
    lines = "".join(f"{name} = {weight:.2f}\n" for name, weight in fitted)
    WEIGHTS.write_text(HEADER + lines, encoding="utf-8")


if __name__ == "__main__":
    main()
