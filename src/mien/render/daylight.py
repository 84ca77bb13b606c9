"""The light in a scene, worked out once on a grid of cells, since furniture never moves.

Each light is swept down through the grid a layer at a time, and spreads as it goes. So a shadow
is sharp where a thing stands, and soft far from it.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mien.scene.shapes import Shape, joined
from mien.scene.things import Array

Grid = NDArray[np.float32]
"""Indexed by y, z and x."""

_FINEST, _MOST_CELLS = 0.04, 1.6e6
_REACH = np.array([12.0, 4.0, 12.0])
"""What is further from the origin casts no shadow, or it would coarsen all the others."""
_MARGIN = 1.2
"""The metres round the furniture within which its shadows fall."""
_POINTS_A_CELL, _MOST_POINTS = 6, 600_000
_STEEPER = np.array([1, 2.2, 1])
"""Furniture's shadows are cast from higher than the key light, which keeps them close to it."""


@dataclass(frozen=True)
class Daylight:
    corner: Array
    cell: float
    shares: NDArray[np.uint8]
    """For each cell, how much arrives of the key light, of the sky's, and of what bounces."""

    @property
    def extent(self) -> Array:
        high, deep, wide = self.shares.shape[:3]
        return np.multiply([wide, high, deep], self.cell, dtype=np.float64)


def daylight(shapes: Iterable[Shape], key: Array) -> Daylight:
    near_by = [
        shape
        for shape in shapes
        if (shape.points.min(axis=0) < _REACH).all()
        and (shape.points.max(axis=0) > -_REACH * (1, 0, 1)).all()
    ]
    if not near_by:
        return Daylight(np.zeros(3), 1.0, np.full((1, 1, 1, 4), 255, np.uint8))
    shape = joined(near_by)
    low = np.maximum(shape.points.min(axis=0), -_REACH) - _MARGIN
    high = np.minimum(shape.points.max(axis=0), _REACH) + np.array([_MARGIN, 0.3, _MARGIN])
    low[1] = 0
    span = high - low
    cell = max(_FINEST, float(span.prod() / _MOST_CELLS) ** (1 / 3))
    surface = _surface(shape, low, cell, np.ceil(span / cell).astype(int) + 1)
    clear = np.exp(-2.2 * surface)

    steep = key * _STEEPER
    sun = _swept(clear, -steep[[2, 0]] / steep[1], 1)
    sky = _swept(clear, np.array([-0.25, 0.0]), 3)
    near = clear
    for _ in range(3):
        near = _spread(near, (0, 1, 2))
    # A leg is too thin to darken a cell much, but the floor must darken where it stands.
    near[0] *= np.exp(-0.9 * _spread(_spread(surface[:2].sum(axis=0), (0, 1)), (0, 1)))
    shares = np.stack([_spread(sun, (1, 2)), _spread(sky, (1, 2)), near, near], axis=-1)
    # The rim is what everything outside the grid gets.
    shares[:, [0, -1]] = shares[:, :, [0, -1]] = 1
    return Daylight(low, cell, (shares * 255 + 0.5).astype(np.uint8))


def _surface(shape: Shape, corner: Array, cell: float, counts: NDArray[np.int_]) -> Grid:
    """Return the area of surface in each cell, in squares of its side."""
    a, b, c = (shape.points[shape.triangles.T] - corner) / cell
    areas = np.cumsum(np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2)
    count = int(np.clip(areas[-1] * _POINTS_A_CELL, 1, _MOST_POINTS))
    numbers = np.arange(count) + 0.5
    on = np.searchsorted(areas, numbers / count * areas[-1])
    # The R2 sequence, folded onto a triangle, covers it evenly.
    u, v = numbers * 0.7548776662 % 1, numbers * 0.5698402910 % 1
    u, v = (np.where(u + v > 1, 1 - share, share)[:, None] for share in (u, v))
    points = a[on] * (1 - u - v) + b[on] * u + c[on] * v
    x, y, z = points[((points >= 0) & (points < counts)).all(axis=1)].astype(int).T
    wide, high, deep = counts
    found = np.bincount((y * deep + z) * wide + x, minlength=counts.prod())
    return np.asarray(found * (areas[-1] / count), np.float32).reshape(high, deep, wide)


def _swept(clear: Grid, drift: Array, softness: int) -> Grid:
    """Return the light that reaches each cell, where it drifts by (z, x) cells for each layer."""
    arriving, light = np.empty_like(clear), np.ones_like(clear[0])
    for layer in reversed(range(len(clear))):
        arriving[layer] = light
        light = light * clear[layer]
        for axis, cells in enumerate(drift):
            light = light + abs(float(cells)) * (
                np.roll(light, np.sign(cells).astype(int), axis) - light
            )
        for _ in range(softness):
            light = _spread(light, (0, 1))
        light[[0, -1]] = light[:, [0, -1]] = 1
    return arriving


def _spread(values: Grid, axes: tuple[int, ...]) -> Grid:
    for axis in axes:
        rows = values.swapaxes(0, axis)
        total = rows * 2
        total[1:] += rows[:-1]
        total[:-1] += rows[1:]
        total[[0, -1]] += rows[[0, -1]]
        values = (total * 0.25).swapaxes(0, axis)
    return values
