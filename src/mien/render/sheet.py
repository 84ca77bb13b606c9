"""A picture in face space that decals are drawn on, for the skin's shader to read."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from mien.avatar.maps import CANVAS, Area
from mien.render.programs import UNITS, Programs

if TYPE_CHECKING:
    import moderngl

_CORNER = np.array(CANVAS[:2], float)
_SPAN = np.array(CANVAS[2:]) - _CORNER


def on_sheet(places: ArrayLike) -> np.ndarray:
    """Return the texture coordinates of places in face space."""
    coordinates: np.ndarray = (np.asarray(places) - _CORNER) / _SPAN
    return coordinates


class Sheet:
    """Its texels are signed, and decals add up on it."""

    def __init__(
        self, context: "moderngl.Context", programs: Programs, sampler: str, detail: float
    ) -> None:
        """`detail` is the texels to a millimetre."""
        self._context, self._programs, self._unit = context, programs, UNITS[sampler]
        width, height = np.ceil(_SPAN * detail).astype(int).tolist()
        self._texture = context.texture((width, height), 4, dtype="f2")
        self._texture.repeat_x = self._texture.repeat_y = False
        self._target = context.framebuffer(self._texture)
        self._corners = context.buffer(np.array([0, 0, 1, 0, 0, 1, 1, 1], "f4").tobytes())
        self._quads: dict[str, moderngl.VertexArray] = {}

    def clear(self) -> None:
        self._target.use()
        self._target.clear()
        self._texture.use(self._unit)

    def add(self, shader: str, area: Area, **uniforms: ArrayLike) -> None:
        """Draw a decal by one of the ways in decal.frag."""
        context = self._context
        if shader not in self._quads:
            program = self._programs.get("decal.vert", "decal.frag", shader)
            self._quads[shader] = context.vertex_array(program, [(self._corners, "2f", "corner")])
        self._programs.set(area=on_sheet([area[:2], area[2:]]).ravel(), **uniforms)
        context.enable_only(context.BLEND)
        context.blend_func = context.ONE, context.ONE
        self._quads[shader].render(context.TRIANGLE_STRIP)


def decal_texture(context: "moderngl.Context", texels: np.ndarray) -> "moderngl.Texture":
    """Upload (height, width, 4) bytes, top row first."""
    texture = context.texture(texels.shape[1::-1], 4, np.ascontiguousarray(texels).tobytes())
    texture.build_mipmaps()
    texture.filter = (context.LINEAR_MIPMAP_NEAREST, context.LINEAR)
    texture.repeat_x = texture.repeat_y = False
    return texture
