"""Shots: where the camera stands for an actor of a given height."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mien.errors import InputError, suggest
from mien.scene.setting import CENTRE, SIDES, Place

Array = NDArray[np.float64]

SHOTS = ("face", "bust", "full")

AUDIENCE_DISTANCE = 1.7
"""How far in front of the actor the viewer is, in metres, at the height of the eyes."""

# Metres above and below the eyes, and the least width, that the picture of an adult holds.
# The "portrait" is `mien face`.
_FRAMES = {
    "portrait": (0.135, 0.17, 0.23),
    "face": (0.16, 0.22, 0.26),
    "bust": (0.175, 0.56, 0.58),
}
_FULL, _FULL_IN_A_SCENE = (0.56, 0.14), (0.72, 0.32)
"""Metres above the eyes, which hold a raised hand, and below the feet."""
_NEAR, _FAR = 0.15, 300.0
_ADULT_EYES = 1.6
_HEAD_GROWTH = 0.35
"""A head's size goes with this power of the body's: a child's is nearly an adult's."""
_TO_CHIN = 0.12
_HEADROOM = 0.04
"""The least share of the picture that is clear above the hair."""
_ELBOW_ROOM = {"portrait": 0.17, "face": 0.2, "bust": 0.35, "full": 0.48}
"""Metres from the side of the picture to the middle of an actor who is placed there."""
_LEAST_SHIFT = 0.05
"""Metres that a place moves the actor in a picture too narrow for that."""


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
        near, far = _NEAR, _FAR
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


def frame(
    shot: str,
    eyes: Array,
    crown: float,
    aspect: float,
    place: Place = CENTRE,
    *,
    in_scene: bool = False,
) -> Camera:
    """Return the camera for an actor whose eyes rest at `eyes` and whose hair ends at `crown`.

    `aspect` is width over height. A place moves only the frame, so the actor still faces the lens.
    """
    body = eyes[1] / _ADULT_EYES
    head = body**_HEAD_GROWTH
    position = eyes + np.array([0, 0, AUDIENCE_DISTANCE])
    if shot == "full":
        # Furniture does not shrink with the actor.
        over, under = _FULL_IN_A_SCENE if in_scene else np.multiply(_FULL, body)
        above, below, least_width = over, eyes[1] + under, (1.5 if in_scene else 1.1) * body
        position += (0, -0.22 * eyes[1], 3.1 if in_scene else 2.6 * body)
    elif shot in _FRAMES:
        above, below, least_width = (head * metres for metres in _FRAMES[shot])
        # What is below the chin is body.
        below += max(_FRAMES[shot][1] - _TO_CHIN, 0) * (body - head)
    else:
        raise InputError(
            f"There is no shot '{shot}'.{suggest(shot, SHOTS)} Use {', '.join(SHOTS)}."
        )
    if shot != "portrait":
        above = max(above, crown - eyes[1] + _HEADROOM * (above + below))
    height = max(above + below, least_width / aspect)
    # A picture that is taller than it need be gains mostly at the bottom, unless the feet show.
    top = above + (height - above - below) * (0.5 if shot == "full" else 0.25)

    # A smaller actor keeps the bottom edge, so they never float; a larger one keeps the top.
    side, scale = place
    middle = top - height + height / scale / 2 if scale < 1 else top - height / scale / 2
    half_width, half_height = height * aspect / scale / 2, height / scale / 2
    room = max(half_width - _ELBOW_ROOM[shot] * body, min(half_width / 4, _LEAST_SHIFT))
    centre = eyes + np.array([room * (1 - SIDES.index(side)), middle, 0])
    return Camera(position, centre, (half_width, half_height))
