"""Fit the weights that decide whether a yes or a no to their question answers one of ours.

    python training/fit_history_matcher.py SHARC_TUNE_TREES.jsonl

Needs scikit-learn. It sets the follow-up questions that people wrote for passages of ShARC (Saeidi
et al., 2018, CC BY-SA 3.0) beside our questions on the same passages, prints figures
cross-validated by passage, and writes `src/nesy_rag/facts/exchanges/weights.json`.

`history_labels.toml` says, of each pair whose words leave a doubt, which replies carry over. It
names a pair by a digest of its two questions, so a pair that the compiler has reworded is left out.
"""

import json
import sys
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

import numpy as np
from compiled_passages import questions_of
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from nesy_rag.documents.chunking import chunks_of
from nesy_rag.evaluation.trees import Passage, read_passages
from nesy_rag.facts.exchanges.matching import is_candidate, pairs_of
from nesy_rag.facts.exchanges.pairs import Pair
from nesy_rag.facts.exchanges.targets import Origin, Target, origin_of, targets_of
from nesy_rag.facts.exchanges.weighing import LEAST_CHANCE, cues
from nesy_rag.facts.wording.questions import point_of
from nesy_rag.models.embedders import load_embedder
from nesy_rag.models.interfaces import Embedder
from nesy_rag.models.settings import EmbedderSettings
from nesy_rag.prolog.engine import shared_prolog
from nesy_rag.synthesis.assignments import assign
from nesy_rag.synthesis.english.compiler import EnglishCompiler

HERE = Path(__file__).parent
WEIGHTS = HERE.parent / "src/nesy_rag/facts/exchanges/weights.json"
# Pairs that are less alike than this were not read: the nearest fact, and any other.
LEAST_READ = (0.25, 0.45)


@dataclass(frozen=True)
class Example:
    pair: Pair
    label: str | None
    is_doubtful: bool
    passage: str
    is_real: bool = True


def targets_in(passage: Passage) -> list[Target]:
    chunks = chunks_of(passage.text)
    assignments = assign(passage.id, chunks, [f"passage_{at}" for at in range(len(chunks))])
    compiled = EnglishCompiler(shared_prolog()).compile(assignments)
    modules = [each.module for each in compiled]
    origins = {
        module.name: origin_of(module, [chunk], passage.question)
        for module, chunk in zip(modules, chunks, strict=True)
    }
    return list(targets_of([fact for module in modules for fact in module.facts], origins))


def nearest_pairs(question: str, targets: Sequence[Target], embedder: Embedder) -> list[Pair]:
    """For each fact, the parts of the two questions that are most alike. Best first."""
    nearest: dict[str, Pair] = {}
    for pair in pairs_of(list(point_of(question).with_parts()), targets, embedder):
        if is_candidate(pair) and not pair.target.fact.verbatim:
            nearest.setdefault(pair.target.fact.id, pair)
    return list(nearest.values())


def key_of(pair: Pair) -> str:
    return sha256(f"{pair.theirs.positive}|{pair.ours.positive}".encode()).hexdigest()[:8]


def examples_in(trees: Path) -> Iterator[Example]:
    embedder = load_embedder(EmbedderSettings())
    listed = tomllib.loads((HERE / "history_labels.toml").read_text("utf-8"))
    labels = {key: label for label, keys in listed.items() for key in keys.split()}
    for passage in read_passages(trees):
        targets = targets_in(passage)
        for question in dict.fromkeys(questions_of(passage.tree)) if targets else ():
            for rank, pair in enumerate(nearest_pairs(question, targets, embedder)):
                if pair.theirs.ideas == pair.ours.ideas:
                    yield Example(pair, "both", False, passage.text)
                elif key_of(pair) in labels or pair.score > LEAST_READ[bool(rank)]:
                    yield Example(pair, labels.get(key_of(pair)), True, passage.text)
                elif pair.unsaid:
                    yield Example(pair, "neither", False, passage.text)


def with_less_known(example: Example) -> Iterator[Example]:
    """Also as if the compiler had missed the other conditions, and as if there were no passage."""
    yield example
    target = example.pair.target
    for origin in (replace(target.origin, facts=()), Origin()):
        pair = replace(example.pair, target=replace(target, origin=origin))
        yield replace(example, pair=pair, is_real=False)


def main(trees: Path) -> None:
    found = {key_of(each.pair): each for each in examples_in(trees)}.values()
    examples = [each for each in found if each.label not in (None, "garbled")]
    print(f"{len(examples)} pairs; {sum(not each.label for each in found)} more have no label")
    examples = [variant for each in examples for variant in with_less_known(each)]
    rows = np.array([cues(each.pair) for each in examples])
    fitted = [fit(reply, rows, examples) for reply in ("yes", "no")]
    WEIGHTS.write_text(json.dumps(fitted) + "\n", "utf-8")


def fit(reply: str, rows: np.ndarray, examples: Sequence[Example]) -> list[float]:
    carries = np.array([each.label in (reply, "both") for each in examples])
    passages = [each.passage for each in examples]
    model = LogisticRegression(C=1, max_iter=5000)
    held_out = cross_val_predict(
        model, rows, carries, groups=passages, cv=GroupKFold(5), method="predict_proba"
    )
    pairs = (each.pair for each in examples)
    overruled = [each.may_say_too_little if reply == "yes" else each.may_ask_more for each in pairs]
    linked = (held_out[:, 1] >= LEAST_CHANCE) & ~np.array(overruled)
    doubtful = np.array([each.is_doubtful for each in examples])
    real = np.array([each.is_real for each in examples])
    for name, some in {"all": real, "doubtful": real & doubtful}.items():
        print(
            f"{reply}, {name}: {linked[some & carries].mean():.1%} of {(some & carries).sum()} "
            f"links found, {(~carries[some & linked]).mean():.1%} of those made are wrong"
        )
    model.fit(rows, carries)
    weights: list[float] = np.append(model.coef_, model.intercept_).round(3).tolist()
    return weights


if __name__ == "__main__":
    main(Path(sys.argv[1]))
