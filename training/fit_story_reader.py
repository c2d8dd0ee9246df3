"""Fit the weights that decide whether a story says yes, no or nothing to a question.

    python training/fit_story_reader.py SHARC_TUNE.json

Needs scikit-learn. It learns from `stories.txt` and from rows of ShARC (Saeidi et al., 2018,
CC BY-SA 3.0), prints figures cross-validated by web page and by story, and writes
`src/nesy_rag/facts/narrative/weights.json`.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from nesy_rag.facts.narrative.clauses import narrative_of
from nesy_rag.facts.narrative.evidence import Evidence
from nesy_rag.facts.narrative.judging import answer, bearing, features
from nesy_rag.facts.narrative.premises import evidence_for
from nesy_rag.facts.wording.questions import Point, point_of
from nesy_rag.models.embedders import load_embedder
from nesy_rag.models.entailment import load_entailment
from nesy_rag.models.interfaces import Embedder
from nesy_rag.models.settings import EmbedderSettings

HERE = Path(__file__).parent
WEIGHTS = HERE.parent / "src/nesy_rag/facts/narrative/weights.json"
UNSAID, YES, NO = range(3)
LEAST_PROMISE = 0.25
LEAST_CONFIDENCE = 0.58
# ShARC's labels are noisy, "unsaid" most of all: many scenarios say more than their evidence.
SHARC_WEIGHTS = np.array([0.3, 0.6, 0.6])


@dataclass(frozen=True)
class Story:
    text: str
    labels: dict[Point, int]
    group: str
    is_written: bool


def written_stories() -> Iterator[Story]:
    _, *blocks = (HERE / "stories.txt").read_text("utf-8").strip().split("\n\n")
    for text, *lines in (block.splitlines() for block in blocks):
        yield Story(text, {point_of(line[2:]): "?+-".index(line[0]) for line in lines}, text, True)


def sharc_stories(path: Path) -> Iterator[Story]:
    """A row's evidence is what its scenario says. Its passage's other questions are unsaid.

    Those answered in any row with the same scenario are left out: it often repeats them.
    """
    rows = json.loads(path.read_text("utf-8"))
    asked, beside = defaultdict(set), defaultdict(set)
    for row in rows:
        points = {turn_of(each)[0] for each in row["history"] + row["evidence"]}
        asked[row["snippet"]] |= points
        beside[row["scenario"]] |= points
    told = {(row["scenario"], row["snippet"]): row for row in rows if row["scenario"]}
    for row in told.values():
        others = asked[row["snippet"]] - beside[row["scenario"]]
        labels = dict.fromkeys(sorted(others, key=repr), UNSAID) | dict(
            map(turn_of, row["evidence"])
        )
        yield Story(row["scenario"], labels, row["source_url"] or row["tree_id"], False)


def turn_of(turn: dict[str, str]) -> tuple[Point, int]:
    question, answer = turn.values()
    return point_of(question), YES if answer.lower() == "yes" else NO


def evidence_in(story: Story, embedder: Embedder) -> list[Evidence]:
    points = list(story.labels)
    return bearing([*evidence_for(points, narrative_of(story.text, "", points), embedder)])


def weights_of(model: LogisticRegression) -> list[list[float]]:
    return np.column_stack([model.coef_, model.intercept_]).round(3).tolist()


def main(sharc: Path) -> None:
    embedder, entailment = load_embedder(EmbedderSettings()), load_entailment()
    stories = [*written_stories(), *sharc_stories(sharc)]
    examples = [(story, evidence) for story in stories for evidence in evidence_in(story, embedder)]
    labels = np.array([story.labels[each.point] for story, each in examples])
    groups = np.array([story.group for story, _ in examples])
    written = np.array([story.is_written for story, _ in examples])
    weight = np.where(written, 1.0, SHARC_WEIGHTS[labels])
    cues = np.array([each.cues for _, each in examples])
    gate = LogisticRegression(max_iter=2000).fit(cues, labels != UNSAID, sample_weight=weight)
    passed = gate.predict_proba(cues)[:, 1] >= LEAST_PROMISE
    judged = [each for (_, each), passes in zip(examples, passed, strict=True) if passes]
    chances = entailment.judge([(each.premise, each.hypothesis) for each in judged])
    rows = np.array([features(*pair) for pair in zip(judged, chances, strict=True)])
    verdict = LogisticRegression(C=3, max_iter=5000)
    held_out = cross_val_predict(
        verdict,
        rows,
        labels[passed],
        groups=groups[passed],
        cv=GroupKFold(5),
        method="predict_proba",
        params={"sample_weight": weight[passed]},
    )
    for name, is_written in (("written", True), ("ShARC", False)):
        some = [story for story in stories if story.is_written == is_written]
        said = sum(label != UNSAID for story in some for label in story.labels.values())
        part = written[passed] == is_written
        print(f"{name}: {len(some)} stories, {said} facts, {part.sum()} pairs judged")
        pairs = [*compress(zip(judged, chances, held_out, strict=True), part)]
        report(pairs, labels[passed][part], said)
    verdict.fit(rows, labels[passed], sample_weight=weight[passed])
    fitted = {
        "least_promise": LEAST_PROMISE,
        "least_confidence": LEAST_CONFIDENCE,
        "gate": [[0.0] * (cues.shape[1] + 1), *weights_of(gate)],
        "verdict": weights_of(verdict),
    }
    WEIGHTS.write_text(json.dumps(fitted) + "\n", "utf-8")


def report(
    pairs: list[tuple[Evidence, np.ndarray, np.ndarray]], labels: np.ndarray, said: int
) -> None:
    label_of = {None: UNSAID, True: YES, False: NO}
    for confidence in sorted({0.5, 0.7, 0.8, LEAST_CONFIDENCE}):
        guesses = np.array([label_of[answer(*pair, confidence)] for pair in pairs])
        read = guesses != UNSAID
        right = (read & (guesses == labels)).sum()
        reversed_ = (read & (labels != UNSAID)).sum() - right
        print(
            f"  at {confidence}: {read.sum()} read, {right / read.sum():.0%} right, "
            f"{reversed_} reversed, recall {right / said:.0%}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
