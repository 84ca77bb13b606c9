"""Draws a scene. It is a picture of its own behind the actor, kept while the camera is still.

In the actor's layer, furniture is drawn only as depth, which leaves a hole where it hides them.
"""

from typing import TYPE_CHECKING

import numpy as np
from PIL import Image, ImageFilter

from mien.render.context import is_software
from mien.render.daylight import daylight
from mien.render.edges import smooth_edges
from mien.render.pixels import Pixels, channels, packed
from mien.render.programs import UNITS, Programs
from mien.render.shadows import KEY_DIRECTION
from mien.scene.camera import Camera
from mien.scene.following import opacities
from mien.scene.furniture import shape_of
from mien.scene.shapes import Shape
from mien.scene.shell import floor_of, walls_of
from mien.scene.stage import scene_of
from mien.scene.things import Array

if TYPE_CHECKING:
    import moderngl

NO_WALLS = (-1e4, 1e4, -1e4)

_SOFT_ROWS = {"face": 110, "bust": 200}
"""A close shot's scene is out of focus, so it is drawn with about this many rows."""
_SAMPLES = 4
_MOST_MULTISAMPLED_ON_A_CPU = 960 * 540
_MOST_PIXELS = 2560 * 1440
_LAMP_LIGHT = (3.2, 2.0, 0.9)
_FLAT = 0.02
"""What is lower than this takes the actor's shadow, as the floor does."""
_REACH = 1.1
"""The metres from the actor's middle within which an object can cover a part of them."""
_SHADOW_REACH = 2.0


