"""The small hard things that an actor wears: buttons, earrings and hair bands."""

from dataclasses import replace
from typing import Any

import numpy as np

from mien.avatar.rotation import between, rotate, unit
from tools.bake.paint import colour, sample, srgb
from tools.bake.part import Part
from tools.bake.scalp import Scalp
from tools.bake.sources import Sources
from tools.bake.surface import Array, Surface, joined, sheet

_BUTTON = np.array([(0.001, 0.23), (0.62, 0.23), (0.75, 0.35), (0.95, 0.31), (1, -0.2)])
"""A profile: each point's distance from the axis, and its place along it."""
_HALF_TURN = np.linspace(0.01, np.pi - 0.01, 7)
_BALL = np.column_stack([np.sin(_HALF_TURN), np.cos(_HALF_TURN)])


def buttons_part(top: Surface, look: dict[str, Any]) -> Part:
    """Return a row of buttons down the front of a shirt."""
    x, y, z = top.positions.T
    middle = np.flatnonzero((np.abs(x) < 0.012) & (z > np.median(z)) & (top.normals()[:, 2] > 0.5))
    middle = middle[y[middle] < y.max() - look["first"]]
    buttons = []
    for height in np.arange(y[middle].max(), y[middle].min() + 0.03, -0.075):
        level = middle[np.argsort(np.abs(y[middle] - height))[:8]]
        seat = level[z[level].argmax()]
        centre = np.array([look["aside"], height, z[seat] + 5e-4])
        facing = unit(top.normals()[level].mean(axis=0) * (0, 1, 1))
        centre[2] -= (height - y[seat]) * facing[1] / facing[2]
        button = _turned(0.0052 * _BUTTON, centre, facing)
        weights = np.tile(top.weights[seat], (len(button.positions), 1))
        buttons.append(replace(button, weights=weights))
    return _plain("Buttons", buttons, look["colour"], 0.4)


def earrings_part(sources: Sources, skin: Surface, code: str) -> Part:
    """Return a stud in each ear lobe."""
    on_ear = sample(sources.mask("ears"), skin.uvs)[skin.uv_quads].min(axis=1) > 0.5
    ears = skin.positions[skin.vertices_of(on_ear)]
    level = ears[np.abs(ears[:, 1] - ears[:, 1].min() - 0.008) < 0.002]
    lobe = level[(level @ (1, 0, 0.5)).argmax()] + (0.001, 0, 0.001)
    studs = [_turned(0.0038 * _BALL, lobe * (s, 1, 1), np.array([0, 0, 1.0])) for s in (1, -1)]
    return _plain("Earrings", studs, code, 0.3)


def bands_part(scalp: Scalp, look: dict[str, Any]) -> Part:
    """Return the two bands that tie the hair."""
    turn = np.linspace(0, 2 * np.pi, 9)
    ring = np.column_stack([0.021 + 0.0055 * np.sin(turn), 0.0055 * np.cos(turn)])
    ties = unit(np.array(look["tie"])) * np.array([(1, 1, 1), (-1, 1, 1)])
    centres = scalp.centre + ties * (scalp.radius(ties) + 0.008)[:, None]
    bands = [_turned(ring, centre, tie) for centre, tie in zip(centres, ties, strict=True)]
    return _plain("Bands", bands, look["bands"], 0.7)


def _turned(profile: Array, centre: Array, axis: Array) -> Surface:
    """Return the shape that a lathe makes of the profile."""
    around = np.linspace(0, 2 * np.pi, 13)
    reach, rise = profile.T[..., None]
    points = np.stack([reach * np.cos(around), reach * np.sin(around), rise + 0 * around], axis=-1)
    placed = centre + rotate(between((0, 0, 1), axis), points)
    return sheet(placed, np.full((*points.shape[:2], 2), 0.5), "Head")


def _plain(name: str, pieces: list[Surface], code: str, roughness: float) -> Part:
    return Part(name, joined(*pieces), "cloth", roughness, np.tile(srgb(colour(code)), (4, 4, 1)))
