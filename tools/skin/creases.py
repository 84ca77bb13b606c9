"""Turns the strokes in patterns.toml into normal maps."""

import tomllib
from pathlib import Path
from typing import Any

import numpy as np
from scipy import ndimage

from mien.avatar.maps import RELIEFS
from mien.avatar.rotation import unit
from tools.bake.paint import noise
from tools.bake.surface import Array, smoothstep
from tools.skin.lines import DETAIL, beside, encoded, grid

_PATTERNS = tomllib.loads(Path(__file__).with_name("patterns.toml").read_text(encoding="utf-8"))


def relief(name: str) -> Array:
    pattern, places = _PATTERNS[name], grid(RELIEFS[name])
    seed = sum(name.encode())
    # Skin is never ruled straight, nor the same on both sides.
    sway = np.stack([noise(places, 9.0, seed + axis) for axis in (0, 1)], axis=-1)
    jitter = np.stack([noise(places, 2.2, seed + axis) for axis in (2, 3)], axis=-1)
    warped = places + pattern.get("wander", 0.4) * sway + pattern.get("jitter", 0.09) * jitter
    height = np.zeros(places.shape[:2])
    for index, stroke in enumerate(pattern["strokes"]):
        depth = 1 + 0.17 * noise(places, 8.0, seed + 9 + index)
        for side in (1, -1) if stroke.get("both") else (1,):
            height += depth * _stroke(stroke, warped * (side, 1))
    for x, y, wide, high, size, depth in pattern.get("dimples", []):
        patch = np.exp(-((((np.abs(places) - (x, abs(y))) / (wide, high)) ** 2).sum(axis=-1)))
        height += depth * patch * noise(places, size, seed + 5)
    rows, columns = np.indices(height.shape)
    border = np.minimum(np.minimum(rows, rows[::-1]), np.minimum(columns, columns[:, ::-1]))
    height = ndimage.gaussian_filter(height * smoothstep(1, 6 * DETAIL, border), 0.6)
    down, right = np.gradient(height * DETAIL * pattern.get("gain", 1))
    return encoded(unit(np.dstack([-right, down, np.ones_like(height)])))


def _stroke(stroke: dict[str, Any], places: Array) -> Array:
    width, depth = stroke["width"], stroke["depth"]
    share, _, distance = beside(stroke["points"], places, 7 * width)
    taper = np.sin(np.pi * share).clip(0) ** 0.7
    off = distance / width
    fade = smoothstep(7, 3.5, np.abs(off))
    if depth < 0:
        return np.asarray(-depth * taper * np.exp(-((off / (0.6 + 0.4 * taper)) ** 2)))
    # A crease is a sharp groove between soft rolls. In a fold, the roll on its left overhangs.
    groove = -np.exp(0.25 - np.hypot(off, 0.25)) + 0.16 * np.exp(-((off / 3.2) ** 2))
    overhang = stroke.get("fold", 0) * np.tanh(off) * np.exp(-((off / 3.6) ** 2))
    return np.asarray(depth * taper * fade * (groove + overhang))
