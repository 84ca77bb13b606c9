"""The skull that hair grows on and lies over, in a frame of its own."""

import numpy as np
from scipy import ndimage

from mien.avatar.rotation import unit
from tools.bake.paint import noise
from tools.bake.surface import Array, Surface, smoothstep, triangles

_HAIRLINE = np.array(
    [(0, 66), (26, 66), (40, 60), (50, 42), (60, 22), (68, 2), (76, -14), (84, -6), (94, 15),
     (106, 16), (120, -22), (140, -52), (180, -60)]
)  # fmt: skip
"""Degrees round the head from the front, and millimetres above the eyes."""
_RECEDING = np.array([0.7, 0.9, 1.3, 1.7, 1.2, 0.3, 0, 0, 0, 0, 0, 0, 0])
"""How much each of those points gives way as the hair recedes: most at the temples."""

_GRID = (45, 90)


class Scalp:
    """Its points are in metres from the middle of the head, at the height of the eyes."""

    def __init__(self, skin: Surface, eyes: Array, hairline: float, recede: float = 0.0) -> None:
        self.centre = eyes - (0, 0, 0.078)
        self._hairline = _HAIRLINE[:, 1] / 1000 + hairline + recede * _RECEDING
        self._corners = skin.positions[triangles(skin.quads)] - self.centre

        points = self._corners.reshape(-1, 3)
        points = points[(points[:, 1] > -0.13) & (np.linalg.norm(points, axis=1) < 0.16)]
        radii = np.zeros(_GRID)
        cells = np.minimum(np.round(self._cell(points)).astype(int).T, np.array(_GRID) - 1).T
        np.maximum.at(radii, tuple(cells), np.linalg.norm(points, axis=1))
        radii = radii[tuple(ndimage.distance_transform_edt(radii == 0, return_indices=True)[1])]
        self._radii = ndimage.gaussian_filter(radii, 1.3, mode=("nearest", "wrap"))

    @staticmethod
    def _cell(points: Array) -> Array:
        down = np.arccos(np.clip(unit(points)[..., 1], -1, 1)) / np.pi
        around = np.arctan2(points[..., 0], points[..., 2]) / (2 * np.pi) % 1
        return np.stack([down * (_GRID[0] - 1), around * _GRID[1]])

    def radius(self, points: Array) -> Array:
        """Return how far the skin is from the centre, in the direction of each point."""
        wrapped = np.hstack([self._radii, self._radii[:, :1]])
        result: Array = ndimage.map_coordinates(
            wrapped, self._cell(points), order=1, mode="nearest"
        )
        return result

    def inside(self, points: Array) -> Array:
        """Return how far above the hairline the points are."""
        turn = np.degrees(np.arctan2(np.abs(points[..., 0]), points[..., 2]))
        return points[..., 1] - np.interp(turn, _HAIRLINE[:, 0], self._hairline)

    def cover(self, points: Array) -> Array:
        """Return how much of the skin is hidden by hair, which thins to single strands."""
        x, y, z = points.T
        # Seen from the forehead, the strands run straight outwards.
        bearing, away = np.arctan2(x, y - 0.015), np.hypot(np.hypot(x, y - 0.015), z - 0.1)
        bearing += 0.012 * noise(points, 0.008, 9)
        strands = noise(np.column_stack([bearing / 0.0045, away / 0.003]), 1.0, 8)
        depth = self.inside(points) + 0.0012 * noise(points, 0.006, 6)
        thick = smoothstep(-0.011, 0.007, depth)
        cover: Array = np.clip(thick + 0.42 * strands * thick * (1 - thick), 0, 1)
        return cover

    def scatter(self, count: int, random: np.random.Generator, band: float = 1.0) -> Array:
        """Return points spread evenly over the scalp, up to `band` metres from the hairline."""
        middles = self._corners.mean(axis=1)
        depth = self.inside(middles)
        on_skull = np.abs(np.linalg.norm(middles, axis=1) - self.radius(middles)) < 0.008
        corners = self._corners[(depth > 0) & (depth < band) & on_skull]
        edges = corners[:, 1:] - corners[:, :1]
        areas = np.linalg.norm(np.cross(edges[:, 0], edges[:, 1]), axis=1)
        picked = random.choice(len(corners), count * 6, p=areas / areas.sum())
        candidates = np.einsum(
            "pc,pcx->px", random.dirichlet((1, 1, 1), count * 6), corners[picked]
        )
        # Each next point is the candidate furthest from those before it.
        chosen, nearest = [], np.full(len(candidates), np.inf)
        for _ in range(count):
            chosen.append(candidates[nearest.argmax()])
            nearest = np.minimum(nearest, np.linalg.norm(candidates - chosen[-1], axis=1))
        return np.array(chosen)
