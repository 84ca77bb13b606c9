"""Keeping a moving actor in sight: the camera slides with them, and what is in its way fades."""

from dataclasses import replace

import numpy as np

from mien.scene.camera import Array, Camera

_SLACK, _LEAST_SLACK = 0.45, 0.06
"""How far the eyes may stray before a close shot goes with them: a share of the picture's
half size, and at least these metres. Towards the lens, where it shows less, twice as far."""
_OFF_CENTRE = 0.3
"""The most that a full shot keeps towards the middle of the stage, of the picture's half width."""

_FACE_AND_CHEST = np.array([(-0.2, -0.35), (0.2, 0.12)])
"""What must stay in sight, in metres from the eyes."""
_FADE = 0.1
_BODY_DEPTH = 0.2
_GHOST = 0.25


def followed(home: Camera, shot: str, place: Array, strayed: Array) -> Camera:
    """Return the camera for an actor who has walked to `place`.

    Their eyes have `strayed` from where they would rest, as when they bend or start to walk.
    """
    width, height = home.half_size
    if shot == "full":
        # One who is placed at a side of the picture has no room to spare there.
        spare = max(width - abs(home.centre[0] - home.position[0]) * 1.5 - 0.7, 0)
        most = min(_OFF_CENTRE * width, spare)
        aside = np.array([most * np.tanh(place[0] / 2), 0, 0])
        return replace(home, position=home.position + place, centre=home.centre + place - aside)
    if shot == "portrait":
        return home
    across = min(width - abs(home.centre[0] - home.position[0]), 1.3 * height)
    slack = np.maximum(_SLACK * np.array([across, height, across]), _LEAST_SLACK) * (1, 1, 2)
    # The camera takes up what is beyond the slack, starting gently.
    beyond = np.maximum(np.abs(strayed) - slack, 0)
    ease = slack / 4
    shift = place + np.sign(strayed) * (beyond - ease * np.tanh(beyond / ease))
    return replace(home, position=home.position + shift, centre=home.centre + shift)


def opacities(boxes: Array, camera: Camera, eyes: Array, shot: str) -> Array:
    """Return how solid each box is drawn: less than 1 as it comes between the lens and the face."""
    lens, low, high = camera.position, boxes[:, 0], boxes[:, 1]
    distance = lens[2] - eyes[2]
    # Where the part that is in front of the actor falls on their plane.
    depths = np.clip(lens[2] - boxes[:, :, 2], 0.02, distance)
    corners = (boxes[:, :, None, :2] - lens[:2]) * (distance / depths)[:, None, :, None] + lens[:2]
    least, most = eyes[:2] + _FACE_AND_CHEST
    apart = np.maximum(corners.min(axis=(1, 2)) - most, least - corners.max(axis=(1, 2)))
    out_of_the_way = np.maximum(eyes[2] + _BODY_DEPTH - high[:, 2], low[:, 2] - lens[2])
    share = np.clip(np.maximum(apart.max(axis=1), out_of_the_way) / _FADE, 0, 1)
    faintest = _GHOST if shot == "full" else 0.0
    solid: Array = 1 - (1 - faintest) * (1 - share * share * (3 - 2 * share))
    return solid
