"""The relaxed standing pose, for an actor at the origin who faces the audience."""

import math
import tomllib
from pathlib import Path

import numpy as np

from mien.avatar.rig import SIDES
from mien.avatar.rotation import Array
from mien.avatar.skeleton import Skeleton

_FILE = Path(__file__).with_name("data") / "stance.toml"


class Stance:
    def __init__(self, skeleton: Skeleton) -> None:
        data = tomllib.loads(_FILE.read_text(encoding="utf-8"))
        self.root = np.array(data["hips"]["offset"])
        self.angles = {b: np.array(a, float) for b, a in data["bones"].items() if b not in SIDES}
        """Each bone's turn, in degrees."""
        self.ankles: dict[str, Array] = {}
        self.toe_out: dict[str, float] = {}
        """Each foot's heading, in radians."""
        for side, sign in zip(SIDES, (1, -1), strict=True):
            for bone, angles in data["bones"][side].items():
                self.angles[side + bone] = np.array(angles, float) * (1, sign, sign)
            out, forward, degrees = data["feet"][side]
            self.ankles[side] = skeleton.rest(f"{side}Foot") + np.array([sign * out, 0, forward])
            self.toe_out[side] = math.radians(sign * degrees)
