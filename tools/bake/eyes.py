"""Eyeballs with a painted iris, and the veil of shadow that the lids cast on them."""

from typing import Any

import numpy as np

from mien.avatar.rig import SIDES
from tools.bake.openings import Opening
from tools.bake.paint import colour, mix, noise, srgb
from tools.bake.part import Part
from tools.bake.surface import Array, Surface, joined, sheet, smoothstep

IRIS = 0.41
"""The iris's radius as a share of the eyeball's. The eye shader relies on it."""
_PUPIL = 0.15
_CORNEA = 0.0006


def eye_parts(
    head: Surface, lids: list[Opening], joints: dict[str, Array], look: dict[str, Any]
) -> list[Part]:
    balls, veils = [], []
    for side, rim in zip(SIDES, lids, strict=True):
        centre = joints[f"{side}Eye"]
        radius = float(np.median(np.linalg.norm(head.positions[rim.loop] - centre, axis=1))) - 7e-4
        balls.append(_ball(centre, radius, f"{side}Eye"))
        veils.append(_veil(head, rim, centre, radius))
    return [
        Part("Eyes", joined(*balls), "eye", 0.1, _iris(look)),
        Part("EyeShadows", joined(*veils), "veil", 1.0, _veil_picture()),
    ]


def _ball(centre: Array, radius: float, bone: str) -> Surface:
    polar = np.concatenate([np.linspace(1e-4, 0.5, 9), np.linspace(0.6, 2.0, 9)])[:, None]
    around = np.linspace(0, 2 * np.pi, 33)[None, :]
    x, y = np.sin(polar) * np.cos(around), np.sin(polar) * np.sin(around)
    bulge = _CORNEA * smoothstep(0.55, 0.0, polar)
    points = np.stack([x, y, np.cos(polar) + 0 * x], axis=-1) * (radius + bulge)[..., None]
    return sheet(points + centre, np.stack([x, -y], axis=-1) / 2 + 0.5, bone)


def _veil(head: Surface, rim: Opening, centre: Array, radius: float) -> Surface:
    x = np.linspace(*head.positions[rim.upper[[0, -1]], 0], 21)
    down = np.linspace(0, 1, 7)

    def spanning(positions: Array) -> Array:
        top = rim.along(rim.upper, positions, x) + np.array([0, 4e-4, 0])
        bottom = rim.along(rim.lower, positions, x) - np.array([0, 4e-4, 0])
        points: Array = top + (bottom - top) * down[:, None, None] - centre
        off_axis = np.hypot(points[..., 0], points[..., 1])
        lifted = radius + 3e-4 + _CORNEA * smoothstep(0.85 * radius, 0.3 * radius, off_axis)
        points[..., 2] = np.sqrt(np.maximum(lifted**2 - off_axis**2, 0))
        return points + centre

    rest = spanning(head.positions)
    shapes = [spanning(head.positions + morph) for morph in head.morphs.swapaxes(0, 1)]
    morphs = np.stack([(shape - rest).reshape(-1, 3) for shape in shapes], axis=1)
    uvs = np.stack(np.meshgrid(np.linspace(0.01, 0.99, len(x)), down * 0.98 + 0.01), axis=-1)
    return sheet(rest, uvs, "Head", morphs)


def _veil_picture() -> Array:
    across, down = np.meshgrid(*[np.linspace(0, 1, 64)] * 2)
    clear = (
        (1 - 0.86 * smoothstep(0.55, 0.05, down))
        * (1 - 0.35 * smoothstep(0.8, 1.0, down))
        * (1 - 0.68 * smoothstep(0.14, 0.5, np.abs(across - 0.5)))
    )
    tint = mix(np.tile((0.12, 0.06, 0.05), (64, 64, 1)), (0.36, 0.17, 0.14), down)
    return np.dstack([tint, 1 - clear])


def _iris(look: dict[str, Any]) -> Array:
    place = np.stack(np.meshgrid(*[np.linspace(-1, 1, 512)] * 2), axis=-1)
    r = np.linalg.norm(place, axis=-1)
    spoke = place / r[..., None]
    polar = np.dstack([spoke, r])
    fibres = noise(polar, (0.035, 0.035, 0.2), 1) + 0.7 * noise(polar, (0.11, 0.11, 0.07), 2)
    inner = smoothstep(0.29, 0.17, r + 0.012 * noise(spoke, 0.2, 3))
    iris = mix(colour(look["iris"]) + 0 * r[..., None], colour(look["iris_centre"]), inner)
    iris *= (np.exp(0.26 * fibres) * (1 - 0.8 * smoothstep(IRIS - 0.085, IRIS, r)))[..., None]
    iris = mix(iris, (0.002, 0.002, 0.002), smoothstep(_PUPIL + 0.014, _PUPIL - 0.008, r))

    white = mix(colour("#dcd2c8") + 0 * iris, colour("#d4a59a"), 0.8 * smoothstep(0.5, 1.0, r))
    veins = smoothstep(0.13, 0, np.abs(noise(polar, (0.12, 0.12, 0.3), 4)))
    white = mix(white, colour("#b8554c"), 0.3 * veins * smoothstep(0.48, 0.9, r))
    return srgb(mix(iris, white, smoothstep(IRIS - 0.012, IRIS + 0.035, r) ** 1.5))
