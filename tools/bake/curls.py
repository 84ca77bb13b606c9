"""Tightly curled hair: tufts of coils, heaped over the skull."""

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


def curls_part(scalp: Scalp, look: dict[str, Any]) -> Part:
    random, count = np.random.default_rng(0), look["locks"]
    # Dense tufts fill the depth, looser ones stand out of it, and small ones make the hairline.
    groups = [
        (scalp.scatter(count // 2, random), 1.15, (0, 2), (0.3, 0.75), 0.3),
        (scalp.scatter(count, random), 0.9, (2, 6), (0.75, 1.05), 0.9),
        (scalp.scatter(count // 3, random, band=0.007), 0.9, (4, 8), (0.2, 0.8), 0.2),
    ]
    roots = np.concatenate([points for points, *_ in groups])
    size = np.concatenate([np.full(len(g[0]), g[1] * look["width"]) for g in groups])
    kind = np.concatenate([random.integers(*g[2], len(g[0])) for g in groups])
    layer = np.concatenate([random.uniform(*g[3], len(g[0])) for g in groups])
    tilt = np.concatenate([np.full(len(g[0]), g[4]) for g in groups])

    within = scalp.inside(roots)
    on_top = smoothstep(0.01, 0.085, roots[:, 1])
    depth = look["volume"] * (look["side_volume"] + (1 - look["side_volume"]) * on_top)
    depth *= smoothstep(-0.004, look["rise"], within) * np.exp(0.1 * noise(roots, 0.013, 1))
    size *= 0.5 + 0.5 * smoothstep(0, 0.014, within)
    kind = np.maximum(kind, 3 * (within < 0.004))
    out = unit(roots)
    centres = scalp.centre + roots + out * (0.001 + depth * layer)[:, None]

    # Tufts that lie flat would vanish at the outline, so the outer ones lean every way.
    lean = (tilt * smoothstep(0, 0.008, depth))[:, None] * unit(random.normal(size=roots.shape))
    facing = unit(out + lean)
    across = unit(np.cross(facing, random.normal(size=roots.shape)))
    axes = np.stack([across, np.cross(across, facing)], axis=1) * size[:, None, None]
    square = np.stack(np.meshgrid((0.0, 1.0), (0.0, 1.0)), axis=-1)
    order = np.argsort(layer, kind="stable")
    tufts = [
        sheet(
            centres[tuft] + (square - 0.5) @ axes[tuft],
            (square + np.array([kind[tuft], 0])) / (len(_COILS), 1),
            "Head",
        )
        for tuft in order
    ]
    light = (0.35 + 0.55 * smoothstep(0.4, 1.05, layer)) * np.exp(0.15 * noise(roots, 0.008, 2))
    return Part(
        "Hair",
        joined(*tufts),
        "hair",
        look["roughness"],
        np.round(np.hstack([_tuft(look, coils, random) for coils in _COILS]) * 85) / 85,
        normals=np.repeat(unit(out + 0.4 * facing)[order], 4, axis=0),
        occlusion=np.repeat(light[order], 4),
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
        cover = np.exp(-(((ring - radius) / look["strand"]) ** 2)) * smoothstep(-1, -0.4, arc)
        paint = mix(paint, mix(base, sunlit, smoothstep(0, 1, arc) * random.random()), cover)
        alpha += (1 - alpha) * cover
    # Finer hair fills the gaps between the coils.
    alpha += (1 - alpha) * ndimage.gaussian_filter(alpha, 4) ** 1.5
    return np.dstack([srgb(paint), alpha * smoothstep(1, 0.9, np.hypot(x, y))])
