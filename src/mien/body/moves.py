"""The ways in which trunk and head move, each as degrees on a few bones."""

import numpy as np

# For each way of moving, the degrees that one unit of it adds to each bone. The first five are
# in degrees themselves.
_MOVES: dict[str, dict[str, tuple[float, float, float]]] = {
    "nod": {"Head": (0.62, 0, 0), "Neck": (0.3, 0, 0), "Spine2": (0.08, 0, 0)},
    "turn": {"Head": (0, 0.55, 0), "Neck": (0, 0.3, 0), "Spine1": (0, 0.15, 0)},
    "tilt": {"Head": (0, 0, 0.62), "Neck": (0, 0, 0.3), "Spine2": (0, 0, 0.08)},
    "lean": {"Spine": (0.55, 0, 0), "Spine1": (0.45, 0, 0), "Head": (-1.0, 0, 0)},
    "twist": {
        "Spine": (0, 0.3, 0),
        "Spine1": (0, 0.35, 0),
        "Spine2": (0, 0.35, 0),
        "Neck": (0, -0.4, 0),
        "Head": (0, -0.6, 0),
    },
    "bend": {
        "Spine": (0, 0, 0.5),
        "Spine1": (0, 0, 0.5),
        "Neck": (0, 0, -0.4),
        "Head": (0, 0, -0.4),
    },
    "breath": {
        "Spine1": (-0.35, 0, 0),
        "Spine2": (-0.75, 0, 0),
        "Neck": (1.0, 0, 0),
        "LeftShoulder": (0, 0.4, 1.3),
        "RightShoulder": (0, -0.4, -1.3),
        "LeftArm": (0.9, 0, -1.0),
        "RightArm": (0.9, 0, 1.0),
    },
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
    "weight": {
        "Hips": (0, 1.5, 2.2),
        "Spine": (0, -0.6, -1.3),
        "Spine1": (0, -0.6, -1.2),
        "Neck": (0, -0.3, 0.3),
        "LeftArm": (0, 0, 1.2),
        "RightArm": (0, 0, 1.2),
    },
}
MOVES = (*_MOVES, "gaze_left", "gaze_up")
"""The last two are the degrees by which the eyes look past what they are on."""

SIDEWAYS = ("turn", "tilt", "twist", "bend", "sway", "weight", "gaze_left")
"""Those that change their sign in a mirror."""

MOVED = tuple(dict.fromkeys(bone for bones in _MOVES.values() for bone in bones))
DEGREES = {
    move: np.array([bones.get(bone, (0, 0, 0)) for bone in MOVED], float)[:, None]
    for move, bones in _MOVES.items()
}
"""For each move, (bone of MOVED, 1, 3) degrees."""

SHIFTS = {"sway": (0.008, 0.0015), "weight": (0.02, 0.004)}
"""The metres that the hips go sideways, and sink to keep the feet within reach."""
