"""Two puffs of tightly curled hair: tufts of coils, heaped into balls."""

from typing import Any

import numpy as np
from scipy import ndimage

from mien.avatar.rotation import unit
from tools.bake.paint import colour, mix, noise, srgb
from tools.bake.part import Part
from tools.bake.scalp import Scalp
from tools.bake.surface import Array, joined, sheet, smoothstep

_COILS = (110, 80, 60, 45, 30, 20, 12, 7)
"""The picture holds a tuft with each of these numbers of coils, side by side."""
_SIZE = 96
_TUFTS = 520


def puffs_part(scalp: Scalp, look: dict[str, Any]) -> Part:
    random = np.random.default_rng(0)
    # Dense tufts fill the depth, and looser ones stand out of it.
    layer = np.linspace(0, 1, 2 * _TUFTS)
    kind = np.minimum(layer**1.5 * 5 + random.uniform(0, 2, len(layer)), 7).astype(int)
    size = look["puffs"] * (0.8 - 0.35 * layer)
    ties = unit(np.array(look["tie"])) * np.tile([(1, 1, 1), (-1, 1, 1)], (_TUFTS, 1))
    # Each next tuft of a puff lies far from those just before it.
    number = np.arange(len(layer)) // 2
    up, around = 2 * (number * 0.7548777 % 1) - 1, 2 * np.pi * number * 0.5698403
    ring = np.sqrt(1 - up**2)
    out = np.column_stack([ring * np.cos(around), up, ring * np.sin(around)])
    reach = look["puffs"] * (0.68 + 0.3 * layer) * np.exp(0.05 * noise(out + ties, 0.4, 1))
    middles = ties * (scalp.radius(ties) + 0.009 + 0.8 * look["puffs"])[:, None]
    centres = scalp.centre + middles + out * reach[:, None]

    # Tufts that lie flat would vanish at the outline, so the outer ones lean every way.
    facing = unit(out + layer[:, None] * unit(random.normal(size=out.shape)))
    across = unit(np.cross(facing, random.normal(size=out.shape)))
    axes = np.stack([across, np.cross(across, facing)], axis=1) * size[:, None, None]
    square = np.stack(np.meshgrid((0.0, 1.0), (0.0, 1.0)), axis=-1)
    tufts = [
        sheet(
            centres[tuft] + (square - 0.5) @ axes[tuft],
            (square + np.array([kind[tuft], 0])) / (len(_COILS), 1),
            "Head",
        )
        for tuft in range(len(layer))
    ]
    light = (0.3 + 0.55 * layer) * np.exp(0.15 * noise(centres, 0.008, 2))
    return Part(
        "Puffs",
        joined(*tufts),
        "hair",
        0.9,
        np.round(np.hstack([_tuft(look, coils, random) for coils in _COILS]) * 85) / 85,
        normals=np.repeat(unit(out + 0.3 * facing), 4, axis=0),
        occlusion=np.repeat(light, 4),
    )


def _tuft(look: dict[str, Any], coils: int, random: np.random.Generator) -> Array:
    x, y = np.meshgrid(*[np.linspace(-1, 1, _SIZE)] * 2)
    base, sunlit = colour(look["colour"]), colour(look["highlights"])
    paint, alpha = base + np.zeros((*x.shape, 3)), np.zeros_like(x)
    for _ in range(coils):
        radius, start = random.uniform(0.1, 0.22), random.uniform(0, 2 * np.pi)
        middle = np.sqrt(random.random()) * 0.7 * np.exp(2j * np.pi * random.random())
        offset = (x + 1j * y - middle) * np.exp(1j * start)
        ring = np.hypot(offset.real, offset.imag * random.uniform(1, 1.6))
        arc = np.cos(np.angle(offset))
        cover = np.exp(-(((ring - radius) / 0.03) ** 2)) * smoothstep(-1, -0.4, arc)
        paint = mix(paint, mix(base, sunlit, smoothstep(0, 1, arc) * random.random()), cover)
        alpha += (1 - alpha) * cover
    # Finer hair fills the gaps between the coils.
    alpha += (1 - alpha) * ndimage.gaussian_filter(alpha, 4) ** 1.5
    return np.dstack([srgb(paint), alpha * smoothstep(1, 0.9, np.hypot(x, y))])
