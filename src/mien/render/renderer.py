"""The offline renderer. OpenGL draws the actor on a clear layer, which is laid over a backdrop."""

from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mien import limits
from mien.avatar.cast import member
from mien.avatar.glb import read_glb
from mien.avatar.model import Model
from mien.errors import InputError
from mien.performance import Performance
from mien.render.backdrop import Backdrop, slides_by_frame
from mien.render.context import is_software, open_context
from mien.render.culling import RISE, front_first, in_reach, keeps_low
from mien.render.drawable import Drawable
from mien.render.edges import smooth_edges
from mien.render.pixels import Pixels, bleed, bounds, channels, lay_over, packed
from mien.render.poses import poses
from mien.render.programs import Programs
from mien.render.scenery import NO_WALLS, Scenery
from mien.render.screen import Screen
from mien.render.shadows import KEY_DIRECTION, FloorShadow, KeyShadow
from mien.render.skin import Skin
from mien.scene.camera import Camera, frame
from mien.scene.following import followed
from mien.scene.setting import CENTRE, STUDIO, TRANSPARENT, Place

Picture = NDArray[np.uint8]

_SAMPLES = 4
_MOST_MULTISAMPLED = 2048 * 2048
"""Above this many pixels the samples would take gigabytes."""


class Renderer:
    """Draws frames of one actor. Use it as a context manager, on the thread that made it."""

    def __init__(self, actor: str, size: tuple[int, int], shot: str, place: Place = CENTRE) -> None:
        if not all(1 <= side <= limits.PICTURE_SIDE for side in size):
            raise InputError(
                f"A picture of {size[0]}x{size[1]} cannot be drawn. "
                f"Keep each side from 1 to the limit of {limits.PICTURE_SIDE:,} pixels."
            )
        self._model = model = Model.of(read_glb(member(actor).glb.read_bytes()))
        crown = max(float(mesh.attributes["POSITION"][:, 1].max()) for mesh in model.meshes)
        self._size, self._shot = size, shot
        self._eyes, self._hips = model.skeleton.eyes, model.skeleton.rest("Hips")
        framing = (shot, self._eyes, crown, size[0] / size[1], place)
        self._home = camera = frame(*framing)
        self._home_in_scene = frame(*framing, in_scene=True)
        self._scenery: Scenery | None = None
        self._context = context = open_context()
        context.gc_mode = "context_gc"
        self._programs = programs = Programs(context)

        density = size[1] / (2 * camera.half_size[1])
        self._skin = Skin(context, self._programs, model, member(actor), density)

        lowest = camera.centre[1] - camera.half_size[1] - RISE
        self._drawables = []
        for mesh in map(front_first, model.meshes):
            shown = in_reach(mesh, model.joints, lowest)
            self._drawables.append(
                Drawable(context, self._programs, self._skin, mesh, shown, len(model.joints))
            )

        self._key = KeyShadow(context, programs, max(lowest, 0), model.skeleton.eyes[1] + 0.2)
        self._floor = FloorShadow(context, programs) if lowest < 0 else None
        self._screen = Screen(context, programs, "backdrop")
        self._backdrop = Backdrop(size, place[0], self._studio)

        # On a CPU, multisampling takes three times as long as filtering the edges afterwards.
        affordable = shot == "portrait" or not is_software(context)
        multisampled = affordable and size[0] * size[1] <= _MOST_MULTISAMPLED
        samples = min(_SAMPLES, context.max_samples) if multisampled else 0
        self._scene = context.simple_framebuffer(size, samples=samples)
        self._resolved = context.framebuffer(context.renderbuffer(size)) if samples else None
        self._elsewhere = context.simple_framebuffer((1, 1)) if is_software(context) else None
        self._layer = packed(np.empty((size[1], size[0], 4), np.uint8))

        context.front_face = "cw"
        programs.set(keyDirection=KEY_DIRECTION, walls=NO_WALLS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._context:
            self._context.gc()
        self._context.release()

    def draw(self, performance: Performance, frame: int) -> Picture:
        """Return one frame as (height, width, 3), top row first.

        With a transparent background there is a fourth channel, of straight alpha.
        """
        (picture,) = self.frames(performance, [frame])
        return picture if performance.background == TRANSPARENT else picture[..., :3].copy()

    def frames(
        self, performance: Performance, numbers: Sequence[int] | None = None
    ) -> Iterator[Picture]:
        """Yield the numbered frames, or all, as (height, width, 4) with straight alpha.

        Leaving the context sets OpenGL to work on a frame. Meanwhile this thread finishes the one
        before, and poses the next.
        """
        under_way: Pixels | None = None
        numbers = range(performance.frames) if numbers is None else numbers
        slide_at = slides_by_frame(performance)
        for pose in poses(self._model, performance, numbers):
            slide = slide_at(pose.frame)
            is_bare = performance.background == STUDIO and slide is None
            floor = self._floor if is_bare else None
            with self._context:
                scenery = self._set_up(performance.scene)
                home = self._home_in_scene if scenery else self._home
                walked = performance.track[pose.frame].astype(np.float64)
                camera = followed(home, self._shot, walked, pose.eyes - self._eyes - walked)
                moved = camera.position - home.position
                for drawable in self._drawables:
                    drawable.show(whole=not keeps_low(pose.hips, self._hips, moved))
                    drawable.shape(pose.morphs)
                self._programs.set(bones=pose.bones, mouthOpen=pose.mouth_open)
                self._skin.prepare(performance, pose.frame)
                if floor:
                    floor.look_up(self._drawables, pose.feet)
                self._key.draw(self._drawables, moved)
                layer = None if under_way is None else self._read()
                backdrop = self._backdrop.pixels(performance.background, slide)
                self._aim(camera)
                if scenery:
                    scenery.look(camera, pose.eyes)
                    backdrop = scenery.over(backdrop, with_shell=is_bare)
                self._draw_layer(floor, scenery)
            if layer is not None and under_way is not None:
                yield self._finish(layer, under_way, performance)
            under_way = backdrop
        if under_way is not None:
            with self._context:
                layer = self._read()
            yield self._finish(layer, under_way, performance)

    def _set_up(self, scene: str) -> Scenery | None:
        if scene != (self._scenery.text if self._scenery else ""):
            self._scenery = None
            self._context.gc()
            if scene:
                view = self._size, self._shot
                self._scenery = Scenery(self._context, self._programs, scene, *view)
            self._programs.set(walls=self._scenery.walls if self._scenery else NO_WALLS)
        return self._scenery

    def _aim(self, camera: Camera) -> None:
        # Y is flipped so that the top row is read back first, which also flips the winding.
        self._programs.set(
            viewProjection=np.diag([1, -1, 1, 1]) @ camera.matrix(),
            cameraPosition=camera.position,
            pictureCentre=camera.centre,
            halfSize=camera.half_size,
        )

    def _draw_layer(self, floor: FloorShadow | None, scenery: Scenery | None) -> None:
        context = self._context
        self._scene.depth_mask = True
        self._scene.clear()
        self._scene.use()
        if scenery:
            scenery.mask(with_shadow=floor is not None)
        if floor:
            self._scene.depth_mask = False
            self._scene.use()
            floor.draw()
            self._scene.depth_mask = True
            self._scene.use()
        context.enable_only(context.DEPTH_TEST)
        for drawable in self._drawables:
            drawable.draw("solid")
            self._flush()
        context.enable(context.BLEND)
        # Alpha builds up as coverage, so the layer's colours are premultiplied.
        under = context.ONE_MINUS_SRC_ALPHA
        factors = context.SRC_ALPHA, under, context.ONE, under
        context.blend_func = factors  # type: ignore[assignment]  # The stubs know only two.
        self._scene.depth_mask = False
        self._scene.use()
        for drawable in self._drawables:
            drawable.draw("blended")
        if scenery:
            scenery.ghosts()

    def _flush(self) -> None:
        """Start a software rasteriser's threads on the triangles so far.

        moderngl has no glFlush, but a change of target does the same.
        """
        if self._elsewhere:
            self._elsewhere.clear()

    def _read(self) -> Pixels:
        if self._resolved:
            self._context.copy_framebuffer(self._resolved, self._scene)
        (self._resolved or self._scene).read_into(self._layer, components=4)
        return self._layer

    def _finish(self, layer: Pixels, backdrop: Pixels, performance: Performance) -> Picture:
        picture = backdrop.copy()
        if box := bounds(layer):
            lay_over(picture[box], layer[box] if self._resolved else smooth_edges(layer[box]))
            if performance.background == TRANSPARENT:
                bleed(picture[box])
        return channels(picture)

    def _studio(self) -> Pixels:
        pixels, target = np.empty_like(self._layer), self._resolved or self._scene
        self._aim(self._home)
        self._screen.fill(target, "backdrop")
        target.read_into(pixels, components=4)
        return pixels
