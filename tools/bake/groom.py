"""Grows a haircut: each lock is combed from its root over the skull, falls, and is cut."""

from typing import Any

import numpy as np
from scipy import ndimage

from mien.avatar.rotation import unit
from tools.bake.paint import noise
from tools.bake.scalp import Scalp
from tools.bake.surface import Array, smoothstep

_STEP = 0.002

_FACE = np.array([(-140, 66), (-60, 69), (-10, 65), (15, 57), (38, 42), (54, 22), (66, 3), (70, 0)])
"""Millimetres above the eyes, and the degrees either side of the front that hair keeps out of."""


def grow(scalp: Scalp, roots: Array, layer: Array, cut: dict[str, Any], points: int) -> Array:
    """Return (lock, `points`, 3) paths. `layer` runs from 0, on the skull, to 1, outermost."""
    random = np.random.default_rng(1)
    on_top = smoothstep(0.025, 0.085, roots[:, 1])
    length = cut["side_length"] + (cut["top_length"] - cut["side_length"]) * on_top
    length *= random.uniform(0.8, 1.1, len(roots))
    length *= 1 - cut.get("taper", 0) * smoothstep(0.03, 0, scalp.inside(roots)) * (1 - on_top)
    side = np.where(roots[:, 0] > cut["parting"] * smoothstep(-0.09, 0, roots[:, 2]), 1.0, -1.0)
    # The parting ends at the crown, behind which the hair falls straight back.
    parted = smoothstep(-0.085, -0.01, roots[:, 2]) * smoothstep(0.0, 0.06, roots[:, 1])
    stray = random.normal(size=roots.shape) * cut["tousle"]
    stray += np.stack([noise(roots, 0.016, seed) for seed in range(3)], axis=-1) * cut["tousle"]
    height = (
        cut["volume"]
        * (0.12 + 0.88 * layer)
        * (cut["side_volume"] + (1 - cut["side_volume"]) * on_top)
    )
    keep_back = random.uniform(0, 9, len(roots)) + 7 * smoothstep(0.08, 0.02, roots[:, 2])
    lowest = cut.get("hem", -1.0) + random.normal(0, 0.006, len(roots)) + 0.012 * layer

    place, path = roots.copy(), [roots]
    heading = np.zeros_like(roots)
    for step in range(1, int(length.max() / _STEP) + 2):
        grown, out = step * _STEP, unit(place)
        falling = smoothstep(0.1, 0.0, place[:, 1])
        comb = stray * (1 - 0.8 * falling * ("hem" in cut))[:, None]
        comb[:, 0] += side * parted * cut["sweep"] * (1 - falling)
        comb[:, 1] -= 0.08 + 1.6 * falling
        comb[:, 2] -= cut["back"] * (1 - 0.75 * falling) * smoothstep(-0.03, 0.02, place[:, 1])
        comb[:, 2] -= (1 - parted) * (1 - falling) * (roots[:, 2] < 0)
        # Hair at the hairline is combed away from the face.
        if "hem" not in cut:
            comb[:, 1] += cut["quiff"] * smoothstep(0.012, 0, scalp.inside(place)) * on_top
        lying = place[:, 1] > (0.0 if "hem" in cut else -1.0)
        comb -= out * ((comb * out).sum(axis=1) * lying)[:, None]
        # The ends turn under.
        comb -= (
            unit(place * (1, 0, 1))
            * (cut.get("curl", 0) * smoothstep(lowest + 0.085, lowest, place[:, 1]))[:, None]
        )
        heading = unit(0.6 * heading + 0.4 * unit(comb))
        place = place + _STEP * heading
        if "hem" in cut:
            place = _off_the_face(place, side, keep_back * min(grown / 0.05, 1), cut["parting"])
        floor = scalp.radius(place) + 3e-4 + height * (1 - np.exp(-grown / cut["rise"]))
        distance = np.linalg.norm(place, axis=1)
        place = unit(place) * np.where(lying, floor, np.maximum(distance, floor))[:, None]
        path.append(place)

    paths = ndimage.gaussian_filter1d(np.stack(path, axis=1), 1.5, axis=1, mode="nearest")
    steps = np.minimum(length / _STEP, (paths[..., 1] > lowest[:, None]).sum(axis=1) - 1)
    if "fringe" in cut:
        allowed = cut["fringe"] * random.uniform(0.1, 1, (len(roots), 1))
        steps = np.minimum(steps, (scalp.inside(paths) > -allowed).cumprod(axis=1).sum(axis=1))
    # Points crowd towards the root, where the lock bends most.
    at = np.maximum(steps, 1)[:, None] * np.linspace(0, 1, points) ** 1.35
    before = np.minimum(at.astype(int), paths.shape[1] - 2)
    lock = np.arange(len(roots))[:, None]
    share = (at - before)[..., None]
    locks: Array = paths[lock, before] * (1 - share) + paths[lock, before + 1] * share
    sway = np.stack([noise(locks, (0.014, 0.07, 0.014), seed) for seed in (4, 5, 6)], axis=-1)
    # Neighbouring locks swing from side to side, and rise and fall, together.
    phase = (at * _STEP / 0.09 * 2 * np.pi + 0.8 * noise(roots, 0.03, 8)[:, None])[..., None]
    across = unit(np.cross(locks, np.gradient(locks, axis=1)))
    swing = across * np.sin(phase) + unit(locks) * 0.5 * (1 + np.cos(phase))
    locks += cut["swing"] * swing * smoothstep(0, 0.03, at * _STEP)[..., None]
    return locks + sway * cut["wave"] * smoothstep(0, 0.6, np.linspace(0, 1, points))[:, None]


