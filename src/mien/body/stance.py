"""The relaxed standing pose, with the feet planted whatever the hips do."""

import tomllib
from pathlib import Path

import numpy as np

from mien.avatar import rotation
from mien.avatar.ik import two_bone
from mien.avatar.rig import SIDES
from mien.avatar.rotation import Array
from mien.avatar.skeleton import Skeleton

_FILE = Path(__file__).with_name("data") / "stance.toml"
_UP, _FORWARD = (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


class Stance:
    def __init__(self, skeleton: Skeleton) -> None:
        data = tomllib.loads(_FILE.read_text(encoding="utf-8"))
        self._skeleton = skeleton
        self.root = np.array(data["hips"]["offset"])
        self.angles = {b: np.array(a, float) for b, a in data["bones"].items() if b not in SIDES}
        """Each bone's turn, in degrees."""
        self.ankles: dict[str, Array] = {}
        self.toe_out: dict[str, float] = {}
        """Each foot's heading, in radians."""
        self._headings = np.empty((len(SIDES), 1, 4))
        self._legs: list[tuple[Array, Array, Array, Array]] = []
        """For each side, the ankle's place, the thigh and the shin at rest, and the knee's aim."""
        for index, (side, sign) in enumerate(zip(SIDES, (1, -1), strict=True)):
            for bone, angles in data["bones"][side].items():
                self.angles[side + bone] = np.array(angles, float) * (1, sign, sign)
            out, forward, degrees = data["feet"][side]
            self.ankles[side] = skeleton.rest(f"{side}Foot") + np.array([sign * out, 0, forward])
            self.toe_out[side] = float(np.radians(sign * degrees))
            heading = self._headings[index] = rotation.about(_UP, np.radians(sign * degrees))
            rests = skeleton.offsets[f"{side}Leg"], skeleton.offsets[f"{side}Foot"], _FORWARD
            thigh, shin, knee = rotation.rotate(heading, np.array(rests))
            self._legs.append((self.ankles[side], thigh, shin, knee))

    def legs(self, hips: Array, root: Array) -> dict[str, Array]:
        """Return the leg bones' rotations for the hips' rotation and offset in each frame."""
        # By side and frame: on a few frames, a call costs no more for both legs than for one.
        offsets, headings = self._skeleton.offsets, self._headings
        sockets = np.array([offsets[f"{side}UpLeg"] for side in SIDES])[:, None]
        starts = root + offsets["Hips"] + rotation.rotate(hips, sockets)
        swings = [two_bone(start, *leg) for start, leg in zip(starts, self._legs, strict=True)]
        chain = np.empty((4, len(SIDES), len(hips), 4))
        chain[0], chain[3] = hips, headings
        chain[1:3] = rotation.multiply(np.swapaxes(swings, 0, 1), headings)
        turns = rotation.multiply(rotation.inverse(chain[:-1]), chain[1:])
        return {
            side + bone: turns[place, index]
            for index, side in enumerate(SIDES)
            for place, bone in enumerate(("UpLeg", "Leg", "Foot"))
        }
