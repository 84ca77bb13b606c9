"""Turns the source's A-pose joints into the canonical T-pose skeleton.

The mesh stays bound in the A-pose, half way between raised and hanging arms, where skinning
distorts it least; the inverse bind matrices carry the difference.
"""

import numpy as np

from mien.avatar import rotation
from mien.avatar.rig import BONES, FINGERS, PARENTS, SIDES
from tools.bake.figure import Figure
from tools.bake.surface import Array


def t_pose(figure: Figure) -> tuple[dict[str, Array], Array]:
    """Return each joint's offset from its parent, and the (bone, 4, 4) inverse bind matrices."""
    joints = figure.joints | {"Hips": figure.joints["Hips"] * (0, 1, 1)}
    turns = dict.fromkeys(BONES, rotation.IDENTITY)
    for side, sign in zip(SIDES, (1, -1), strict=True):
        at = {bone.removeprefix(side): place for bone, place in joints.items() if side in bone}
        outward, forward = np.array([sign, 0.0, 0.0]), np.array([0.0, 0.0, 1.0])
        upper, fore = at["ForeArm"] - at["Arm"], at["Hand"] - at["ForeArm"]
        hinge = np.cross(upper, fore)
        knuckles = at["HandIndex1"] - at["HandPinky1"]
        palm = rotation.aligned(at["HandMiddle1"] - at["Hand"], outward, knuckles, forward)
        own = {
            "Arm": rotation.aligned(upper, outward, hinge, np.cross(outward, forward)),
            "ForeArm": rotation.aligned(fore, outward, knuckles, forward),
            "Hand": palm,
            "UpLeg": rotation.between(at["Leg"] - at["UpLeg"], (0, -1, 0)),
            "Leg": rotation.between(at["Foot"] - at["Leg"], (0, -1, 0)),
        }
        for finger in FINGERS:
            turn = palm
            for bone in (f"Hand{finger}{n}" for n in (1, 2, 3)):
                if finger != "Thumb":
                    along = rotation.rotate(turn, figure.tips[side + bone] - at[bone])
                    turn = rotation.multiply(rotation.between(along, outward), turn)
                own[bone] = turn
        turns |= {side + bone: turn for bone, turn in own.items()}

    offsets = {
        bone: rotation.rotate(turns[parent], joints[bone] - joints[parent])
        if parent
        else joints[bone]
        for bone, parent in PARENTS.items()
    }
    # Straightened legs are longer, so the hips rise to keep the feet on the floor.
    ankle = sum(offsets[bone] for bone in ("Hips", "LeftUpLeg", "LeftLeg", "LeftFoot"))
    offsets["Hips"] = offsets["Hips"] + (joints["LeftFoot"] - ankle) * (0, 1, 0)
    binds = np.tile(np.eye(4), (len(BONES), 1, 1))
    for bind, bone in zip(binds, BONES, strict=True):
        bind[:3, :3] = rotation.matrix(turns[bone])
        bind[:3, 3] = -bind[:3, :3] @ joints[bone]
    return offsets, binds
