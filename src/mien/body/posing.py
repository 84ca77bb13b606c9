"""From a gesture's key to the angles of an arm, within the limits of its joints, and back.

All of it is for the left arm, with the trunk at rest; the right arm is its mirror. A pose is a row
of numbers: three angles in degrees for each of BONES, then the share by which the arm is taken up,
and the weight and the weighted place of the point that it aims at.
"""

from collections.abc import Mapping

import numpy as np

from mien.avatar import rotation
from mien.avatar.rig import FINGERS
from mien.avatar.rotation import Array
from mien.avatar.skeleton import Skeleton
from mien.body.library import Key, Vector

BONES = ("Shoulder", "Arm", "ForeArm", "Hand", *(f"Hand{f}{n}" for f in FINGERS for n in (1, 2, 3)))
ANGLES = slice(0, 3 * len(BONES))
TAKEN, AIM = ANGLES.stop, slice(ANGLES.stop + 1, ANGLES.stop + 5)

HOME = np.array([0.04, -0.58, 0.42])
"""Where a talker's wrist waits, with the elbow bent, in arm's lengths from the shoulder."""

_OUT, _BACK_OF_HAND, _FORWARD = np.eye(3)
# The upper arm's angles are a rotation vector in the chest's frame. It counts from the middle of
# the arm's range, so that no blend of two poses comes near a singularity.
_CENTRE = rotation.from_degrees((-50, -5, -55))
# With the wrist in the first direction, the elbow hangs in the second.
_USUAL, _HANGS = rotation.unit((0.15, -0.6, 0.8)), np.array([0.36, -0.75, -0.64])
_MOST_BEND, _MOST_TWIST, _MOST_FLEX, _MOST_SIDEWAYS = 146, 96, 62, 26
_SPREAD = np.array([-1.0, -0.2, 0.6, 1.5])


