"""The work is counted, never timed."""

import random

import numpy as np
import pytest

from mien.emotion import DER, Impulse, Stimulus, level
from mien.names import EMOTIONS


@pytest.mark.parametrize("gap", [43.2, 0.01, 0], ids=["a day", "a burst", "all at once"])
def test_late_impulses_cost_no_more_than_early_ones(gap, monkeypatch):
    work, at = [], Stimulus.at

    def counted(stimulus, time):
        work[-1] += 1
        return at(stimulus, time)

    monkeypatch.setattr(Stimulus, "at", counted)
    der, draw, sizes = DER(), random.Random(0), []
    for i in range(2000):
        work.append(0)
        der.feel(Impulse(draw.choice(EMOTIONS), draw.random()), i * gap)
        der.level("anger", i * gap + 1)
        der.forget(i * gap)
        sizes.append(der.size)
    assert max(sizes) <= len(der.dimensions) * (level.CROWD + 1)
    assert 0 < sum(work[-500:]) < 1.3 * sum(work[200:700])


def test_folding_keeps_the_exact_sum_closely(monkeypatch):
    def curves():
        der, draw = DER(), random.Random(1)
        for i in range(200):
            der.feel(Impulse(draw.choice(EMOTIONS), draw.random() / 5), i)
        return der.curves(np.arange(0, 900, 0.25))

    folded = curves()
    monkeypatch.setattr(level, "CROWD", 10**6)
    assert 0 < max(np.abs(exact - folded[key]).max() for key, exact in curves().items()) < 0.01


def test_a_thousand_impulses_at_once_fade_smoothly():
    der = DER()
    for _ in range(1000):
        der.feel(Impulse("anger"), 0)
    curve = der.curves(np.arange(1, 80, 0.02))["emotion.anger"]
    assert (curve[0], curve[-1]) == (1, 0)
    assert np.abs(np.diff(curve)).max() < 0.01
