"""Whether evidence says yes, no or nothing: two logistic regressions around an entailment model.

The first keeps most evidence from the model, which is slow. The second weighs the model's view
against the words, since it calls many unrelated things contradictions.
`training/fit_story_reader.py` fits both.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import Any

import numpy as np

from nesy_rag.facts.narrative.evidence import Evidence, among_rivals
from nesy_rag.facts.narrative.granted import is_only_near
from nesy_rag.models.interfaces import Entailment, Matrix

_MOST_JUDGED = 8
# The model's time goes by the word.
_MOST_WORDS = 120
_LEAST_SUPPORT = 0.5
_NEAR_IN_MEANING = 0.3
_CUES_WITH_THE_MODEL = 4
_MARGIN_WITHOUT_WORDS = 0.1
_MARGIN_WITHOUT_DENIAL = 0.22


def judged(found: Sequence[Evidence], entailment: Entailment) -> Iterator[tuple[Evidence, bool]]:
    if not (found := bearing(found)):
        return
    weights = _weights()
    promise = _chances([each.cues for each in found], weights["gate"])[:, 1]
    order = np.argsort(-promise, kind="stable")[:_MOST_JUDGED]
    likely = [found[index] for index in order if promise[index] >= weights["least_promise"]]
    spent = accumulate(len(f"{each.premise} {each.hypothesis}".split()) for each in likely)
    likely = likely[: max(1, sum(words <= _MOST_WORDS for words in spent))]
    if not likely:
        return
    views = entailment.judge([(each.premise, each.hypothesis) for each in likely])
    rows = [features(*pair) for pair in zip(likely, views, strict=True)]
    for each, view, chances in zip(likely, views, _chances(rows, weights["verdict"]), strict=True):
        if (holds := answer(each, view, chances, weights["least_confidence"])) is not None:
            yield each, holds


def bearing(found: Sequence[Evidence]) -> list[Evidence]:
    """Without the evidence that is on some other matter."""
    return [
        each
        for each in among_rivals(found)
        if (each.shared or each.cosine >= _NEAR_IN_MEANING) and not each.is_about_a_sibling
    ]


def answer(evidence: Evidence, view: Matrix, chances: Matrix, confidence: float) -> bool | None:
    """`chances` are the second regression's, of nothing, yes and no."""
    _, yes, no = chances
    holds = bool(yes > no)
    # Some shared words are not enough: "I work with homeless people".
    if view[0 if holds else 1] < _LEAST_SUPPORT and evidence.shared != evidence.point.ideas:
        return None
    if holds and (
        evidence.omits_a_restriction
        or evidence.names_a_rival
        or evidence.lacks_the_name
        or evidence.omits_the_other_person
        or is_only_near(evidence.point, evidence.premise)
    ):
        return None
    if not holds and (evidence.spares_an_alternative or evidence.denies_only_a_modifier):
        return None
    is_sure = max(yes, no) >= confidence + _margin(evidence, holds)
    return holds if is_sure and _needs_no_arithmetic(evidence, holds) else None


def features(evidence: Evidence, view: Matrix) -> list[float]:
    """`view` is the model's chances of entailment, contradiction and neither."""
    chances, logs = view[:2].tolist(), np.log(np.maximum(view, 1e-4))
    cues = evidence.cues
    crossed = [chance * cue for chance in chances for cue in cues[:_CUES_WITH_THE_MODEL]]
    return [*cues, *chances, *((logs[:2] - logs[2]) / 5).tolist(), *crossed]


def _margin(evidence: Evidence, holds: bool) -> float:
    """The model errs most where it infers: few words are shared, or no word is behind a no."""
    if not (holds or evidence.may_deny):
        return _MARGIN_WITHOUT_DENIAL
    return _MARGIN_WITHOUT_WORDS * (2 * len(evidence.shared) < len(evidence.point.ideas))


def _needs_no_arithmetic(evidence: Evidence, holds: bool) -> bool:
    """A model's view of two numbers is not taken, but "no children" denies a child under 5."""
    if not (evidence.point.limit and evidence.lacks_a_number):
        return True
    return evidence.is_denied and not holds and not any(map(str.isdigit, evidence.premise))


def _chances(rows: Sequence[Sequence[float]], weights: Sequence[Sequence[float]]) -> Matrix:
    """The last weight of each class is its intercept."""
    matrix = np.array(weights)
    scores = np.exp(np.array(rows) @ matrix[:, :-1].T + matrix[:, -1])
    chances: Matrix = scores / scores.sum(axis=1, keepdims=True)
    return chances


@cache
def _weights() -> Any:
    return json.loads(files(__package__).joinpath("weights.json").read_text("utf-8"))
