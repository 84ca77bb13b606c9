"""An actor's measures, with the rules of walking."""

import math
import tomllib
from pathlib import Path
from typing import Any

import numpy as np

from mien.avatar.rig import SIDES
from mien.avatar.rotation import Array
from mien.avatar.skeleton import Skeleton
from mien.body.stance import Stance
from mien.body.steps.curves import Places, mix, on_floor, turned

_FILE = Path(__file__).parents[1] / "data" / "gait.toml"
_USUAL_LEG = 0.84

OUTWARDS = np.array([1, -1])
"""The sign of each side, left first."""


class Walker:
    def __init__(self, skeleton: Skeleton, stance: Stance) -> None:
        rules: dict[str, dict[str, Any]] = tomllib.loads(_FILE.read_text(encoding="utf-8"))
        self.steps, self.foot, self.trunk = rules["steps"], rules["foot"], rules["trunk"]
        self.stance = stance
        offsets = skeleton.offsets
        self.thigh = float(-offsets["LeftLeg"][1])
        self.leg = self.thigh - float(offsets["LeftFoot"][1])
        self.tempo = math.sqrt(self.leg / _USUAL_LEG)
        """The actor's seconds for one in the rules."""
        self.hips = offsets["Hips"]
        self.sockets = np.array([offsets[f"{side}UpLeg"] for side in SIDES])
        self.ankle_height = float(stance.ankles["Left"][1])
        self.arch = float(offsets["LeftToeBase"][2])
        """How far the toe joint is in front of the ankle."""
        self.instep = float(-offsets["LeftToeBase"][1])
        """How far it is below."""
        self.ankles = np.array([on_floor(stance.ankles[side]) for side in SIDES])
        self.toe_out = np.array([stance.toe_out[side] for side in SIDES])

    def overlap(
        self,
        sides: Array,
        ankles: Places,
        yaws: Array,
        others: Places,
        other_yaws: Array,
        headings: Array,
    ) -> Array:
        """Return the metres that each foot must move outwards to stay on its side of the other."""
        ends = self.arch * np.array([[-self.foot["heel"] / 2], [1 + self.foot["toes"] / 2]])
        across = sides * turned(-headings)
        inner = ((ankles + ends * turned(yaws)) * across).imag.min(axis=0)
        outer = ((others + ends * turned(other_yaws)) * across).imag.max(axis=0)
        # Well in front of the other, a foot may come nearer to its line.
        apart = np.abs(((ankles - others) * across).real) / self.arch
        gap = self.arch * self.foot["gap"] * mix((1, 0.2), apart / 2 - 1)
        return np.asarray(np.maximum(outer + gap - inner, 0))
