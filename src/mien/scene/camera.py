"""Shots: where the camera stands for an actor of a given height."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mien.errors import InputError, suggest

Array = NDArray[np.float64]

SHOTS = ("face", "bust", "full")

AUDIENCE_DISTANCE = 1.7
"""How far in front of the actor the viewer is, in metres, at the height of the eyes."""

# Metres above and below the eyes, and the least width, that the picture holds.
# The "portrait" is `mien face`.
_FRAMES = {
    "portrait": (0.135, 0.17, 0.23),
    "face": (0.16, 0.22, 0.26),
    "bust": (0.175, 0.385, 0.46),
}


@dataclass(frozen=True)
class Camera:
    """A level camera that looks along -Z, with its lens shifted so that uprights stay upright."""

    position: Array
    centre: Array
    """The middle of the picture, on the plane that the actor's eyes are in."""
    half_size: tuple[float, float]
    """Half the picture's width and height on that plane, in metres."""

    def matrix(self) -> Array:
        """Return the 4×4 matrix from world to clip space."""
        shift_x, shift_y, distance = (self.centre - self.position) * (1, 1, -1)
        near, far = distance / 3, distance + 4
        width, height = self.half_size
        lens = np.array(
            [
                [distance / width, 0, shift_x / width, 0],
                [0, distance / height, shift_y / height, 0],
                [0, 0, (far + near) / (near - far), 2 * far * near / (near - far)],
                [0, 0, -1, 0],
            ]
        )
        view = np.eye(4)
        view[:3, 3] = -self.position
        matrix: Array = lens @ view
        return matrix


def frame(shot: str, eyes: Array, aspect: float) -> Camera:
    """Return the camera for an actor whose eyes rest at `eyes`; `aspect` is width over height."""
    position = eyes + np.array([0, 0, AUDIENCE_DISTANCE])
    if shot == "full":
        above, below, least_width = 0.25, eyes[1] + 0.13, 0.9
        position += (0, -0.22 * eyes[1], 2.6)
    elif shot in _FRAMES:
        above, below, least_width = _FRAMES[shot]
    else:
        raise InputError(
            f"There is no shot '{shot}'.{suggest(shot, SHOTS)} Use {', '.join(SHOTS)}."
        )
    height = max(above + below, least_width / aspect)
    # A picture that is taller than it need be gains mostly at the bottom, unless the feet show.
    spare = (height - above - below) * (0.5 if shot == "full" else 0.25)
    centre = eyes + np.array([0, above + spare - height / 2, 0])
    return Camera(position, centre, (height * aspect / 2, height / 2))
