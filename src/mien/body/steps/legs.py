"""The legs' rotations, from the hips and the feet. The knee is a hinge."""

import numpy as np

from mien.avatar import rotation
from mien.avatar.rig import SIDES
from mien.avatar.rotation import Array
from mien.body.steps.walker import Walker

_BONES = ("UpLeg", "Leg", "Foot", "ToeBase")


def solve_legs(
    walker: Walker, hips: Array, reaches: Array, aims: Array, feet: Array
) -> dict[str, Array]:
    """Return the rotations, for arrays by side and frame.

    `reaches` go from the hip joints to the ankles, and `aims` are the knees' headings. `feet`
    holds the headings, the heels' rise and the toes' bend. On the rig, a leg hangs straight down.
    """
    thigh, shin = walker.thigh, walker.leg - walker.thigh
    x, y, z = reaches.transpose(2, 0, 1)
    cos, sin = np.cos(aims), np.sin(aims)
    left, forwards = x * cos - z * sin, x * sin + z * cos
    down = np.hypot(left, y)
    length = np.minimum(np.hypot(down, forwards), walker.leg)
    to_knee = (thigh**2 - shin**2 + length**2) / (2 * length)
    out = np.sqrt(np.maximum(thigh**2 - to_knee**2, 0))

    yaw, roll, pitch = np.zeros((3, len(_BONES), *aims.shape))
    yaw[:2], yaw[2:] = aims, feet[0]
    roll[:2] = np.arctan2(left, -y)
    pitch[:2] = np.arctan2([-out, out], [to_knee, length - to_knee]) - np.arctan2(forwards, down)
    pitch[2], pitch[3] = feet[1], feet[1] - feet[2]

    chain = np.empty((len(_BONES) + 1, *aims.shape, 4))
    chain[0] = hips
    chain[1:] = _rotations(yaw, roll, pitch)
    turns = rotation.multiply(rotation.inverse(chain[:-1]), chain[1:])
    return {
        side + bone: turns[place, index]
        for index, side in enumerate(SIDES)
        for place, bone in enumerate(_BONES)
    }


def _rotations(yaw: Array, roll: Array, pitch: Array) -> Array:
    """Return the rotations that turn about X, then Z, then Y."""
    half = np.array([pitch, yaw, roll]) / 2
    (sx, sy, sz), (cx, cy, cz) = np.sin(half), np.cos(half)
    x, y, z, w = sy * sz, sy * cz, cy * sz, cy * cz
    parts = np.array([w * sx + x * cx, y * cx + z * sx, z * cx - y * sx, w * cx - x * sx])
    return parts.transpose(1, 2, 3, 0)
