"""Levels as arrays. This is `Level.at` for many times, and is imported on first use.

Each value is computed by the same steps whatever times are around it, so the pieces of a
performance join to the same bits however they are cut.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mien.emotion.level import Level, State
from mien.emotion.stimulus import Stimulus

Array = NDArray[np.float64]
_LONGEST_PIECE = 4096


def sample(levels: Sequence[Level], times: Array) -> Array:
    """Return a row for each level, at times in any order."""
    if (times[1:] < times[:-1]).any():
        rising, places = np.unique(times, return_inverse=True)
        return sample(levels, rising)[:, places]
    rows = np.empty((len(levels), len(times)))
    cuts = {*range(0, len(times), _LONGEST_PIECE), len(times)}
    if len(times):
        first, last = float(times[0]), float(times[-1])
        changes = {time for level in levels for time in level.changes(first, last)}
        cuts.update(times.searchsorted(list(changes)).tolist())
    for start, stop in pairwise(sorted(cuts)):
        first = float(times[start])
        _totals([level.state(first) for level in levels], times[start:stop], rows[:, start:stop])
    return np.minimum(rows, 1.0)


def _totals(states: list[State], times: Array, rows: Array) -> None:
    first = float(times[0])
    live = [[each for each in state.stimuli if first < each.end] for state in states]
    values = iter(sample_stimuli([each for some in live for each in some], times))
    for (rest, folded, _), stimuli, total in zip(states, live, rows, strict=True):
        total[:] = rest.values[-1] if first >= rest.times[-1] else np.interp(times, *rest)
        if first < folded.times[-1]:
            np.maximum(total + np.interp(times, *folded), 0.0, out=total)
        for stimulus in stimuli:
            total += next(values)
            if stimulus.peak < 0:
                np.maximum(total, 0.0, out=total)


def sample_stimuli(stimuli: Sequence[Stimulus], times: Array) -> Array:
    """Return a row for each stimulus, at times of which none is before any start."""
    if not stimuli:
        return np.empty((0, len(times)))
    table = [(s.start, s.peak, s.attack, s.attack + s.sustain, s.a, s.c, s.end) for s in stimuli]
    start, peak, attack, held, a, c, end = np.array(table).T[:, :, None]
    ages = times - start
    values: Array = peak * np.exp(c * np.minimum(held - ages, 0.0))
    if (rising := ages < attack).any():
        values = np.where(rising, a * np.log1p(ages), values)
    values[times >= end] = 0.0
    return values
