"""The floor and walls of a scene, as triangles."""

import numpy as np

from mien.scene.shapes import Colour, Shape, block, joined, sheet
from mien.scene.things import Room

_FAR = 130.0
"""Beyond where any camera stands or looks, in metres."""
_DADO, _TRIM = 0.92, "#e9e5db"
_STUDIO_FLOOR = "#77808c"


def floor_of(room: Room | None) -> Shape:
    left, right, back = (room.left, room.right, room.back) if room else (-_FAR, _FAR, -_FAR)
    corners = np.array([[(x, 0.0, z) for x in (left, right)] for z in (back, _FAR)])
    return sheet(corners, (0, 1, 0), room.floor if room else _STUDIO_FLOOR)


def walls_of(room: Room) -> Shape:
    width, depth = room.right - room.left, _FAR - room.back
    middle = room.back + depth / 2
    return joined(
        [
            _wall(room, width).moved((room.left + room.right) / 2, 0, room.back),
            _wall(room, depth).spun("y", 90).moved(room.left, 0, middle),
            _wall(room, depth).spun("y", -90).moved(room.right, 0, middle),
        ]
    )


def _wall(room: Room, length: float) -> Shape:
    """Return a wall on z = 0, with a skirting board and a rail above its panelling."""

    def band(bottom: float, top: float, colour: Colour) -> Shape:
        corners = [[(x, y, 0.0) for x in (-length / 2, length / 2)] for y in (bottom, top)]
        return sheet(np.array(corners), (0, 0, 1), colour)

    return joined(
        [
            block((length, 0.11, 0.03), (0, 0, 0), _TRIM),
            block((length, 0.04, 0.03), (0, _DADO - 0.02, 0), _TRIM),
            band(0, _DADO, room.panels),
            band(_DADO, _FAR, room.walls),
        ]
    )
