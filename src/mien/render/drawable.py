"""One mesh of an actor, uploaded and ready for each pass."""

import io
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mien.avatar.model import Mesh
from mien.render.programs import UNITS, Programs
from mien.render.skin import Skin

if TYPE_CHECKING:
    import moderngl

_SEE_THROUGH = ("veil", "fringe", "hair")
_TWO_SIDED = ("fringe", "cloth")
_SHADOW_DETAIL = 0.01
"""The metres within which the vertices that cast a shadow are merged."""
_SHADOWING = ("skin", "cloth", "hair")
_FIXED = {"tangent": "TANGENT", "uv": "TEXCOORD_0", "joints": "JOINTS_0", "weights": "WEIGHTS_0"}


class Drawable:
    def __init__(
        self,
        context: "moderngl.Context",
        programs: Programs,
        skin: Skin,
        mesh: Mesh,
        shown: NDArray[np.bool_],
        bone_count: int,
    ) -> None:
        """`shown` picks the triangles that can come into the picture of an upright actor."""
        self._context, self._programs, self._mesh = context, programs, mesh
        self._skin = skin
        self._weights: list[float] = []
        self._shape = context.buffer(mesh.shaped({}).tobytes(), dynamic=True)
        self._textures = {
            UNITS[f"{name}Map"]: _texture(context, data)
            for name, data in mesh.material.images.items()
        }
        ones = np.ones((len(mesh.attributes["POSITION"]), 4))
        fixed = {name: mesh.attributes.get(key, ones) for name, key in _FIXED.items()}
        fixed["occlusion"] = mesh.attributes.get("COLOR_0", ones)[:, :1]
        inputs: dict[str, tuple[object, ...]] = {
            name: (context.buffer(values.astype("f4").tobytes()), f"{values.shape[1]}f", name)
            for name, values in fixed.items()
        }
        shading = mesh.material.shading
        common = [shading.upper(), f"BONE_COUNT {bone_count}"]
        if shading == "skin":
            inputs |= skin.inputs
        common += ["NORMAL_MAP"] if "normal" in mesh.material.images else []

        self._inputs, self._defines = inputs, common
        self._passes = self._upright = self._arrays(mesh.triangles[shown])
        self._whole = self._upright if shown.all() else None

    def show(self, *, whole: bool) -> None:
        """Draw all the triangles from now on, or only those that were picked."""
        if whole and self._whole is None:
            self._whole = self._arrays(self._mesh.triangles)
        self._passes = self._whole if whole and self._whole else self._upright

    def _arrays(self, triangles: NDArray[np.uint32]) -> dict[str, "moderngl.VertexArray"]:
        shading = self._mesh.material.shading
        passes = {"blended" if shading in _SEE_THROUGH else "solid": (triangles, "actor.frag", "")}
        if shading == "skin":
            # Water has a program of its own, since a CPU pays for a branch that is not taken.
            passes["wet"] = (triangles, "actor.frag", "WET")
        if shading in _SHADOWING:
            passes["shadow"] = (_casters(self._mesh, triangles), "shadow.frag", "SHADOW")
        arrays = {}
        for stage, (drawn, fragment, define) in passes.items():
            # Compiled even if there is nothing to draw yet, to get the uniforms that are set once.
            program = self._programs.get("actor.vert", fragment, *self._defines, *define.split())
            used = set(program)
            layout = ("3f 3f", "position", "normal") if "normal" in used else ("3f 12x", "position")
            content = [(self._shape, *layout), *(v for k, v in self._inputs.items() if k in used)]
            if len(drawn):
                indices = self._context.buffer(drawn.tobytes())
                arrays[stage] = self._context.vertex_array(program, content, indices)
        return arrays

    def shape(self, morphs: Mapping[str, float]) -> None:
        weights = [morphs.get(name, 0.0) for name in self._mesh.morph_names]
        if self._passes and weights != self._weights:
            self._weights = weights
            self._shape.write(self._mesh.shaped(morphs).tobytes())

    def draw(self, stage: str) -> None:
        """Draw what this mesh has in the "shadow", "solid" or "blended" pass."""
        if stage not in self._passes:
            return
        context, material = self._context, self._mesh.material
        (context.disable if material.shading in _TWO_SIDED else context.enable)(context.CULL_FACE)
        for unit, texture in self._textures.items():
            texture.use(unit)
        self._programs.set(roughnessFactor=material.roughness)
        if material.shading == "hair" and stage == "blended":
            # The locks are stored innermost first, so far side, then near, is back to front.
            context.cull_face = "front"
            self._passes[stage].render()
            context.cull_face = "back"
        wet = self._passes.get("wet") if self._skin.wet and stage == "solid" else None
        (wet or self._passes[stage]).render()


def _casters(mesh: Mesh, triangles: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Return a coarse copy of the triangles, less the see-through ones, for a soft shadow."""
    if mesh.material.shading == "hair":
        with Image.open(io.BytesIO(mesh.material.images["albedo"])) as image:
            alpha = np.asarray(image.getchannel("A").resize((32, 32), Image.Resampling.BOX))
        x, y = (mesh.attributes["TEXCOORD_0"][triangles].mean(axis=1) * 31.99).astype(int).T
        triangles = triangles[alpha[y, x] > 200]
    cells = np.floor(mesh.attributes["POSITION"] / _SHADOW_DETAIL) @ (1.0, 1e4, 1e8)
    _, first, cell = np.unique(cells, return_index=True, return_inverse=True)
    merged = first[cell][triangles].astype(np.uint32)
    kept: NDArray[np.uint32] = merged[(merged != np.roll(merged, 1, axis=1)).all(axis=1)]
    return kept


def _texture(context: "moderngl.Context", data: bytes) -> "moderngl.Texture":
    with Image.open(io.BytesIO(data)) as image:
        texture = context.texture(image.size, 4, image.convert("RGBA").tobytes())
    texture.build_mipmaps()
    texture.filter = (context.LINEAR_MIPMAP_NEAREST, context.LINEAR)
    texture.repeat_x = texture.repeat_y = False
    return texture
