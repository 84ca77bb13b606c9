"""A take's frames as the shaders take them: bone matrices and morph weights."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mien.avatar import rotation
from mien.avatar.model import Model
from mien.avatar.rig import MORPHS, SIDES
from mien.avatar.rotation import Array
from mien.performance import Performance

_BATCH = 64
"""The skeleton is placed for this many frames in little more time than for one."""
_LETS_LIGHT_IN = {"jawOpen": 4.0, "mouthClose": -4.0, "mouthFunnel": 1.5} | {
    f"mouth{lip}{side}": 0.7 for lip in ("UpperUp", "LowerDown") for side in SIDES
}


class Pose(NamedTuple):
    frame: int
    bones: Array
    """A 4×4 matrix for each joint, from the bind pose to the world."""
    feet: Array
    """The point between the ankles."""
    eyes: Array
    """The point between the eyes."""
    hips: Array
    morphs: dict[str, float]

    @property
    def mouth_open(self) -> float:
        """The share of light that gets past the lips to the teeth, from 0 to 1."""
        parted = sum(gain * self.morphs.get(name, 0.0) for name, gain in _LETS_LIGHT_IN.items())
        return min(1.0, max(parted, 0.0)) * (1 - 0.6 * self.morphs.get("mouthPucker", 0.0))


def poses(model: Model, performance: Performance, frames: Sequence[int]) -> Iterator[Pose]:
    curves = {name: performance.curves[name] for name in MORPHS if name in performance.curves}
    for first in range(0, len(frames), _BATCH):
        batch = list(frames[first : first + _BATCH])
        turns = {bone: rotation.unit(q[batch]) for bone, q in performance.rotations.items()}
        placed = model.skeleton.place(turns, performance.root[batch].astype(np.float64))
        bones = np.tile(np.eye(4), (len(batch), len(model.joints), 1, 1))
        quaternions = np.empty(bones.shape[:3])
        for index, joint in enumerate(model.joints):
            bones[:, index, :3, 3], quaternions[:, index] = placed[joint]
        bones[..., :3, :3] = rotation.matrix(quaternions)
        feet = (placed["LeftFoot"][0] + placed["RightFoot"][0]) / 2
        eyes = (placed["LeftEye"][0] + placed["RightEye"][0]) / 2
        bound, hips = bones @ model.inverse_binds, placed["Hips"][0]
        for at, frame in enumerate(batch):
            morphs = {name: float(curve[frame]) for name, curve in curves.items()}
            yield Pose(frame, bound[at], feet[at], eyes[at], hips[at], morphs)
