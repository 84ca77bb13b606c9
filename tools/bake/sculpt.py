"""Corrections to the source's morphs, where they crease the face or are too weak to read.

Places and offsets are in the millimetres of face space, written for the left side.
"""

from dataclasses import replace

import numpy as np

from mien.avatar.face_space import FaceSpace
from mien.avatar.rig import MORPHS, SIDES
from mien.avatar.rotation import unit
from tools.bake.openings import Opening
from tools.bake.surface import Array, Surface, smoothstep


def face_space(head: Surface, mouth: Opening, lids: list[Opening]) -> FaceSpace:
    eye = head.positions[lids[0].loop].mean(axis=0) - (0, 0, 0.012)
    return FaceSpace(eye, head.positions[mouth.upper[-1]])


class _Clay:
    """One side of the face, and the brushes that move it."""

    def __init__(self, head: Surface, mouth: Opening, lids: list[Opening], side: int) -> None:
        space = face_space(head, mouth, lids)
        self.head, self.scale, self.sign = head, space.scale, (1, -1)[side]
        self.x, self.y = space.place(head.positions).T * [[self.sign], [1]]
        self.from_lips = mouth.distance / space.scale
        self.from_lids = np.minimum(lids[0].distance, lids[1].distance) / space.scale
        self.off_lips = smoothstep(2, 14, self.from_lips) * ~mouth.inside
        self.off_lids = smoothstep(1, 10, self.from_lids) * ~(lids[0].inside | lids[1].inside)
        self.own = smoothstep(-7, 7, self.x) * smoothstep(125, 95, np.abs(self.x))
        """The two sides' shares, which sum to 1 across the middle."""
        jaw = np.linalg.norm(head.morphs[:, MORPHS.index("jawOpen")], axis=1)
        self.on_jaw = smoothstep(0.25, 0.6, jaw / jaw.max())
        self._normals = unit(head.blurred(head.normals(), 120))

    def spot(self, x: float, y: float, wide: float, high: float) -> Array:
        return np.exp(-(((np.abs(self.x) - x) / wide) ** 2) - ((self.y - y) / high) ** 2)

    def across(self, *pairs: tuple[float, float]) -> Array:
        """Return a smooth curve through (x, value) pairs."""
        shifted = [np.interp(np.abs(self.x) + d, *np.transpose(pairs)) for d in range(-4, 5, 2)]
        return np.mean(shifted, axis=0)

    def move(self, share: Array, out: Array | float, up: Array | float, lift: float = 0) -> Array:
        """Return offsets that slide the skin over the skull, and `lift` it off."""
        x, y = self.sign * out * share, up * share
        nx, ny, nz = self._normals.T
        z = np.clip(-(nx * x + ny * y) / np.maximum(nz, 0.5), -0.7 * np.hypot(x, y), None)
        z = np.minimum(z, 0.35 * np.hypot(x, y))
        offsets = np.column_stack([x, y, z]) + self._normals * (lift * share)[:, None]
        return offsets * (self.scale * self.own)[:, None]


def sculpted(head: Surface, mouth: Opening, lids: list[Opening]) -> Surface:
    morphs = head.morphs.copy()
    named = {name: morphs[:, index] for index, name in enumerate(MORPHS)}
    named["browInnerUp"] *= 0
    for index, side in enumerate(SIDES):
        clay = _Clay(head, mouth, lids, index)
        own = {name.removesuffix(side): morph for name, morph in named.items()}
        _brows(clay, own)
        _eyes_and_nose(clay, own)
        _smile(clay, own, mouth)
        _mouth(clay, own)
    return replace(head, morphs=morphs)


