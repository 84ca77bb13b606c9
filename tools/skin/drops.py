"""Draws the tracks of tears with their dynamics texture, and the keyframes of sweat."""

import numpy as np

from mien.avatar.maps import SWEAT, SWEAT_KEYS, TEARS
from tools.bake.paint import noise
from tools.bake.surface import Array, smoothstep
from tools.skin.lines import beside, encoded, grid

_RUN, _REACH = 100.0, 6.0
"""As in decal.frag."""

# The progress at which each track starts, and its way down from the lower lid.
_TRACKS = (
    (0.02, [(35, -5), (36, -16), (39, -32), (41, -52), (39, -72), (36, -88), (31, -103)]),
    (0.10, [(-37, -5), (-39, -17), (-43, -33), (-44, -52), (-42, -70), (-38, -86), (-34, -99)]),
    (0.52, [(-22, -5), (-23, -14), (-26, -26), (-29, -40), (-31, -58)]),
    (0.66, [(45, -3), (49, -12), (53, -25), (55, -44)]),
)


def tears() -> tuple[Array, Array]:
    """Return the normal map with its alpha, and the time at which each texel is reached."""
    places = grid(TEARS)
    places[..., 0] += 0.55 * noise(places, 7.0, 1)
    nearest = np.full(places.shape[:2], 2 * _REACH)
    across, time = np.zeros_like(places), np.ones_like(nearest)
    for start, points in _TRACKS:
        share, offset, distance = beside(points, places, 2 * _REACH)
        closer = np.abs(distance) < nearest
        nearest[closer] = np.abs(distance)[closer]
        across[closer] = offset[closer]
        time[closer] = start + share[closer] * (points[0][1] - points[-1][1]) / _RUN
    across *= (1 + 0.16 * noise(places, (30.0, 5.0), 2))[..., None]
    return np.dstack([_domed(across / _REACH), 1 - nearest / _REACH]), time


def sweat() -> Array:
    places, random = grid(SWEAT), np.random.default_rng(7)
    spread = np.stack([np.abs(places[..., 0]), places[..., 1]], axis=-1)

    def patch(x: float, y: float, wide: float, high: float) -> Array:
        return np.exp(-((((spread - (x, y)) / (wide, high)) ** 2).sum(axis=-1) ** 2))

    zone = np.maximum.reduce(
        [
            patch(0, 45, 72, 22),
            0.8 * patch(76, 12, 12, 30),
            0.8 * patch(0, -53, 17, 3.5),
            0.5 * patch(0, -14, 9, 26),
            0.36 * patch(42, -26, 22, 11),
        ]
    )
    beads: list[tuple[Array, float]] = []
    for _ in range(5200):
        row, column = (random.integers(size) for size in zone.shape)
        radius = (0.75 + 1.7 * random.random() ** 2.6) * (0.35 + 0.65 * zone[row, column])
        place = places[row, column]
        if random.random() < zone[row, column] ** 2 and all(
            np.hypot(*(place - other)) > 1.7 * (radius + size) + 0.5 for other, size in beads
        ):
            beads.append((place, radius))

    keys = []
    for progress, grown in zip(SWEAT_KEYS, (0.0, 0.62, 0.95, 1.1), strict=True):
        field, normal = np.zeros(zone.shape), np.zeros_like(places)
        for place, radius in beads if grown else []:
            runs = 13 * (radius - 1.55) * progress**4 if radius > 1.7 and place[1] > 34 else 0
            near = np.abs(places[0, :, 0] - place[0]) < 6
            up = places[:, near, 1] - place[1] + runs
            # A bead that has run hangs at the foot of its own thin trail.
            thin = 1 - 0.55 * smoothstep(0, 2.5 * radius, up) * (runs > 0)
            offset = np.dstack(
                [(places[:, near, 0] - place[0]) / thin, (up - up.clip(0, runs)) / 1.2]
            ) / (radius * grown)
            own = 1 - np.linalg.norm(offset, axis=-1) / 2
            over = own > field[:, near]
            field[:, near] = np.maximum(field[:, near], own)
            normal[:, near] = np.where(over[..., None], offset, normal[:, near])
        alpha = np.maximum(field, 0.2 * zone**0.6 * min(progress / 0.6, 1) ** 0.7)
        keys.append(np.dstack([_domed(normal * smoothstep(0, 0.3, field)[..., None]), alpha]))
    return np.vstack(keys)


def _domed(offset: Array) -> Array:
    """Return the normals of a dome of radius 1, as colours."""
    length = np.linalg.norm(offset, axis=-1, keepdims=True)
    return encoded(np.dstack([offset / np.maximum(length, 1), np.sqrt((1 - length**2).clip(0))]))
