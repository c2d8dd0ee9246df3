"""The chances that a yes, and a no, to their question answer ours: two logistic regressions."""

import json
from collections.abc import Set
from functools import cache
from importlib.resources import files
from math import log1p

import numpy as np

from nesy_rag.facts.exchanges.pairs import Pair
from nesy_rag.facts.wording.likeness import cover
from nesy_rag.models.interfaces import Matrix

LEAST_CHANCE = 0.5


def cues(pair: Pair) -> list[float]:
    """What the two share, and where else in the passage the words stand that only one has."""
    theirs, ours, target = pair.theirs, pair.ours, pair.target
    particular = pair.unsaid - target.repeated - pair.asked_as_you
    of_rivals = pair.beyond & target.rivals - target.topic
    foreign = pair.added - target.rivals - target.background
    elsewhere = max(len(theirs.ideas & each) for each in target.neighbours)
    here = len(theirs.ideas - pair.beyond)
    return [
        pair.cosine,
        max(0, elsewhere - here) / max(1, len(theirs.ideas)),
        float(pair.shares_a_number),
        _spelled_alike(ours.ideas, pair.unsaid, theirs.ideas),
        _spelled_alike(theirs.ideas, pair.beyond, ours.ideas),
        log1p(len((ours.ideas - pair.unsaid) - target.repeated)),
        log1p(len(particular)),
        float(bool(particular)),
        log1p(len(of_rivals)),
        log1p(len(pair.added & target.background - target.topic)),
        log1p(len(pair.beyond & target.topic)),
        log1p(len(foreign)),
        float(pair.substitutes),
        float(bool(pair.unsaid & ours.name_ideas)),
        float(bool(pair.added & theirs.name_ideas)),
        cover(ours.last_word_ideas, pair.said),
    ]


def chances(pair: Pair) -> tuple[float, float]:
    """That theirs implies ours, and that ours implies theirs, each without its negation."""
    implies, implied = (1 / (1 + np.exp(-_weights() @ [*cues(pair), 1]))).tolist()
    return implies, implied


def _spelled_alike(ideas: Set[str], unmatched: Set[str], others: Set[str]) -> float:
    """Cover by runs of letters, which joins "teach" to "teacher" and "home owner" to one word."""
    text = " ".join(others)
    return 1 - sum(1 - _runs_among(idea, text) for idea in unmatched) / max(1, len(ideas))


def _runs_among(idea: str, text: str) -> float:
    runs = [idea[at : at + 4] for at in range(max(1, len(idea) - 3))]
    return sum(run in text for run in runs) / len(runs)


@cache
def _weights() -> Matrix:
    """A row for each reply. The last weight is the intercept."""
    return np.array(json.loads(files(__package__).joinpath("weights.json").read_text("utf-8")))
