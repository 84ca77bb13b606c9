"""Inverse kinematics on the canonical rig."""

import numpy as np

from mien.avatar import rotation
from mien.avatar.rotation import Array


def two_bone(
    start: Array, goal: Array, upper: Array, lower: Array, pole: Array
) -> tuple[Array, Array]:
    """Return the world rotations that take a limb from `start` to `goal`, bending towards `pole`.

    `upper` and `lower` are its bones at rest, and `pole` is a direction. A goal out of reach gets
    a straight limb that points at it.
    """
    a, b = np.linalg.norm(upper), np.linalg.norm(lower)
    towards = rotation.unit(goal - start)
    distance = np.linalg.norm(goal - start, axis=-1, keepdims=True)
    distance = np.clip(distance, abs(a - b) + 1e-6, a + b)
    along = (a * a - b * b + distance * distance) / (2 * distance)
    outward = rotation.unit(pole - towards * (pole * towards).sum(axis=-1, keepdims=True))
    middle = towards * along + outward * np.sqrt(np.maximum(a * a - along * along, 0))
    return rotation.between(upper, middle), rotation.between(lower, towards * distance - middle)
