"""Places on the floor, and evenly sampled curves."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from mien.avatar.rotation import Array

Places = NDArray[np.complex128]

RATE = 120
"""A walk's samples in a second."""


def turned(heading: ArrayLike) -> Places:
    result: Places = np.exp(1j * np.asarray(heading, np.float64))
    return result


def on_floor(point: Array) -> complex:
    return complex(point[2], point[0])


def mix(pair: ArrayLike, share: ArrayLike) -> Array:
    """Return what lies a share of the way from one of a pair to the other, and never beyond."""
    return np.asarray(np.interp(np.asarray(share, np.float64), (0, 1), np.asarray(pair, float)))


def smoothstep(progress: Array) -> Array:
    t = np.minimum(np.maximum(progress, 0), 1)
    eased: Array = t * t * (3 - 2 * t)
    return eased


def _padded(values: Array, reach: int) -> Array:
    return np.concatenate([values[:1].repeat(reach), values, values[-1:].repeat(reach)])


def blur(values: Array, reach: float) -> Array:
    """Return a weighted mean of the samples within `reach` of each. The ends are held."""
    reach = max(round(reach), 1)
    weights = np.hanning(2 * reach + 3)[1:-1]
    return np.asarray(np.convolve(_padded(values, reach), weights / weights.sum(), "valid"))


def blur_places(places: Places, reach: float) -> Places:
    return np.asarray(blur(places.real, reach) + 1j * blur(places.imag, reach))


def cover(values: Array, reach: float) -> Array:
    """Return a smooth curve that is nowhere below the samples."""
    reach = max(round(reach), 1)
    return blur(sliding_window_view(_padded(values, reach), 2 * reach + 1).max(axis=1), reach)
