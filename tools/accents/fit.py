"""Fitting the weight of each fact about a word to the corpus's labels."""

from collections.abc import Iterator

import numpy as np
from scipy import optimize, sparse
from scipy.special import expit

from mien.script.intonation.context import Context
from mien.script.intonation.features import features
from mien.script.intonation.punctuation import marks
from tools.accents.corpus import Label, Line

_FEWEST_USES = 3
_PENALTY = 10.0
_SMALLEST = 0.02
"""Smaller weights are left out."""
_THRESHOLD = 0.4
"""The corpus's real-valued prominence at which its label turns from 0 to 1."""


def fit(lines: list[Line]) -> dict[str, float]:
    numbers: dict[str, int] = {}
    columns, ends, labels = [], [0], []
    for facts, label in _examples(lines):
        columns += [numbers.setdefault(fact, len(numbers)) for fact in facts]
        ends.append(len(columns))
        labels.append(label)
    table = sparse.csr_array((np.ones(len(columns), np.float32), columns, ends))
    targets = _targets(labels)
    kept = np.flatnonzero(table.sum(axis=0) >= _FEWEST_USES)
    weights = _regress(table[:, kept], targets).round(2).tolist()
    names = list(numbers)
    named = sorted(zip((names[column] for column in kept), weights, strict=True))
    return {name: weight for name, weight in named if abs(weight) >= _SMALLEST}


def _examples(lines: list[Line]) -> Iterator[tuple[list[str], Label]]:
    context = Context()
    for line in lines:
        described = []
        for phrase in line.phrases:
            words = context.extend(phrase.tokens)
            described += features(words, marks(words), len(words) - len(phrase.tokens))
        yield from (pair for pair in zip(described, line.labels, strict=True) if pair[1])


def _targets(labels: list[Label]) -> np.ndarray:
    """Return labels that are softened near the threshold, where they are mostly chance."""
    margins = np.sqrt([label.prominence for label in labels]) - np.sqrt(_THRESHOLD)
    return 0.3 * np.array([label.accented for label in labels]) + 0.7 * expit(8 * margins)


def _regress(table: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
    """Return the weights of a logistic regression with a squared penalty."""
    # Common and rare facts converge alike once each is scaled by its curvature.
    scale = 1 / np.sqrt(0.15 * table.sum(axis=0) + _PENALTY)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        weights = scaled * scale
        odds = (table @ weights.astype(np.float32)).astype(float)
        value = np.sum(np.logaddexp(0, odds) - targets * odds) + _PENALTY / 2 * np.sum(weights**2)
        slope = (expit(odds) - targets).astype(np.float32) @ table + _PENALTY * weights
        return value, slope * scale

    start = np.zeros(table.shape[1])
    found = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 100})
    return found.x * scale
