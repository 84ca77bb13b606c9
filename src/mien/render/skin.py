"""What a frame's curves do to the skin and the eyes."""

from typing import TYPE_CHECKING

import numpy as np

from mien.avatar.cast import Member
from mien.avatar.face_space import FaceSpace
from mien.avatar.maps import CANVAS
from mien.avatar.masks import MOST_MASKS, Mask, masks_of
from mien.avatar.model import Model
from mien.performance import Performance
from mien.render.programs import Programs
from mien.render.relief import Relief
from mien.render.sheet import on_sheet
from mien.render.water import Water

if TYPE_CHECKING:
    import moderngl

_USUAL_PUPIL = 0.4
_DETAIL = (0.25, 4.0)
"""The least and most texels to a millimetre on a sheet."""
_BELOW_FACE = -330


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
        mesh = next(mesh for mesh in model.meshes if mesh.material.shading == "skin")
        space = FaceSpace.of(model, mesh)
        self._places = space.place(mesh.attributes["POSITION"])
        detail = float(np.clip(1.2 * density * space.scale, *_DETAIL))
        self._relief = Relief(context, programs, detail, member.lines)
        self._water = Water(context, programs, detail)
        self._masks: tuple[Mask, ...] = ()
        self._masks_text: str | None = None
        self.wet = False
        """Whether there are tears or sweat in the prepared frame."""

        # The seam at the back of the head is led round the sheet, not across it.
        places = self._places.copy()
        places[np.abs(places[:, 0]) > CANVAS.right + 25, 1] = _BELOW_FACE
        self._weights = context.buffer(reserve=len(places) * MOST_MASKS * 4)
        self.inputs = {
            "face": (context.buffer(on_sheet(places).astype("f4").tobytes()), "2f", "face"),
            "masks": (self._weights, "4f 4f", "masks", "moreMasks"),
        }
        """The vertex attributes that the skin has beyond those of any mesh."""

    def prepare(self, performance: Performance, frame: int) -> None:
        """Set what the actor's shaders read. It may leave any framebuffer in use."""
        curves = {name: float(c[frame]) for name, c in performance.curves.items() if "." in name}
        self._relief.draw(curves, performance.wrinkle_maps)
        self.wet = self._water.draw(curves)
        if performance.masks != self._masks_text:
            self._masks_text, self._masks = performance.masks, masks_of(performance.masks)
            weights = np.zeros((len(self._places), MOST_MASKS), np.float32)
            for column, mask in zip(weights.T, self._masks, strict=False):
                column[:] = mask.weights(self._places)
            self._weights.write(weights.tobytes())

        # Tints multiply, so their logarithms add. 2.2 takes a written colour to light.
        tints = np.zeros((MOST_MASKS, 4))
        for tint, mask in zip(tints, self._masks, strict=False):
            tint[:] = *(2.2 * np.log(np.maximum(mask.colour, 0.01))), mask.drain
            tint *= curves.get(mask.curve, 0.0)
        pupil = performance.curves.get("pupil")
        self._programs.set(
            tints=tints.reshape(2, 4, 4).swapaxes(1, 2),
            pupil=_USUAL_PUPIL if pupil is None else pupil[frame],
            welling=curves.get("tears.eyes", 0.0),
        )
