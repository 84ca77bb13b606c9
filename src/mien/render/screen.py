"""Passes that run a fragment shader over a whole target."""

from typing import TYPE_CHECKING

import numpy as np

from mien.render.programs import Programs

if TYPE_CHECKING:
    import moderngl


class Screen:
    def __init__(self, context: "moderngl.Context", programs: Programs, *shaders: str) -> None:
        """The shaders are compiled now, so that they get the uniforms that are set once."""
        self._context = context
        corners = context.buffer(np.array([-1, -1, 3, -1, -1, 3], "f4").tobytes())
        self._passes = {
            name: context.vertex_array(
                programs.get("screen.vert", f"{name}.frag"), [(corners, "2f", "corner")]
            )
            for name in shaders
        }

    def fill(self, target: "moderngl.Framebuffer", shader: str) -> None:
        target.use()
        self._context.enable_only(self._context.NOTHING)
        self._passes[shader].render()
