"""The offline renderer: a soft shadow pass, then the actor over a backdrop, anti-aliased."""

from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from mien import limits
from mien.avatar import rotation
from mien.avatar.cast import member
from mien.avatar.glb import read_glb
from mien.avatar.model import Model
from mien.avatar.rig import MORPHS, SIDES
from mien.avatar.rotation import Array
from mien.errors import InputError
from mien.performance import Performance
from mien.render.context import open_context
from mien.render.drawable import Drawable
from mien.render.programs import UNITS, Programs
from mien.render.skin import Skin
from mien.scene.camera import frame

if TYPE_CHECKING:
    import moderngl

_KEY_DIRECTION = rotation.unit((-0.52, 0.48, 0.71))
_SHADOW_SIZE = 256
_SAMPLES = 4
_MOST_MULTISAMPLED = 2048 * 2048
"""Above this many pixels the samples would take gigabytes."""
_LETS_LIGHT_IN = {"jawOpen": 4.0, "mouthClose": -4.0, "mouthFunnel": 1.5} | {
    f"mouth{lip}{side}": 0.7 for lip in ("UpperUp", "LowerDown") for side in SIDES
}
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")


class Renderer:
    """Draws frames of one actor. Use it as a context manager, on the thread that made it."""

    def __init__(self, actor: str, size: tuple[int, int], shot: str) -> None:
        if not all(1 <= side <= limits.PICTURE_SIDE for side in size):
            raise InputError(
                f"A picture of {size[0]}x{size[1]} cannot be drawn. "
                f"Keep each side from 1 to the limit of {limits.PICTURE_SIDE:,} pixels."
            )
        self._model = model = Model.of(read_glb(member(actor).glb.read_bytes()))
        camera = frame(shot, model.skeleton.eyes, size[0] / size[1])
        self._size = size
        self._context = context = open_context()
        context.gc_mode = "context_gc"
        self._programs = Programs(context)

        density = size[1] / (2 * camera.half_size[1])
        self._skin = Skin(context, self._programs, model, member(actor), density)

        # Leave out what lies far below the picture; the arms may rise into it from anywhere.
        lowest = camera.centre[1] - camera.half_size[1] - 0.12
        on_arm = np.array([("Arm" in joint or "Hand" in joint) for joint in model.joints])
        self._drawables = []
        for mesh in model.meshes:
            near = mesh.attributes["POSITION"][:, 1] > lowest
            shown = (near | on_arm[mesh.attributes["JOINTS_0"][:, 0]])[mesh.triangles].any(axis=1)
            if shown.any():
                self._drawables.append(
                    Drawable(context, self._programs, self._skin, mesh, shown, len(model.joints))
                )

        corners = context.buffer(np.array([-1, -1, 3, -1, -1, 3], "f4").tobytes())
        self._screens = {
            name: context.vertex_array(
                self._programs.get("screen.vert", f"{name}.frag"), [(corners, "2f", "corner")]
            )
            for name in ("blur", "backdrop", "edges")
        }
        self._make_targets(still=shot == "portrait")
        self._feet: Array | None = None

        # Y is flipped so that the top row is read back first, which also flips the winding.
        flip = np.diag([1, -1, 1, 1])
        context.front_face = "cw"
        self._programs.set(
            viewProjection=flip @ camera.matrix(),
            shadowMatrix=_shadow_matrix(max(lowest, 0), model.skeleton.eyes[1] + 0.2),
            cameraPosition=camera.position,
            pictureCentre=camera.centre,
            halfSize=camera.half_size,
            keyDirection=_KEY_DIRECTION,
        )

    def _make_targets(self, still: bool) -> None:
        context, size = self._context, self._size
        # On a CPU, multisampling takes three times as long as filtering the edges afterwards.
        on_cpu = any(name in context.info["GL_RENDERER"].lower() for name in _SOFTWARE)
        self._multisampled = (still or not on_cpu) and size[0] * size[1] <= _MOST_MULTISAMPLED
        if self._multisampled:
            self._scene = context.simple_framebuffer(
                size, samples=min(_SAMPLES, context.max_samples)
            )
        else:
            self._jagged = context.texture(size, 4)
            self._jagged.repeat_x = self._jagged.repeat_y = False
            self._scene = context.framebuffer(self._jagged, context.depth_renderbuffer(size))
        self._picture = context.framebuffer(context.renderbuffer(size))
        self._backdrop = context.framebuffer(context.renderbuffer(size))
        square = (_SHADOW_SIZE, _SHADOW_SIZE)
        self._moments = [context.texture(square, 2, dtype="f4") for _ in range(2)]
        for texture in self._moments:
            texture.repeat_x = texture.repeat_y = False
        self._shadow = context.framebuffer(self._moments[0], context.depth_renderbuffer(square))
        self._half_blurred = context.framebuffer(self._moments[1])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._context:
            self._context.gc()
        self._context.release()

    def draw(self, performance: Performance, frame: int) -> NDArray[np.uint8]:
        """Return one frame as (height, width, 3), top row first."""
        with self._context:
            self._pose(performance, frame)
            self._skin.prepare(performance, frame)
            self._draw_shadow()
            self._draw_scene()
            self._smooth_edges()
            pixels = np.empty((self._size[1], self._size[0], 4), np.uint8)
            self._picture.read_into(pixels, components=4)
        return np.ascontiguousarray(pixels[..., :3])

    def _pose(self, performance: Performance, frame: int) -> None:
        model, curves = self._model, performance.curves
        morphs = {name: float(curves[name][frame]) for name in MORPHS if name in curves}
        for drawable in self._drawables:
            drawable.shape(morphs)

        turns = {b: rotation.unit(track[frame]) for b, track in performance.rotations.items()}
        placed = model.skeleton.place(turns, performance.root[frame].astype(np.float64))
        bones = np.tile(np.eye(4), (len(model.joints), 1, 1))
        bones[:, :3, 3] = [placed[joint][0] for joint in model.joints]
        bones[:, :3, :3] = rotation.matrix(np.array([placed[joint][1] for joint in model.joints]))
        self._programs.set(bones=bones @ model.inverse_binds, mouthOpen=_mouth_open(morphs))

        # The backdrop is drawn again only when a foot has moved by a centimetre.
        soles = [0.4 * placed[f"{s}Foot"][0] + 0.6 * placed[f"{s}ToeBase"][0] for s in SIDES]
        feet = np.round(soles, 2)
        if self._feet is None or not np.array_equal(feet, self._feet):
            self._feet = feet
            self._programs.set(feet=feet)
            self._fill(self._backdrop, "backdrop")

    def _draw_shadow(self) -> None:
        self._shadow.use()
        self._shadow.clear(1.0, 1.0)
        self._context.enable_only(self._context.DEPTH_TEST)
        for drawable in self._drawables:
            drawable.draw("shadow")
        for axis, target in enumerate((self._half_blurred, self._shadow)):
            self._moments[axis].use(UNITS["source"])
            self._programs.set(stride=np.eye(2)[axis] / _SHADOW_SIZE)
            self._fill(target, "blur")
        self._moments[0].use(UNITS["shadowMap"])

    def _draw_scene(self) -> None:
        context = self._context
        self._scene.depth_mask = True
        self._scene.clear()
        if self._multisampled:
            self._fill(self._scene, "backdrop")
        else:
            context.copy_framebuffer(self._scene, self._backdrop)
        self._scene.use()
        context.enable_only(context.DEPTH_TEST)
        for drawable in self._drawables:
            drawable.draw("solid")
        context.enable(context.BLEND)
        self._scene.depth_mask = False
        self._scene.use()
        for drawable in self._drawables:
            drawable.draw("blended")

    def _smooth_edges(self) -> None:
        self._context.copy_framebuffer(self._picture, self._scene)
        if not self._multisampled:
            self._jagged.use(UNITS["source"])
            self._programs.set(stride=1 / np.array(self._size))
            self._fill(self._picture, "edges")

    def _fill(self, target: "moderngl.Framebuffer", shader: str) -> None:
        target.use()
        self._context.enable_only(self._context.NOTHING)
        self._screens[shader].render()


def _mouth_open(morphs: dict[str, float]) -> float:
    """Return the share of light that gets past the lips to the teeth, from 0 to 1."""
    parted = sum(weight * morphs.get(name, 0.0) for name, weight in _LETS_LIGHT_IN.items())
    return min(1.0, max(parted, 0.0)) * (1 - 0.6 * morphs.get("mouthPucker", 0.0))


def _shadow_matrix(bottom: float, top: float) -> Array:
    """Return the key light's view of the actor between two heights, flipped like the camera's."""
    radius = max((top - bottom) / 2 * 1.1, 0.36)
    across = rotation.unit(np.cross((0, 1, 0), _KEY_DIRECTION))
    axes = np.array([across, np.cross(across, _KEY_DIRECTION), -_KEY_DIRECTION])
    matrix = np.eye(4)
    matrix[:3, :3] = axes / np.array([[radius], [radius], [max(radius, 0.6)]])
    matrix[:3, 3] = -matrix[:3, :3] @ (0, (top + bottom) / 2, 0.03)
    return matrix
