"""What a frame's curves do to the skin and the eyes."""

from typing import TYPE_CHECKING

from mien.avatar.cast import Member
from mien.avatar.model import Model
from mien.performance import Performance
from mien.render.programs import Programs

if TYPE_CHECKING:
    import moderngl


class Skin:
    def __init__(
        self,
        context: "moderngl.Context",
        programs: Programs,
        model: Model,
        member: Member,
        density: float,
    ) -> None:
        """`density` is the picture's pixels to a metre, at the face."""
        self._programs = programs

    def prepare(self, performance: Performance, frame: int) -> None:
        """Set what the actor's shaders read. It may leave any framebuffer in use."""
        pupil = performance.curves.get("pupil")
        self._programs.set(pupil=0.4 if pupil is None else pupil[frame])
