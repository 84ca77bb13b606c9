"""Face space: one map of every face, on which skin effects are drawn.

It is a cylinder round the head, in the millimetres of an average face. x runs to the actor's left
and y up, from between the eyes. The pupils are at (±30, 0), the corners of the mouth at
(±25, -68), the ears at about (±140, -15), and the neck is below -110.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mien.avatar.model import Mesh, Model
from mien.avatar.rotation import Array

EYE, MOUTH = (30.0, 0.0), (25.0, -68.0)


@dataclass(frozen=True)
class FaceSpace:
    eye: Array
    """The centre of the left eyeball on the rest mesh, in metres."""
    mouth: Array
    """The left corner of the mouth."""

    @classmethod
    def of(cls, model: Model, skin: Mesh) -> "FaceSpace":
        """Find the landmarks from the eye's bone, and from what three morphs move."""
        points = skin.attributes["POSITION"][skin.moving].astype(np.float64)

        def moved(morph: str) -> Array:
            offsets = skin.morphs[skin.morph_names.index(morph), :, :3].astype(np.float64)
            lengths: Array = np.linalg.norm(offsets, axis=1)
            return lengths / float(lengths.max())

        eye = np.linalg.inv(model.inverse_binds[model.joints.index("LeftEye")])[:3, 3]
        corner = np.average(points, axis=0, weights=moved("mouthSmileLeft") ** 12)
        upper_lip = (moved("mouthRollUpper") > 0.5) & (moved("jawOpen") < 0.3)
        corner[1] = points[upper_lip, 1].min()
        return cls(eye.astype(np.float64), corner)

    @property
    def scale(self) -> float:
        """The metres on this face of one millimetre in face space."""
        return float(self.eye[0] / EYE[0] + (self.mouth[1] - self.eye[1]) / MOUTH[1]) / 2

    def place(self, points: NDArray[np.floating]) -> Array:
        """Return (point, 2) places for (point, 3) positions on the rest mesh."""
        height = points[:, 1] - self.eye[1]
        below = (self.mouth[1] - self.eye[1]) / MOUTH[1]
        y = height / np.where(height < 0, below, self.scale)
        # The axis leans back into the neck.
        axis = self.eye[2] - self.scale * np.interp(y, (-125, -80), (95, 70))
        front = self.eye[2] - 70 * self.scale
        gains = (
            MOUTH[0] / np.arctan2(self.mouth[0], self.mouth[2] - front),
            EYE[0] / np.arctan2(self.eye[0], self.eye[2] + 15 * self.scale - front),
        )
        turn = np.arctan2(points[:, 0], points[:, 2] - axis)
        return np.column_stack([turn * np.interp(y, (MOUTH[1], -15), gains), y])
