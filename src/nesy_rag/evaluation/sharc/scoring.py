"""The figures of a run."""

from collections.abc import Sequence
from statistics import fmean, median

import numpy as np
from pydantic import JsonValue
from sacrebleu.metrics.bleu import BLEU

from nesy_rag.core.results import Frozen
from nesy_rag.evaluation.sharc.rows import CLASSES

PREDICTIONS = (*CLASSES, "other", "failed")
_RESAMPLES = 2_000


class Scored(Frozen):
    """One row's outcome, as `rows.jsonl` keeps it."""

    id: str
    passage: str
    """A digest of the row's own passage."""
    expected: str
    predicted: str
    seconds: float
    gold_question: str | None = None
    follow_up: str | None = None
    details: dict[str, JsonValue] | None = None
    """For a wrong row: the case, the result with its proof, and the modules."""


class Figure(Frozen):
    value: float
    low: float
    high: float


class Report(Frozen):
    run: dict[str, JsonValue]
    rows: int
    micro_accuracy: Figure
    macro_accuracy: Figure
    recall: dict[str, float]
    confusion: dict[str, dict[str, int]]
    """By expected class, then by prediction. `other` is `open` or `conflict`."""
    yes_called_more: float | None
    more_called_yes_or_no: float | None
    failed: int
    bleu_1: float | None
    bleu_4: float | None
    """Of the follow-up questions, on the rows where both sides ask one."""
    mean_seconds: float
    median_seconds: float


def report_on(rows: Sequence[Scored], run: dict[str, JsonValue]) -> Report:
    confusion = {expected: dict.fromkeys(PREDICTIONS, 0) for expected in CLASSES}
    for row in rows:
        confusion[row.expected][row.predicted] += 1

    def share(expected: str, *predicted: str) -> float | None:
        total = sum(confusion[expected].values())
        return sum(confusion[expected][each] for each in predicted) / total if total else None

    micro, macro = _accuracies(rows)
    return Report(
        run=run,
        rows=len(rows),
        micro_accuracy=micro,
        macro_accuracy=macro,
        recall={each: recall for each in CLASSES if (recall := share(each, each)) is not None},
        confusion=confusion,
        yes_called_more=share("yes", "more"),
        more_called_yes_or_no=share("more", "yes", "no"),
        failed=sum(row.predicted == "failed" for row in rows),
        bleu_1=_bleu(rows, 1),
        bleu_4=_bleu(rows, 4),
        mean_seconds=fmean(row.seconds for row in rows),
        median_seconds=median(row.seconds for row in rows),
    )


def _accuracies(rows: Sequence[Scored]) -> tuple[Figure, Figure]:
    """Micro and macro, with 95% bootstrap intervals. Passages are drawn rather than rows, since
    the rows of one passage stand or fall together."""
    passages = {passage: index for index, passage in enumerate(sorted({r.passage for r in rows}))}
    counts = np.zeros((2, len(passages), len(CLASSES)))
    for row in rows:
        counts[:, passages[row.passage], CLASSES.index(row.expected)] += (
            row.predicted == row.expected,
            1,
        )
    evenly = np.full(len(passages), 1 / len(passages))
    draws = np.random.default_rng(0).multinomial(len(passages), evenly, _RESAMPLES)
    right, total = np.vstack([np.ones(len(passages)), draws]) @ counts
    micro = right.sum(axis=1) / total.sum(axis=1)
    macro = (right / np.maximum(total, 1)).sum(axis=1) / (total > 0).sum(axis=1)
    return _figure(micro.tolist()), _figure(macro.tolist())


def _figure(values: Sequence[float]) -> Figure:
    low, high = np.percentile(values[1:], [2.5, 97.5])
    return Figure(value=values[0], low=low, high=high)


def _bleu(rows: Sequence[Scored], order: int) -> float | None:
    pairs = [(r.follow_up, r.gold_question) for r in rows if r.follow_up and r.gold_question]
    if not pairs:
        return None
    asked, gold = zip(*pairs, strict=True)
    return float(BLEU(lowercase=True, max_ngram_order=order).corpus_score(asked, [gold]).score)