class Poser:
    def __init__(self, skeleton: Skeleton, rest: Mapping[str, Array]) -> None:
        """`rest` is each bone's angles when standing, as if on the left."""
        offsets = skeleton.offsets
        self._collar, self._socket = skeleton.rest("LeftShoulder"), offsets["LeftArm"]
        self._upper, self._fore = (float(offsets[f"Left{b}"][0]) for b in ("ForeArm", "Hand"))
        self.length = self._upper + self._fore
        self.hand = 1.95 * float(offsets["LeftHandMiddle1"][0])
        angles = np.array([rest[bone] for bone in BONES])
        collar, arm = rotation.from_degrees(angles[:2])
        angles[1] = _as_vector(rotation.multiply(collar, arm))
        self.rest: Array = np.concatenate([angles.ravel(), np.zeros(5)])
        self.shoulder = self._collar + rotation.rotate(collar, self._socket)
        front = skeleton.eyes[2] + 0.1 * self.length
        self._anchors = {
            "chest": np.array([0, self.shoulder[1] - 0.2 * self.length, front]),
            "eye": skeleton.rest("LeftEye"),
            "waist": skeleton.rest("LeftUpLeg") * (1.6, 1, 1) + (0, 0.3 * self.length, 0.02),
        }

    def wrist(self, key: Key, size: float = 1.0) -> Array:
        offset = np.array(key.wrist)
        if not key.anchor:
            offset = HOME + (offset - HOME) * size
        wrist: Array = self._anchors.get(key.anchor, self.shoulder) + offset * self.length
        return wrist

    def pose(self, key: Key, wrist: Array, fingers: Array | Vector | None) -> Array:
        pose = self.rest.copy()
        angles = pose[ANGLES].reshape(-1, 3)
        # The collarbone rises with the arm, and comes forward with a reach.
        out, up, forward = (wrist - self.shoulder) / self.length
        angles[0] += (0, -13 * max(forward - 0.35, 0), 17 * max(up + 0.35, 0) ** 1.4)
        socket = self._collar + rotation.rotate(rotation.from_degrees(angles[0]), self._socket)

        a, b, towards = self._upper, self._fore, rotation.unit(wrist - socket)
        cosine = (((wrist - socket) ** 2).sum() - a * a - b * b) / (2 * a * b)
        bend = np.arccos(np.clip(cosine, np.cos(np.radians(_MOST_BEND)), np.cos(np.radians(9))))
        hangs = rotation.rotate(rotation.between(_USUAL, towards), _HANGS)
        # A hand that goes out turns the arm outwards, and leaves the elbow by the ribs.
        swivel = np.radians(key.elbow - 36 * out)
        hangs = rotation.rotate(rotation.about(towards, swivel), hangs)
        hangs = rotation.unit(hangs - towards * (hangs @ towards))
        off = np.arctan2(b * np.sin(bend), a + b * np.cos(bend))
        sine, cosine = np.sin(off), np.cos(off)
        upper = rotation.aligned(
            _OUT, towards * cosine + hangs * sine, _FORWARD, towards * sine - hangs * cosine
        )
        angles[1] = _as_vector(upper)

        into_forearm = rotation.inverse(rotation.multiply(upper, rotation.about((0, 1, 0), -bend)))
        along = _OUT if fingers is None else rotation.rotate(into_forearm, rotation.unit(fingers))
        back = -rotation.rotate(into_forearm, key.palm)
        back = rotation.rotate(rotation.between(along, _OUT), back)
        twist = np.clip(np.degrees(np.arctan2(back[2], back[1])), -_MOST_TWIST, _MOST_TWIST)
        x, y, z = rotation.rotate(rotation.about(_OUT, -np.radians(twist)), along)
        flex = np.clip(np.degrees(np.arctan2(y, x)), -_MOST_FLEX, _MOST_FLEX)
        sideways = np.clip(np.degrees(np.arcsin(-z)), -_MOST_SIDEWAYS, _MOST_SIDEWAYS)
        # The twist is shared between the two ends of the forearm, or one of them would pinch.
        angles[2] = (twist / 2, -np.degrees(bend), 0)
        turns = rotation.from_degrees([(twist / 2, 0, flex), (0, sideways, 0)])
        angles[3] = rotation.to_degrees(rotation.multiply(*turns))
        if key.shape:
            angles[4:] = _digits(key.shape)
        pose[TAKEN] = 1
        return pose

    def points(self, poses: Array) -> Array:
        """Return (pose, point, 3) places along the arm, from the elbow to the fingertips."""
        angles = poses[:, :12].reshape(-1, 4, 3)
        collar, _, fore, hand = rotation.from_degrees(angles).swapaxes(0, 1)
        upper = upper_arm(angles[:, 1])
        fore = rotation.multiply(upper, fore)
        socket = self._collar + rotation.rotate(collar, self._socket)
        ways = rotation.rotate(np.stack([upper, fore, rotation.multiply(fore, hand)], 1), _OUT)
        lengths = np.array([self._upper, self._fore, self.hand])[:, None]
        joints: Array = socket[:, None] + (ways * lengths).cumsum(axis=1)
        return np.concatenate([joints, (joints[:, 1:] + joints[:, :-1]) / 2], axis=1)


def upper_arm(vector: Array) -> Array:
    """Return the upper arm's rotation in the chest's frame."""
    return rotation.multiply(rotation.from_vector(np.radians(vector)), _CENTRE)


def _as_vector(upper: Array) -> Array:
    return np.degrees(rotation.to_vector(rotation.multiply(upper, rotation.inverse(_CENTRE))))


def _digits(shape: Vector) -> Array:
    (across, close, curl), spread = shape[:3], shape[-1]
    angles = np.zeros((5, 3, 3))
    angles[0] = (across, close, 6 + 0.3 * curl), (0, curl, 0.1 * curl), (0, curl, 0.3 * curl)
    angles[1:, :, 2] = -np.reshape(shape[3:15], (4, 3))
    angles[1:, 0, 1] = spread * _SPREAD
    return angles.reshape(-1, 3)
