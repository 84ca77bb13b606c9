"""One actor's proportions on the canonical rig, and forward kinematics."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from mien.avatar import rotation
from mien.avatar.glb import Glb
from mien.avatar.rig import BONES, PARENTS
from mien.avatar.rotation import Array

Placement = tuple[Array, Array]
"""A bone's world position and world rotation."""


@dataclass(frozen=True)
class Skeleton:
    offsets: Mapping[str, Array]
    """Each joint's place relative to its parent in the T-pose, in metres."""

    @classmethod
    def of(cls, glb: Glb) -> "Skeleton":
        nodes = {node["name"]: node for node in glb.doc["nodes"]}
        return cls({bone: np.array(nodes[bone]["translation"]) for bone in BONES})

    def rest(self, bone: str) -> Array:
        """Return a joint's world position in the T-pose."""
        parent = PARENTS[bone]
        return self.offsets[bone] + (self.rest(parent) if parent else 0)

    @property
    def eyes(self) -> Array:
        """The point between the eyes in the T-pose."""
        return (self.rest("LeftEye") + self.rest("RightEye")) / 2

    def place(
        self, rotations: Mapping[str, Array], root: Array, bones: tuple[str, ...] = BONES
    ) -> dict[str, Placement]:
        """Return the placements of `bones` and their ancestors, for one frame or many.

        A bone that `rotations` lacks stays at rest; `root` is the hips' offset.
        """
        placed: dict[str, Placement] = {}

        def find(bone: str) -> Placement:
            if bone not in placed:
                parent = PARENTS[bone]
                origin, turn = find(parent) if parent else (root, rotation.IDENTITY)
                placed[bone] = (
                    origin + rotation.rotate(turn, self.offsets[bone]),
                    rotation.multiply(turn, rotations.get(bone, rotation.IDENTITY)),
                )
            return placed[bone]

        for bone in bones:
            find(bone)
        return placed
