"""Where the actor stands, and the legs that carry them there."""

from dataclasses import dataclass

import numpy as np

from mien.avatar import rotation
from mien.avatar.rig import SIDES
from mien.avatar.rotation import Array
from mien.avatar.skeleton import Skeleton
from mien.body.stance import Stance


@dataclass(frozen=True)
class Stride:
    heading: Array
    root: Array
    place: Array
    angles: dict[str, Array]
    going: Array
    feet: dict[str, Array]


class Gait:
    def __init__(self, skeleton: Skeleton, stance: Stance) -> None:
        self._stance = stance
        self.free = 0.0

    def standing(self, time: float) -> tuple[Array, float]:
        return np.zeros(2), 0.0

    def walking(self, start: float, end: float) -> bool:
        return False

    def duration(self, path: Array, facing: float, pace: float = 1.0) -> float:
        return 0.0

    def walk(self, path: Array, facing: float, start: float, pace: float = 1.0) -> float:
        return start

    def stop(self, now: float) -> float:
        return now

    def take(self, times: Array) -> Stride:
        n, stance = len(times), self._stance
        feet = {f"{side}Foot": np.tile(stance.ankles[side], (n, 1)) for side in SIDES}
        root = np.tile(stance.root, (n, 1))
        return Stride(np.zeros(n), root, np.zeros((n, 2)), {}, np.zeros(n), feet)

    def legs(self, stride: Stride, hips: Array, root: Array) -> dict[str, Array]:
        flat = np.tile(rotation.IDENTITY, (len(root), 1))
        return self._stance.legs(hips, root) | {f"{side}ToeBase": flat for side in SIDES}
