"""A multinomial logistic regression: from rows of evidence, the chance that each is the choice."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

FOLDS = 5
NEWTON_STEPS = 25

Vector = NDArray[np.float64]


@dataclass(frozen=True)
class Choice:
    group: str
    """A fold holds whole groups."""
    evidence: Vector
    """One row for each candidate."""
    right: NDArray[np.bool_]
    worth: float

    @property
    def fold(self) -> int:
        return zlib.crc32(self.group.encode()) % FOLDS


def fit(choices: Sequence[Choice], prior: Vector, ridge: float) -> Vector:
    """Damped Newton steps on the chance given to the right candidates together."""
    choices = [choice for choice in choices if choice.right.any()]
    rows = np.concatenate([choice.evidence for choice in choices])
    right = np.concatenate([choice.right for choice in choices])
    owner = np.repeat(np.arange(len(choices)), [len(choice.right) for choice in choices])
    starts = np.flatnonzero(np.diff(owner, prepend=-1))
    worth = np.array([choice.worth for choice in choices])
    weights = prior.copy()
    for _ in range(NEWTON_STEPS):
        odds = np.exp(rows @ weights)
        given = odds / np.add.reduceat(odds, starts)[owner]
        wanted = odds * right / np.add.reduceat(odds * right, starts)[owner]
        gradient = ((given - wanted) * worth[owner]) @ rows + ridge * (weights - prior)
        means = np.add.reduceat(rows * given[:, None], starts)
        curvature = (rows.T * given * worth[owner]) @ rows - (means.T * worth) @ means
        weights -= 0.8 * np.linalg.solve(curvature + ridge * np.eye(len(weights)), gradient)
    return weights


def fit_by_fold(choices: Sequence[Choice], prior: Vector, ridge: float) -> list[Vector]:
    """For each fold, the weights fitted without it."""
    return [fit([c for c in choices if c.fold != fold], prior, ridge) for fold in range(FOLDS)]