def _brows(clay: _Clay, morphs: dict[str, Array]) -> None:
    """The source stretches the brows; these carry them whole, and the forehead takes the slack."""
    band = smoothstep(-7, 10, clay.y) * clay.off_lids
    rising, falling = (band * smoothstep(top, 22, clay.y) for top in (85, 70))
    inner = clay.across((0, 7.0), (12, 9.4), (24, 5.0), (37, 0.4), (55, -1.0), (75, 0))
    morphs["browInnerUp"] += clay.move(rising, 0, inner)
    outer = clay.across((0, 0.4), (12, 1.0), (28, 6.2), (45, 8.8), (60, 6.5), (88, 0))
    morphs["browOuterUp"][:] = clay.move(rising, 0, outer)
    down = clay.across((0, 4.2), (13, 6.0), (28, 4.6), (45, 2.0), (70, 0))
    inward = clay.across((0, 0), (13, 4.2), (35, 3.4), (70, 0))
    morphs["browDown"][:] = clay.move(falling, -inward, -down)
    morphs["browDown"] += clay.move(clay.spot(14, 19, 9, 9) * band, 0, 0, lift=2.0)


def _eyes_and_nose(clay: _Clay, morphs: dict[str, Array]) -> None:
    # The upper lid follows the eye down further than the source has it.
    morphs["eyeLookDown"] += 0.25 * morphs["eyeBlink"]
    morphs["eyeWide"] *= 1.25
    cheek = clay.spot(42, -33, 21, 19) * clay.off_lips * clay.off_lids
    morphs["cheekSquint"] *= 0.7
    morphs["cheekSquint"] += clay.move(cheek, 0, 0.8, lift=1.2) + 0.3 * morphs["eyeSquint"]

    sneer = morphs["noseSneer"]
    sneer *= (1 - 0.75 * smoothstep(0, 12, clay.y))[:, None]
    sneer += clay.move(clay.spot(17, -38, 12, 17) * clay.off_lids, 0.6, 2.6)
    sneer += clay.move(clay.spot(23, -22, 11, 10) * clay.off_lids, -0.8, 2.0, lift=1.6)
    sneer += 0.35 * morphs["eyeSquint"]


def _smile(clay: _Clay, morphs: dict[str, Array], mouth: Opening) -> None:
    smile = morphs["mouthSmile"]
    # The source hoists the whole mouth, baring the gums; a smile pulls more outwards.
    lift = mouth.along(mouth.upper, smile, np.zeros(1))[0, 1]
    smile[:, 1] = 0.84 * (smile[:, 1] - 0.82 * lift * smoothstep(35, 4, clay.from_lips))
    smile[:, 0] *= 1.05
    smile += clay.off_lips[:, None] * (clay.head.blurred(smile, 70) - smile)
    smile *= 1 - 0.45 * clay.spot(10, -40, 13, 11)[:, None]
    smile += clay.move(clay.spot(28, -67, 9, 12), 0.4, 1.9, lift=-1.0)
    cheek = clay.spot(40, -38, 19, 18) * clay.off_lips * clay.off_lids
    smile += clay.move(cheek, 0.4, 2.0, lift=3.6)


def _mouth(clay: _Clay, morphs: dict[str, Array]) -> None:
    # The source's press is half a smile.
    press = morphs["mouthPress"]
    press[:, 0] *= 0.1
    level = clay.head.blurred(press, 150)
    press[:, 1] -= level[:, 1] * smoothstep(2, 18, np.abs(clay.x)) * 1.15
    press += clay.move(clay.spot(25, -68, 9, 12), -0.6, -1.0)

    morphs["mouthFrown"] += clay.move(clay.spot(28, -72, 12, 16), 0.6, -2.2)
    morphs["mouthFrown"] += clay.move(clay.spot(33, -84, 9, 9) * clay.off_lips, 0, 0, lift=1.6)
    morphs["mouthStretch"] += clay.move(clay.spot(28, -76, 15, 17), 1.2, -2.6)
    morphs["mouthShrugLower"] += clay.move(clay.spot(0, -96, 17, 11), 0, 2.2, lift=1.4)

    # Lips that are drawn back bare the teeth from side to side, in a square.
    lower = clay.spot(18, -74, 9, 12) * clay.on_jaw
    morphs["mouthLowerDown"] += clay.move(lower, 0.8, -1.4)
    morphs["mouthUpperUp"] += clay.move(
        clay.spot(28, -42, 11, 11) * clay.off_lips, 0, 1.0, lift=1.8
    )