class Scenery:
    def __init__(
        self,
        context: "moderngl.Context",
        programs: Programs,
        text: str,
        size: tuple[int, int],
        shot: str,
    ) -> None:
        self._context, self._programs, self._size, self._shot = context, programs, size, shot
        scene = scene_of(text)
        self.text, self._room = text, scene.room
        things = scene.objects + scene.decor
        shapes = [shape_of(thing) for thing in things]
        self._boxes = np.array([thing.box for thing in things]).reshape(-1, 2, 3)
        self._solid = np.ones(len(things))
        self._colours = [self._array(shape, "set.frag") for shape in shapes]
        self._depths = [self._array(shape, "depth.frag") for shape in shapes]
        if room := scene.room:
            self._shell = [
                self._array(floor_of(room), "set.frag", "SHELL", room.flooring.upper()),
                self._array(walls_of(room), "set.frag", "SHELL", "WALLS"),
            ]
        else:
            self._shell = [self._array(floor_of(None), "set.frag", "OPEN", "TILES")]
        self.walls = (room.left, room.right, room.back) if room else NO_WALLS

        standing = [s for s, box in zip(shapes, self._boxes, strict=True) if box[1, 1] > _FLAT]
        light = daylight(standing, KEY_DIRECTION)
        self._daylight = context.texture3d(light.shares.shape[2::-1], 4, light.shares.tobytes())
        self._daylight.repeat_x = self._daylight.repeat_y = self._daylight.repeat_z = False
        lamps = [t.position + t.size * (0, 0.9, 0) for t in things if t.model == "lamp"]
        programs.set(
            keyDirection=KEY_DIRECTION,
            gridCorner=light.corner,
            gridExtent=light.extent,
            gridCell=light.cell,
            lamp=lamps[0] if lamps else (0, 0, 0),
            lampLight=_LAMP_LIGHT if lamps else (0, 0, 0),
        )

        scale = min(_SOFT_ROWS.get(shot, np.inf) / min(size), (_MOST_PIXELS / np.prod(size)) ** 0.5)
        width, height = (max(round(side * min(scale, 1)), 1) for side in size)
        affordable = width * height <= _MOST_MULTISAMPLED_ON_A_CPU or not is_software(context)
        samples = min(_SAMPLES, context.max_samples) if affordable else 0
        self._target = context.simple_framebuffer((width, height), samples=samples)
        self._resolved = self._target
        if samples:
            self._resolved = context.framebuffer(context.renderbuffer((width, height)))
        self._drawn: tuple[object, ...] = ()
        self._behind: Pixels | None = None
        self._picture: Pixels

    def look(self, camera: Camera, eyes: Array) -> None:
        """Start a frame, for which the programs already have the camera."""
        self._camera, self._eyes = camera, eyes
        self._solid = opacities(self._boxes, camera, eyes, self._shot)

    def over(self, backdrop: Pixels, with_shell: bool) -> Pixels:
        """Return the scene over a backdrop, with or without its floor and walls.

        The caller must not change it.
        """
        view = (self._camera.matrix().tobytes(), (self._solid == 1).tobytes(), with_shell)
        if view != self._drawn or backdrop is not self._behind:
            picture = self._photograph(with_shell)
            if not (with_shell and self._room):
                behind = Image.fromarray(channels(backdrop))
                picture = packed(
                    np.asarray(Image.alpha_composite(behind, _image(picture).convert("RGBA")))
                )
            self._drawn, self._behind, self._picture = view, backdrop, picture
        return self._picture

    def mask(self, with_shadow: bool) -> None:
        """Draw the depth of what may hide the actor or their shadow, into the target in use."""
        low, high = self._boxes[:, 0] - self._eyes, self._boxes[:, 1] - self._eyes
        reach = _SHADOW_REACH if with_shadow else _REACH
        near = (low[:, 0] < reach) & (high[:, 0] > -_REACH) & (high[:, 2] > -reach)
        self._context.enable_only(self._context.DEPTH_TEST | self._context.CULL_FACE)
        for number in np.flatnonzero(near & (self._solid == 1) & (self._boxes[:, 1, 1] > _FLAT)):
            self._depths[number].render()

    def ghosts(self) -> None:
        """Blend what is fading out of the camera's way over the actor."""
        self._context.enable(self._context.CULL_FACE)
        self._daylight.use(UNITS["daylight"])
        for number in np.argsort(self._boxes[:, 1, 2]):
            if 0 < self._solid[number] < 1:
                self._programs.set(opacity=self._solid[number])
                self._colours[number].render()

    def _photograph(self, with_shell: bool) -> Pixels:
        """Return it with premultiplied alpha."""
        context = self._context
        self._target.use()
        self._target.clear()
        context.enable_only(context.DEPTH_TEST | context.CULL_FACE)
        self._daylight.use(UNITS["daylight"])
        self._programs.set(opacity=1.0)
        for number in np.flatnonzero(self._solid == 1):
            self._colours[number].render()
        for part in self._shell if with_shell else ():
            part.render()
        if self._resolved is not self._target:
            context.copy_framebuffer(self._resolved, self._target)
        pixels = packed(np.empty((*self._resolved.size[::-1], 4), np.uint8))
        self._resolved.read_into(pixels, components=4)
        if self._resolved is self._target:
            pixels = smooth_edges(pixels)
        rows = _SOFT_ROWS.get(self._shot)
        if rows is None and self._resolved.size == self._size:
            return pixels
        picture = _image(pixels)
        if rows:
            picture = picture.filter(ImageFilter.GaussianBlur(min(picture.size) / rows))
        return packed(np.asarray(picture.resize(self._size, Image.Resampling.BILINEAR)))

    def _array(self, shape: Shape, fragment: str, *defines: str) -> "moderngl.VertexArray":
        context = self._context
        program = self._programs.get("set.vert", fragment, *defines)
        inputs = {"position": shape.points, "normal": shape.normals, "paint": shape.colours}
        content = [
            (context.buffer(values.astype("f4").tobytes()), f"{values.shape[1]}f", name)
            for name, values in inputs.items()
            if name in set(program)
        ]
        indices = context.buffer(shape.triangles.astype("u4").tobytes())
        return context.vertex_array(program, content, indices)


def _image(premultiplied: Pixels) -> Image.Image:
    return Image.frombytes("RGBa", premultiplied.shape[::-1], premultiplied.tobytes())
