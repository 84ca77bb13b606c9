"""A take as the Live Link Face app records one: 52 morphs and nine angles, 60 rows a second.

Angles are radians. In the app's own takes the eye angles are those of the morphs' mirror image:
`RightEyeYaw` rises with `EyeLookInLeft`, and pitch with `EyeLookDown`. Ours keep those relations,
so a rig that is set up for the app looks where the actor did. The head's pitch is positive upwards.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mien.avatar.rig import MORPHS
from mien.avatar.rotation import IDENTITY, multiply
from mien.performance import Performance, frame_at

RATE = 60
ANGLES = tuple(
    part + angle for part in ("Head", "LeftEye", "RightEye") for angle in ("Yaw", "Pitch", "Roll")
)
COLUMNS = (*(name[0].upper() + name[1:] for name in MORPHS), *ANGLES)

_MOUTH = np.flatnonzero([name.startswith(("jaw", "mouth", "tongue")) for name in MORPHS])
_PARTING = {
    "jawOpen": 1.0,
    "mouthClose": -1.0,
    "mouthFunnel": 0.3,
    "mouthLowerDown": 0.15,
    "mouthUpperUp": 0.15,
    "mouthPress": -0.05,
    "mouthRoll": -0.05,
    "mouthShrugLower": -0.1,
}
"""Roughly how far the morphs with each prefix part the lips. It only ranks neighbouring frames."""

_ROWS_AT_ONCE = 4096

Table = NDArray[np.float64]


def write_csv(take: Performance, path: Path) -> None:
    rows = frame_at(take.duration, RATE) if take.frames else 0
    frames = _frame_table(take)
    closures = _closures(frames, take.fps, rows)
    numbers = ",".join(["%.10f"] * len(COLUMNS))
    with path.open("w", encoding="ascii", newline="\n") as file:
        file.write(",".join(("Timecode", "BlendShapeCount", *COLUMNS)) + "\n")
        for first in range(0, rows, _ROWS_AT_ONCE):
            block = np.arange(first, min(first + _ROWS_AT_ONCE, rows))
            table = _between(frames, block * take.fps / RATE)
            held = np.flatnonzero(closures[block] >= 0)
            table[np.ix_(held, _MOUTH)] = frames[np.ix_(closures[block[held]], _MOUTH)]
            for row, values in enumerate((table.round(6) + 0.0).tolist(), first):
                file.write(f"{_timecode(row)},{len(COLUMNS)},{numbers % tuple(values)}\n")


def _timecode(row: int) -> str:
    seconds, frame = divmod(row, RATE)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}:{frame:02}.000"


def _frame_table(take: Performance) -> Table:
    """Return a row of `COLUMNS` for each of the take's own frames."""
    table = np.zeros((take.frames, len(COLUMNS)))
    for column, name in enumerate(MORPHS):
        table[:, column] = np.clip(take.curves.get(name, 0.0), 0, 1)
    # A phone sees the head's whole turn, of which the neck makes a part.
    head = _angles(multiply(_turns(take, "Neck"), _turns(take, "Head"))) * (-1, -1, 1)
    eyes = [_angles(_turns(take, eye)) * (-1, 1, -1) for eye in ("RightEye", "LeftEye")]
    table[:, len(MORPHS) :] = np.hstack([head, *eyes])
    return table


def _turns(take: Performance, bone: str) -> Table:
    turns = take.rotations.get(bone, IDENTITY)
    return np.broadcast_to(turns, (take.frames, 4)).astype(np.float64)


def _angles(turns: Table) -> Table:
    """Return the turns about Y, X and Z that make each quaternion, X being made first, Z last."""
    x, y, z, w = turns.T
    return np.column_stack(
        [
            np.arcsin(np.clip(2 * (w * y - z * x), -1, 1)),
            np.arctan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)),
            np.arctan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)),
        ]
    )


def _between(frames: Table, positions: Table) -> Table:
    """Return the rows at fractional frame numbers. The last frame is held."""
    before = np.minimum(positions.astype(int), len(frames) - 1)
    after = np.minimum(before + 1, len(frames) - 1)
    share = (positions - before)[:, None]
    table: Table = frames[before] + (frames[after] - frames[before]) * share
    return table


def _closures(frames: Table, fps: float, rows: int) -> NDArray[np.int64]:
    """Return, for each row, the frame whose mouth it shows unblended, or -1.

    Blending two frames would open lips that meet for one frame only. So each frame in which the
    lips are at their nearest goes whole to the nearest row, the tightest winning a shared row.
    """
    chosen = np.full(rows, -1)
    if not rows:
        return chosen
    weights = [sum(w for start, w in _PARTING.items() if m.startswith(start)) for m in MORPHS]
    gap = frames[:, : len(MORPHS)] @ np.array(weights, float)
    edged = np.pad(gap, 1, mode="edge")
    before, after = edged[:-2], edged[2:]
    nearest = np.flatnonzero((gap <= np.minimum(before, after)) & (gap < np.maximum(before, after)))
    for frame in nearest[np.argsort(-gap[nearest], kind="stable")]:
        chosen[min(round(frame * RATE / fps), rows - 1)] = frame
    return chosen
