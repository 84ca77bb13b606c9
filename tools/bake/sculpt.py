"""Corrections to the source's morphs, where they crease the face or are too weak to read."""

from dataclasses import replace

import numpy as np

from mien.avatar.rig import MORPHS, SIDES
from tools.bake.openings import Opening
from tools.bake.surface import Array, Surface, smoothstep


def sculpted(head: Surface, mouth: Opening, lids: list[Opening]) -> Surface:
    morphs = head.morphs.copy()
    named = {name: morphs[:, index] for index, name in enumerate(MORPHS)}
    corners = head.positions[mouth.upper[[-1, 0]]]
    off_lips = smoothstep(0.002, 0.014, mouth.distance)[:, None] * ~mouth.inside[:, None]
    for side, sign, corner, lid in zip(SIDES, (1, -1), corners, lids, strict=True):
        off_lids = smoothstep(0.003, 0.014, lid.distance)[:, None] * ~lid.inside[:, None]
        apple = 0.55 * corner + 0.45 * head.positions[lid.loop].mean(axis=0) + (sign * 0.013, 0, 0)
        cheek = _swell(head, apple, (0.021, 0.019, 0.035)) * off_lips * off_lids

        smile = named[f"mouthSmile{side}"]
        # The source hoists the whole mouth, baring the gums; a smile pulls more outwards.
        lift = mouth.along(mouth.upper, smile, np.zeros(1))[0, 1]
        smile[:, 1] = 0.85 * (smile[:, 1] - 0.75 * lift * smoothstep(0.035, 0.004, mouth.distance))
        smile[:, 0] *= 1.15
        smile += off_lips * (head.blurred(smile, 70) - smile)
        smile += cheek * (sign * 0.0012, 0.0022, 0.0036)
        named[f"cheekSquint{side}"] += cheek * (0, 0.0012, 0.0008)
        # The upper lid follows the eye down further than the source has it.
        named[f"eyeLookDown{side}"] += 0.25 * named[f"eyeBlink{side}"]
    return replace(head, morphs=morphs)


def _swell(head: Surface, centre: Array, size: tuple[float, float, float]) -> Array:
    result: Array = np.exp(-(((head.positions - centre) / size) ** 2).sum(axis=1, keepdims=True))
    return result
