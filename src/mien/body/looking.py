"""Where the actor looks: at the audience, or at a point that eyes, head and trunk turn to."""

import math
from bisect import insort
from dataclasses import dataclass

import numpy as np

from mien.avatar import rotation
from mien.avatar.rig import SIDES
from mien.avatar.skeleton import Placement, Skeleton
from mien.scene.camera import AUDIENCE_DISTANCE
from mien.timeline import Array, ease

_SHARES = {
    "eyes": (0.0, 0.0),
    "head": (0.78, 0.08),
    "shoulder": (0.85, 0.3),
    "waist": (0.9, 0.5),
    "whole": (0.9, 0.5),
}
"""The shares of the angle by which the head turns, and by which the chest goes with it."""
_MOST_TURN, _MOST_NOD = 72, 32
_EYES_SIDEWAYS, _EYES_UP = np.radians([36, 31])
_HEAD_LAG = 0.06
_EYE_SPEED, _HEAD_SPEED = 260, 130
"""Mean degrees a second."""


@dataclass(frozen=True)
class _Look:
    start: float
    eyes: float
    head: float
    """The seconds that each takes."""
    target: Array | None
    influence: str
    offset: tuple[float, float]

    def angles(self, eyes: Array, heading: Array, going: Array | float = 0) -> Array:
        """Return rows of the gaze's degrees left and up and its nearness, and turn, nod, twist."""
        if self.target is None:
            # The audience is along +Z, but a walker looks where they go.
            left, up = _within_sight(-heading) * (1 - going), np.zeros(len(heading))
            nearness = up + 1 / AUDIENCE_DISTANCE
        else:
            x, y, z = (self.target - eyes).T
            left = _within_sight(np.arctan2(x, z) - heading)
            up = np.degrees(np.arctan2(y, np.hypot(x, z)))
            nearness = 1 / np.maximum(np.sqrt(x * x + y * y + z * z), 0.25)
        left, up = left + self.offset[0], up + self.offset[1]
        head, chest = _SHARES[self.influence]
        turn = np.clip(head * left, -_MOST_TURN, _MOST_TURN)
        nod = np.clip(-0.8 * head * up, -_MOST_NOD, _MOST_NOD)
        return np.array([left, up, nearness, turn, nod, chest * np.clip(left, -80, 80)])


def _within_sight(radians: Array) -> Array:
    """Return degrees to the left. What is right behind cannot be looked at, from either side."""
    left = (np.degrees(radians) + 180) % 360 - 180
    seen: Array = np.clip(left, -105, 105) * ease((180 - np.abs(left)) / 60)
    return seen


_AT_AUDIENCE = _Look(-math.inf, 1, 1, None, "head", (0, 0))
_STRAIGHT_AHEAD = _AT_AUDIENCE.angles(np.zeros((1, 3)), np.zeros(1))


class Looking:
    def __init__(self) -> None:
        self._looks: list[_Look] = []

    def look(
        self,
        target: Array | None,
        start: float,
        seconds: float,
        influence: str,
        offset: tuple[float, float],
        eyes: Array,
        heading: float,
    ) -> None:
        """`eyes` and `heading` are as they will be at `start`."""
        look = _Look(start, 1, 1, target, influence, offset)
        before = [other for other in (_AT_AUDIENCE, *self._looks) if other.start <= start][-1]
        # The jump is timed for the longer way, whether the actor stands or walks by then.
        headings, going = np.full(2, heading), np.array([0.0, 1.0])
        old, new = (other.angles(np.array([eyes] * 2), headings, going) for other in (before, look))
        far = float(np.hypot(*(new - old)[:2]).max())
        times = max(far / _EYE_SPEED, 0.1), max(far / _HEAD_SPEED, seconds, 0.2)
        look = _Look(start, *times, target, influence, offset)
        insort(self._looks, look, key=lambda other: other.start)

    def take(self, times: Array, eyes: Array, heading: Array, going: Array) -> Array:
        """Return the rows of `_Look.angles`, blended."""
        rows, over = _STRAIGHT_AHEAD.repeat(len(times), 1), 0
        if heading.any():
            rows = _AT_AUDIENCE.angles(eyes, heading, going)
        for number, look in enumerate(self._looks):
            if not len(times) or look.start >= times[-1]:
                break
            since = times - look.start
            shares = ease([since / look.eyes, (since - _HEAD_LAG) / look.head]).repeat(3, 0)
            rows = rows * (1 - shares) + look.angles(eyes, heading, going) * shares
            if shares[:, -1].min() == 1:
                over = number + (
                    look.target is None and look.influence == "head" and not any(look.offset)
                )
        del self._looks[:over]
        return rows


def turned_eyes(skeleton: Skeleton, head: Placement, gaze: Array) -> tuple[dict[str, Array], Array]:
    """Return the eyes' rotations, as near a point as they go, and their degrees left and up."""
    position, turn = head
    sockets = np.array([skeleton.offsets[f"{side}Eye"] for side in SIDES])[:, None]
    x, y, z = (rotation.rotate(rotation.inverse(turn), gaze - position) - sockets).T
    left = np.arctan2(x, z).clip(-_EYES_SIDEWAYS, _EYES_SIDEWAYS)
    up = np.arctan2(y, np.hypot(x, z)).clip(-_EYES_UP, _EYES_UP)
    sights = np.array([np.sin(left) * np.cos(up), np.sin(up), np.cos(left) * np.cos(up)]).T
    turns = dict(zip(("LeftEye", "RightEye"), rotation.between((0, 0, 1), sights), strict=True))
    return turns, np.degrees(np.column_stack([left.sum(axis=1), up.sum(axis=1)])) / 2
