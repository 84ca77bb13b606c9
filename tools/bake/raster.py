"""What a bake needs a rasteriser for: filling texture space, and finding what is hidden."""

from collections.abc import Iterable, Iterator
from functools import cache

import moderngl
import numpy as np
from scipy import ndimage

from mien.avatar.rotation import between, matrix
from mien.performance import Floats
from mien.render.context import open_context
from tools.bake.surface import Array, Mask, Surface, triangles

_VERTEX = """#version 330
uniform mat3 turn; in vec3 place; in vec3 value; out vec3 carried;
void main() { carried = value; gl_Position = vec4(turn * place, 1.0); }"""
_FRAGMENT = """#version 330
in vec3 carried; out vec4 colour;
void main() { colour = vec4(carried, gl_FragCoord.z * 2.0 + 1.0); }"""
_DEPTH_SIZE = 640
_DIRECTIONS = 96


@cache
def _program() -> moderngl.Program:
    context = open_context()
    context.gc_mode = "auto"
    context.enable(moderngl.DEPTH_TEST)
    return context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)


def _draws(corners: Array, values: Array, turns: Iterable[Array], size: int) -> Iterator[Floats]:
    """Yield for each turn each pixel's value, and then its depth plus 2, or 0 where it is empty."""
    program = _program()
    context = program.ctx
    target = context.simple_framebuffer((size, size), dtype="f4")
    data = context.buffer(np.hstack([corners, values]).astype("f4").tobytes())
    array = context.vertex_array(program, [(data, "3f 3f", "place", "value")])
    pixels = np.empty((size, size, 4), np.float32)
    for turn in turns:
        target.use()
        target.clear()
        program["turn"].write(turn.T.astype("f4").tobytes())
        array.render()
        target.read_into(pixels, components=4, dtype="f4")
        yield pixels


class Texels:
    """The texels that a surface covers, in a square texture."""

    def __init__(self, surface: Surface, size: int) -> None:
        self.size = size
        self._quads = surface.quads
        uvs = surface.uvs[surface.uv_quads[:, [0, 1, 2, 0, 2, 3]].ravel()]
        self._corners = np.pad(uvs * 2 - 1, ((0, 0), (0, 1)))
        self.covered: Mask = self._draw(self._corners)[..., 3] > 0
        self._nearest = tuple(ndimage.distance_transform_edt(~self.covered, return_indices=True)[1])

    def _draw(self, values: Array) -> Floats:
        return next(_draws(self._corners, values, [np.eye(3)], self.size))

    def of_corners(self, values: Array) -> Array:
        """Interpolate (face, corner, up to 3) values at every covered texel."""
        rows = values[:, [0, 1, 2, 0, 2, 3]].reshape(len(self._corners), -1)
        padded = np.pad(rows, ((0, 0), (0, 3 - rows.shape[1])))
        drawn = self._draw(padded)[self.covered].astype(np.float64)
        return drawn[:, 0] if values.ndim == 2 else drawn[:, : rows.shape[1]]

    def of_vertices(self, values: Array) -> Array:
        return self.of_corners(values[self._quads].astype(np.float64))

    def picture(self, values: Array) -> Array:
        """Lay out a value for each covered texel, and bleed them over the rest."""
        picture = np.zeros((self.size, self.size, *values.shape[1:]))
        picture[self.covered] = values
        return picture[self._nearest]


def openness(points: Array, normals: Array, occluders: list[Surface], margin: float) -> Array:
    """Return the share of the sky that each point sees, weighted by the cosine to its normal.

    Occluders count up to `margin` metres beyond the points' bounding sphere.
    """
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    radius = np.linalg.norm(points - centre, axis=1).max() + margin
    corners = np.concatenate([s.positions[triangles(s.quads)] for s in occluders]) - centre
    corners = corners[np.linalg.norm(corners[:, 0], axis=1) < radius].reshape(-1, 3) / radius
    pixel = 2 / _DEPTH_SIZE
    lifted = (points - centre) / radius + normals * 1.5 * pixel

    height = 1 - (2 * np.arange(_DIRECTIONS) + 1) / _DIRECTIONS
    angle = np.arange(_DIRECTIONS) * np.pi * (3 - np.sqrt(5))
    ring = np.sqrt(1 - height**2)
    seen, total = np.zeros(len(points)), np.full(len(points), 1e-9)
    directions = np.column_stack([ring * np.cos(angle), height, ring * np.sin(angle)])
    turns = matrix(between(directions, (0, 0, -1)))
    views = _draws(corners, corners, turns, _DEPTH_SIZE)
    for direction, turn, view in zip(directions, turns, views, strict=True):
        x, y, z = (lifted @ turn.T).T
        row, column = np.clip((np.stack([y, x]) + 1) / pixel, 0, _DEPTH_SIZE - 1).astype(int)
        nearest = view[row, column, 3]
        cosine = np.maximum(normals @ direction, 0)
        seen += cosine * ((nearest == 0) | (z < nearest - 2 + pixel))
        total += cosine
    return seen / total
