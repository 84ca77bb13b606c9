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
        self._headings: dict[str, Array] = {}
        for side, sign in zip(SIDES, (1, -1), strict=True):
            for bone, angles in data["bones"][side].items():
                self.angles[side + bone] = np.array(angles, float) * (1, sign, sign)
            out, forward, degrees = data["feet"][side]
            self.ankles[side] = skeleton.rest(f"{side}Foot") + np.array([sign * out, 0, forward])
            self._headings[side] = rotation.about(_UP, np.radians(sign * degrees))

    def legs(self, hips: Array, root: Array) -> dict[str, Array]:
        """Return the leg bones' rotations for the hips' rotation and offset in each frame."""
        offsets, turns = self._skeleton.offsets, {}
        placed = self._skeleton.place({"Hips": hips}, root, ("LeftUpLeg", "RightUpLeg"))
        for side in SIDES:
            heading = self._headings[side]
            upper, lower = (
                rotation.rotate(heading, offsets[side + bone]) for bone in ("Leg", "Foot")
            )
            swings = two_bone(
                placed[f"{side}UpLeg"][0],
                self.ankles[side],
                upper,
                lower,
                rotation.rotate(heading, _FORWARD),
            )
            thigh, shin = (rotation.multiply(swing, heading) for swing in swings)
            turns[f"{side}UpLeg"] = rotation.multiply(rotation.inverse(hips), thigh)
            turns[f"{side}Leg"] = rotation.multiply(rotation.inverse(thigh), shin)
            turns[f"{side}Foot"] = rotation.multiply(rotation.inverse(shin), heading)
        return turns
