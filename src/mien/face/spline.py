"""Rational cubic B-splines through time (Pelachaud, section 12)."""

import numpy as np

from mien.timeline import Array


def smooth(key_times: Array, keys: Array, weights: Array, times: Array) -> Array:
    """Return a curve for each column of `keys` at `times`, held level beyond the first and last.

    `key_times` rise strictly. The curve bends towards the blend half way between two keys with
    weight 1, and towards each key with its column's entry in `weights`; it never overshoots.
    """
    places = np.arange(2 * len(keys) - 1) / 2
    knots = np.interp(places, np.arange(len(keys)), key_times)
    points = (keys[np.floor(places).astype(int)] + keys[np.ceil(places).astype(int)]) / 2
    pull = np.where(places[:, None] % 1 == 0, weights, 1.0)

    margin = (knots[1] - knots[0]) * np.arange(1, 6), (knots[-1] - knots[-2]) * np.arange(1, 6)
    knots = np.concatenate([knots[0] - margin[0][::-1], knots, knots[-1] + margin[1]])
    points, pull = (np.pad(a, ((3, 3), (0, 0)), mode="edge") for a in (points, pull))
    times = np.clip(times, knots[3], knots[-4])
    span = np.minimum(np.searchsorted(knots, times, side="right") - 1, len(knots) - 5)

    # De Boor's algorithm, on the weighted points and the weights side by side.
    weighted = np.hstack([points * pull, pull])
    rows = [weighted[span - 3 + j] for j in range(4)]
    for level in range(1, 4):
        for j in range(3, level - 1, -1):
            low, high = knots[span - 3 + j], knots[span + 1 + j - level]
            share = ((times - low) / (high - low))[:, None]
            rows[j] = (1 - share) * rows[j - 1] + share * rows[j]
    curves: Array = np.divide(*np.hsplit(rows[3], 2))
    return curves
