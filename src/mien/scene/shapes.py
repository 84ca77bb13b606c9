"""The solids that furniture is made of, as coloured triangles that wind anticlockwise."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mien.scene.things import Array

Colour = str | Array
"""As "#rrggbb", or sRGB from 0 to 1."""


def rgb(colour: Colour) -> Array:
    return np.array(list(bytes.fromhex(colour[1:]))) / 255 if isinstance(colour, str) else colour


def mixed(one: Colour, other: Colour, share: float) -> Array:
    return rgb(one) * (1 - share) + rgb(other) * share


@dataclass(frozen=True)
class Shape:
    points: Array
    normals: Array
    colours: Array
    """sRGB, and how much the surface glows."""
    triangles: NDArray[np.intp]

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        return replace(self, points=self.points + np.array([x, y, z]))

    def mapped(self, matrix: Array) -> "Shape":
        """Return it turned or stretched about the origin."""
        normals = self.normals @ np.linalg.inv(matrix)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        return replace(self, points=self.points @ matrix.T, normals=normals)

    def spun(self, axis: str, degrees: float) -> "Shape":
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        about_x = np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]])
        return self.mapped(np.roll(about_x, "xyz".index(axis), axis=(0, 1)))

    def glowing(self, amount: float) -> "Shape":
        colours = self.colours.copy()
        colours[:, 3] = amount
        return replace(self, colours=colours)


def joined(shapes: Iterable[Shape]) -> Shape:
    parts = list(shapes)
    firsts = np.cumsum([0, *(len(part.points) for part in parts[:-1])])
    return Shape(
        np.concatenate([part.points for part in parts]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.colours for part in parts]),
        np.concatenate([part.triangles + at for part, at in zip(parts, firsts, strict=True)]),
    )


def sheet(points: Array, normals: ArrayLike, colour: Colour) -> Shape:
    """Return a grid of (rows, columns, 3) points as triangles that face the way of the normals."""
    index = np.arange(points[..., 0].size).reshape(points.shape[:2])
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    triangles = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    flat = points.reshape(-1, 3)
    outward = np.broadcast_to(np.asarray(normals, np.float64), points.shape).reshape(-1, 3)
    p, q, r = flat[triangles.T]
    facing = (np.cross(q - p, r - p) * outward[triangles].sum(axis=1)).sum(axis=1)
    triangles = np.where(facing[:, None] < 0, triangles[:, ::-1], triangles)
    colours = np.tile([*rgb(colour), 0.0], (len(flat), 1))
    return Shape(flat, outward, colours, triangles[np.abs(facing) > 1e-12])


def block(size: ArrayLike, base: ArrayLike, colour: Colour, bevel: float = 0.006) -> Shape:
    """Return a box with rounded edges. `base` is the middle of its underside."""
    half = np.asarray(size, np.float64) / 2
    bevel = min(bevel, float(half.min()))
    steps = 4 if bevel > 0.015 else 2
    # A ball, cut into eighths that are drawn apart to the corners.
    quarter = np.linspace(0, np.pi / 2, steps)
    around = np.concatenate([*(quarter + k * np.pi / 2 for k in range(4)), [0]])
    up = np.concatenate([[-np.pi / 2], quarter - np.pi / 2, quarter, [np.pi / 2]])[:, None]
    normals = np.stack(
        np.broadcast_arrays(np.cos(up) * np.cos(around), np.sin(up), np.cos(up) * np.sin(around)),
        axis=-1,
    )
    corner = np.zeros(normals.shape)
    corner[1:-1, :, ::2] = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1), (1, 1)], steps, axis=0)[
        : len(around)
    ]
    corner[..., 1] = np.repeat([-1, 1], steps + 1)[:, None]
    middle = np.asarray(base, np.float64) + half * (0, 1, 0)
    return sheet(middle + corner * (half - bevel) + normals * bevel, normals, colour)


def lathe(profile: Sequence[tuple[float, float]], colour: Colour, sides: int = 20) -> Shape:
    """Turn (radius, height) pairs, from the bottom up, about +Y. A pair given twice is an edge."""
    outline = np.array(profile, np.float64)
    slope = np.gradient(outline, axis=0)
    slope /= np.maximum(np.linalg.norm(slope, axis=1, keepdims=True), 1e-12)
    around = np.linspace(0, 2 * np.pi, sides + 1)
    outward, up = np.stack([np.cos(around), 0 * around, np.sin(around)], axis=1), np.eye(3)[1]
    points = outline[:, :1, None] * outward + outline[:, 1:, None] * up
    return sheet(points, slope[:, 1:, None] * outward - slope[:, :1, None] * up, colour)


def drum(bottom: float, top: float, height: float, colour: Colour, sides: int = 20) -> Shape:
    """Return a closed cylinder or cone with these radii, standing on the origin."""
    low, high = (bottom, 0.0), (top, height)
    return lathe([(0, 0), low, low, high, high, (0, height)], colour, sides)


def disc(radius: float, depth: float, colour: Colour) -> Shape:
    """Return a coin that faces +Z, with its back on the origin."""
    return drum(radius, radius, depth, colour, 36).spun("x", 90)


def rod(start: ArrayLike, end: ArrayLike, radii: tuple[float, float], colour: Colour) -> Shape:
    x, y, z = np.subtract(end, start)
    upright = drum(*radii, float(np.sqrt(x * x + y * y + z * z)), colour, 8)
    leaning = upright.spun("x", np.degrees(np.arctan2(np.hypot(x, z), y)))
    return leaning.spun("y", np.degrees(np.arctan2(x, z))).moved(*np.asarray(start, np.float64))


def leaf(length: float, width: float, colour: Colour) -> Shape:
    """Return a drooping leaf with two faces, which grows from the origin along +Z."""
    along, across = np.linspace(0, 1, 7)[:, None], np.array([-1.0, 0.0, 1.0])
    x = across * width / 2 * np.sin(np.pi * along**0.8)
    y = 0.3 * np.abs(x) - 0.35 * length * along**2
    points = np.stack(np.broadcast_arrays(x, y, length * along), axis=-1)
    normals = np.stack(np.broadcast_arrays(-0.3 * across, 1.0, 0.7 * along), axis=-1)
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
    under = mixed(colour, "#9fb870", 0.2)
    return joined([sheet(points, normals, colour), sheet(points, -normals, under)])
