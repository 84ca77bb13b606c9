"""Bringing every phrase to one loudness, with clean ends and no clipping."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mien.performance import SAMPLE_RATE, Floats, Samples

LEVEL = -22.0
"""The RMS of the sounding parts, in decibels below full scale. It leaves room for anger."""
_MOST_MADE_UP = 1.4
"""The factor by which the rest may be raised, to make up for peaks that are held down."""
_CEILING = 0.89
_SILENCE = -42.0
"""In decibels below the level of the speech."""
_STEP = SAMPLE_RATE // 200


def _steps(audio: Floats) -> Floats:
    return np.pad(audio, (0, -len(audio) % _STEP)).reshape(-1, _STEP)


def _powers(audio: Floats) -> tuple[NDArray[np.float64], float]:
    """Return the power in each 5 ms, and the mean of those that are not quiet."""
    powers = np.mean(np.square(_steps(audio), dtype=np.float64), axis=1)
    return powers, float(powers[powers > powers.mean() / 10].mean())


def sounding(audio: Floats) -> tuple[float, float]:
    """Return the times, in seconds, at which the sound begins and ends. There must be some."""
    powers, level = _powers(audio)
    loud = np.flatnonzero(powers > level * 10 ** (_SILENCE / 10))
    return int(loud[0]) * _STEP / SAMPLE_RATE, int(loud[-1] + 1) * _STEP / SAMPLE_RATE


def levelled(audio: Floats, boosts: Sequence[tuple[float, float, float]], above: float) -> Samples:
    """Return the audio `above` decibels over `LEVEL`, and more in each (start, end, decibels)."""
    if not audio.any():
        return np.zeros(len(audio), np.int16)
    powers, level = _powers(audio)
    times = (np.arange(len(powers)) + 0.5) * _STEP
    decibels = np.full(len(powers), LEVEL + above - 10 * np.log10(level))
    for start, end, boost in boosts:
        decibels[(times >= start * SAMPLE_RATE) & (times < end * SAMPLE_RATE)] += boost
    headroom = _CEILING / np.maximum(np.abs(_steps(audio)).max(axis=1), 1e-9)
    # The least over a wider span than the mean, so that the smooth gain never passes the headroom.
    wanted, most = 10 ** (decibels.clip(-200, 200) / 20), _around(headroom, 3).min(axis=1)
    allowed, made_up = np.minimum(wanted, most), 1.0
    for _ in range(3):
        short = np.sqrt(np.sum(powers * wanted**2) / np.sum(powers * allowed**2))
        made_up = min(made_up * short, _MOST_MADE_UP)
        allowed = np.minimum(wanted * made_up, most)
    gain = _around(allowed, 2).mean(axis=1)
    places = np.arange(len(audio))
    fade = np.minimum(np.minimum(places, places[::-1]) / _STEP, 1)
    return np.asarray(np.rint(audio * np.interp(places, times, gain) * fade * 32767), np.int16)


def _around(values: NDArray[np.floating], reach: int) -> NDArray[np.floating]:
    return np.lib.stride_tricks.sliding_window_view(np.pad(values, reach, "edge"), 2 * reach + 1)
