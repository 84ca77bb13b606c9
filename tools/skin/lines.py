"""Texels in face space, and their distances from curved lines."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import make_interp_spline
from scipy.spatial import KDTree

from mien.avatar.maps import Area
from tools.bake.surface import Array

DETAIL = 3
"""Texels to a millimetre."""


def grid(area: Area) -> Array:
    """Return the (row, column, 2) place of each texel, top row first."""
    x = np.arange(area.left, area.right, 1 / DETAIL) + 0.5 / DETAIL
    y = np.arange(area.top, area.bottom, -1 / DETAIL) - 0.5 / DETAIL
    return np.stack(np.meshgrid(x, y), axis=-1)


def beside(points: ArrayLike, places: Array, reach: float) -> tuple[Array, Array, Array]:
    """Measure places against a smooth line through points.

    Return the share of its length at which each is nearest, the offset from there, and the
    distance, which is negative on the line's right. Beyond `reach`, the distance is `reach`.
    """
    knots = np.asarray(points, float)
    lengths = np.r_[0, np.linalg.norm(np.diff(knots, axis=0), axis=1).cumsum()]
    spline = make_interp_spline(lengths / lengths[-1], knots, k=min(2, len(knots) - 1))
    shares = np.linspace(0, 1, int(lengths[-1] * 12) + 2)
    line, heading = spline(shares), spline(shares, 1)
    distance, nearest = KDTree(line).query(places, distance_upper_bound=reach)
    nearest = np.minimum(nearest, len(line) - 1)
    offset, ahead = places - line[nearest], heading[nearest]
    side = np.where(ahead[..., 0] * offset[..., 1] >= ahead[..., 1] * offset[..., 0], 1, -1)
    return shares[nearest], offset, side * np.minimum(distance, reach)


def encoded(normals: Array) -> Array:
    """Return unit normals as colours, with a flat one at exactly (128, 128, 255)."""
    return (normals * 127 + 128) / 255
