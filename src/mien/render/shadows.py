"""Soft shadows: the key light's on the actor, and the actor's on the floor."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from mien.avatar import rotation
from mien.avatar.rotation import Array
from mien.render.drawable import Drawable
from mien.render.programs import UNITS, Programs
from mien.render.screen import Screen

if TYPE_CHECKING:
    import moderngl

KEY_DIRECTION = rotation.unit((-0.52, 0.48, 0.71))

_CONTACT_REACH = 0.75
"""The metres of floor, each way from between the feet, that the contact shadow covers."""
_CONTACT_HEIGHTS = (-0.02, 0.2)
"""What is between these heights keeps the sky's light off the floor."""


class _DepthMap:
    """The mean and mean square of the actor's depth in one view, blurred."""

    def __init__(self, context: "moderngl.Context", programs: Programs, side: int) -> None:
        self._context, self._programs, self._side = context, programs, side
        self._screen = Screen(context, programs, "blur")
        self.moments, self._spare = (context.texture((side, side), 2, dtype="f4") for _ in "ab")
        for texture in (self.moments, self._spare):
            texture.repeat_x = texture.repeat_y = False
        depth = context.depth_renderbuffer((side, side))
        self._targets = context.framebuffer(self._spare), context.framebuffer(self.moments, depth)

    def draw(self, drawables: Sequence[Drawable], view: Array) -> None:
        self._programs.set(shadowMatrix=view)
        self._targets[1].use()
        self._targets[1].clear(1.0, 1.0)
        self._context.enable_only(self._context.DEPTH_TEST)
        for drawable in drawables:
            drawable.draw("shadow")
        for axis, source in enumerate((self.moments, self._spare)):
            source.use(UNITS["source"])
            self._programs.set(stride=np.eye(2)[axis] / self._side)
            self._screen.fill(self._targets[axis], "blur")


class KeyShadow:
    """A variance shadow map of the actor between two heights."""

    def __init__(
        self, context: "moderngl.Context", programs: Programs, bottom: float, top: float
    ) -> None:
        self._map = _DepthMap(context, programs, 256)
        radius = max((top - bottom) / 2 * 1.1, 0.36)
        across = rotation.unit(np.cross((0, 1, 0), KEY_DIRECTION))
        # Flipped like the camera's view.
        axes = np.array([across, np.cross(across, KEY_DIRECTION), -KEY_DIRECTION])
        self._view = np.eye(4)
        self._view[:3, :3] = axes / np.array([[radius], [radius], [max(radius, 0.6)]])
        self._view[:3, 3] = -self._view[:3, :3] @ (0, (top + bottom) / 2, 0.03)

    def draw(self, drawables: Sequence[Drawable], moved: Array) -> None:
        """Leave `shadowMap` and `shadowMatrix` ready, for an actor who has `moved` so far."""
        view = self._view.copy()
        view[:3, 3] -= view[:3, :3] @ moved
        self._map.draw(drawables, view)
        self._map.moments.use(UNITS["shadowMap"])


class FloorShadow:
    """The shadow that the key light throws, and the darkness where the feet touch."""

    def __init__(self, context: "moderngl.Context", programs: Programs) -> None:
        self._context, self._programs = context, programs
        self._map = _DepthMap(context, programs, 160)
        # In metres from between the feet, as far as floor.frag lets the shadow reach.
        corners = np.array([(-0.75, 0.75), (0.9, 0.75), (-0.75, -1.9), (2.3, -1.9)], "f4")
        self._patch = context.vertex_array(
            programs.get("floor.vert", "floor.frag"),
            [(context.buffer(corners.tobytes()), "2f", "corner")],
        )

    def look_up(self, drawables: Sequence[Drawable], feet: Array) -> None:
        """Find the actor's height over each point of the floor. This changes `shadowMatrix`."""
        low, high = _CONTACT_HEIGHTS
        view = np.zeros((4, 4))
        view[0, 0], view[1, 2] = 1 / _CONTACT_REACH, -1 / _CONTACT_REACH
        view[2, 1], view[3, 3] = 2 / (high - low), 1
        view[:3, 3] = -view[:3, :3] @ (feet[0], (low + high) / 2, feet[2])
        self._map.draw(drawables, view)
        self._programs.set(contactMatrix=view, feet=feet)

    def draw(self) -> None:
        """Draw it as black with an alpha, into the target that is in use, behind furniture."""
        self._map.moments.use(UNITS["contactMap"])
        self._context.enable_only(self._context.DEPTH_TEST)
        self._patch.render(self._context.TRIANGLE_STRIP)
