"""The body channel: takes timed commands, and gives bone rotations."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from mien.avatar import rotation
from mien.avatar.rig import SIDES
from mien.avatar.rotation import Array
from mien.avatar.skeleton import Skeleton
from mien.body.stance import Stance
from mien.scene.camera import AUDIENCE_DISTANCE
from mien.timeline import Envelope, Levels, Timeline

# For each way of moving, the degrees that one unit of it adds to each bone. The head's three are
# in degrees, and the chest takes a small part in them.
_MOVES: dict[str, dict[str, tuple[float, float, float]]] = {
    "nod": {"Head": (0.62, 0, 0), "Neck": (0.3, 0, 0), "Spine2": (0.08, 0, 0)},
    "turn": {"Head": (0, 0.55, 0), "Neck": (0, 0.3, 0), "Spine1": (0, 0.15, 0)},
    "tilt": {"Head": (0, 0, 0.62), "Neck": (0, 0, 0.3), "Spine2": (0, 0, 0.08)},
    "breath": {
        "Spine1": (-0.35, 0, 0),
        "Spine2": (-0.75, 0, 0),
        "Neck": (1.0, 0, 0),
        "LeftShoulder": (0, 0.4, 1.3),
        "RightShoulder": (0, -0.4, -1.3),
        "LeftArm": (0.9, 0, -1.0),
        "RightArm": (0.9, 0, 1.0),
    },
    "lean": {"Spine": (0.55, 0, 0), "Spine1": (0.45, 0, 0), "Head": (-1.0, 0, 0)},
    "slump": {
        "Spine1": (2.0, 0, 0),
        "Spine2": (3.5, 0, 0),
        "Neck": (1.5, 0, 0),
        "Head": (-7.0, 0, 0),
        "LeftShoulder": (0, -6, -3),
        "RightShoulder": (0, 6, 3),
        "LeftArm": (-4, 5, 3),
        "RightArm": (-4, -5, -3),
    },
    "hunch": {
        "LeftShoulder": (0, -2, 8),
        "RightShoulder": (0, 2, -8),
        "LeftArm": (0, 2, -8),
        "RightArm": (0, -2, 8),
    },
    "sway": {"Hips": (0, 0.6, 0.5), "Spine": (0, 0, -0.2), "Spine1": (0, 0, -0.2)},
}
_MOVED = list(dict.fromkeys(bone for bones in _MOVES.values() for bone in bones))
_DEGREES = {
    move: np.array([bones.get(bone, (0, 0, 0)) for bone in _MOVED], float)[:, None]
    for move, bones in _MOVES.items()
}
_SWAY_METRES = np.array([0.008, 0.0, 0.0])
_SWAY_DIP = 0.0015
"""The metres that the hips sink as they sway, which keeps the feet within reach."""
_GAZE = ("gaze_left", "gaze_up")


@dataclass(frozen=True)
class Poses:
    rotations: dict[str, Array]
    root: Array
    targets: dict[str, Array]
    eyes: Array
    """The eyes' turn within the head in each frame: degrees left, and up."""


class Body:
    def __init__(self, skeleton: Skeleton, fps: float) -> None:
        self._skeleton = skeleton
        self._stance = Stance(skeleton)
        self._timeline = Timeline([*_MOVES, *_GAZE], fps)
        self._fps = fps
        bones = self._stance.angles
        self._rest = rotation.from_degrees(list(bones.values()))[:, None]
        self._angles = np.array([bones[bone] for bone in _MOVED])[:, None]
        self._between_eyes = skeleton.eyes
        self._eyes = np.array([skeleton.offsets[f"{side}Eye"] for side in SIDES])[:, None]
        self._layers: dict[str, Levels[str]] = {}

    def move(self, amounts: Mapping[str, float], envelope: Envelope, tag: str = "") -> None:
        """Add "nod", "turn", "tilt" or "lean", in degrees, or a share of another move.

        "gaze_left" and "gaze_up" are the degrees by which to look past the viewer.
        """
        self._timeline.pulse(amounts, envelope, tag)

    def hold(self, layer: str, amounts: Mapping[str, float], start: float, seconds: float) -> None:
        """Go to amounts of the same moves, and stay. The layers add up."""
        self._layers.setdefault(layer, Levels()).glide(amounts, start, seconds)

    def cancel(self, tag: str, now: float) -> None:
        self._timeline.cancel(tag, now)

    def take(self, frames: range) -> Poses:
        stance, curves = self._stance, self._timeline.take(frames)
        times = np.arange(frames.start, frames.stop) / self._fps
        for layer in self._layers.values():
            for move, curve in layer.take(times).items():
                curves[move] += curve
        angles = self._angles + sum(curves[move][:, None] * _DEGREES[move] for move in _MOVES)
        rotations = dict(zip(stance.angles, self._rest.repeat(len(frames), axis=1), strict=True))
        rotations.update(zip(_MOVED, rotation.from_degrees(angles), strict=True))
        root = stance.root + curves["sway"][:, None] * _SWAY_METRES
        root[:, 1] -= _SWAY_DIP * curves["sway"] ** 2
        rotations |= stance.legs(rotations["Hips"], root)

        aside = np.tan(np.radians([curves[name] for name in _GAZE]))
        gaze = self._between_eyes + AUDIENCE_DISTANCE * np.column_stack(
            [*aside, np.ones(len(frames))]
        )
        position, head = self._skeleton.place(rotations, root, ("Head",))["Head"]
        sights = rotation.rotate(rotation.inverse(head), gaze - position) - self._eyes
        rotations["LeftEye"], rotations["RightEye"] = rotation.between((0, 0, 1), sights)
        x, y, z = (sights[0] + sights[1]).T
        eyes = np.degrees(np.column_stack([np.arctan2(x, z), np.arctan2(y, np.hypot(x, z))]))

        feet = {
            f"{side}Foot": ankle[None].repeat(len(frames), 0)
            for side, ankle in stance.ankles.items()
        }
        return Poses(rotations, root, {"gaze": gaze} | feet, eyes)