def _off_the_face(points: Array, side: Array, margin: Array, parting: float) -> Array:
    """Swing the points round the head, each to its own side, until they are clear of the face."""
    x, y, z = points.T
    least = np.interp(y * 1000, *_FACE.T)
    apex = np.arctan2(parting, 0.08) * smoothstep(0.0, 0.06, y)
    turn = np.arctan2(x, z) - apex
    side = np.where(z > 0, side, np.sign(turn))
    turn *= side
    turn += 0.3 * np.maximum(np.radians(least + margin * (least > 0)) - turn, 0)
    turn = turn * side + apex
    reach = np.hypot(x, z)
    return np.column_stack([reach * np.sin(turn), y, reach * np.cos(turn)])


def gather(scalp: Scalp, roots: Array, layer: Array, cut: dict[str, Any], points: int) -> Array:
    """Return (lock, `points`, 3) paths that run over the skull to the tie on their own side."""
    random = np.random.default_rng(1)
    run = np.linspace(0, 1, 48) ** 1.4
    side = np.where(roots[:, 0] > cut["parting"], 1.0, -1.0)
    tie = unit(np.array(cut["tie"])) * np.column_stack([side, abs(side), abs(side)])
    # From the parting the hair first falls sideways, in a swag.
    parted = smoothstep(-0.05, 0.05, roots[:, 2]) * smoothstep(0.0, 0.05, roots[:, 1])
    pull = side[:, None] * (1, 0, 0) + (0, -0.3, 0.1)
    bend = unit(unit(roots) + tie) * 0.6 + pull * (cut["sweep"] * parted)[:, None]
    bend += random.normal(size=roots.shape) * cut["tousle"]
    t = run[:, None]
    start, end = unit(roots)[:, None], tie[:, None]
    out = unit(start * (1 - t) ** 2 + 2 * t * (1 - t) * bend[:, None] + end * t**2)
    grown = np.linalg.norm(np.diff(out, axis=1, prepend=out[:, :1]), axis=-1).cumsum(axis=1) * 0.09
    on_top = smoothstep(0.0, 0.08, 0.09 * out[..., 1])
    height = cut["volume"] * (0.15 + 0.85 * layer[:, None]) * (1 - np.exp(-grown / cut["rise"]))
    height *= (cut["side_volume"] + (1 - cut["side_volume"]) * on_top) * (1 - 0.6 * run**3)
    paths: Array = out * (scalp.radius(out) + 5e-4 + height)[..., None]
    return paths[:, np.linspace(0, len(run) - 1, points).round().astype(int)]
