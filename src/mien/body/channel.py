"""The body channel: takes timed commands, and gives bone rotations."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from mien.avatar import rotation
from mien.avatar.rotation import Array
from mien.avatar.skeleton import Skeleton
from mien.body.arm import Ground
from mien.body.arms import Arms
from mien.body.gait import Gait, Stride
from mien.body.library import Gesture
from mien.body.looking import Looking, turned_eyes
from mien.body.moves import DEGREES, MOVED, MOVES, SHIFTS
from mien.body.phases import Phases
from mien.body.stance import Stance
from mien.body.trunk import amounts_of, course
from mien.timeline import Envelope, Levels, Timeline

Standing = tuple[Array, float]
"""A place on the floor, and a heading."""

_UP = (0.0, 1.0, 0.0)
_TRUNK = ("Hips", "Spine", "Spine1", "Spine2", "Neck", "Head")


@dataclass(frozen=True)
class Poses:
    rotations: dict[str, Array]
    root: Array
    targets: dict[str, Array]
    eyes: Array
    """The eyes' turn within the head in each frame: degrees left, and up."""


class Body:
    """`obstacles` is the (n, 2, 3) lowest and highest corners of what arms must keep out of."""

    def __init__(self, skeleton: Skeleton, fps: float, obstacles: Array | None = None) -> None:
        self._skeleton, self._fps = skeleton, fps
        self._obstacles = np.empty((0, 2, 3)) if obstacles is None else obstacles
        stance = Stance(skeleton)
        self.gait = Gait(skeleton, stance)
        self._arms = Arms(skeleton, stance)
        self.reach = self._arms.reach
        """The metres on the floor to the furthest site that a hand goes to."""
        self._looking = Looking()
        self._timeline = Timeline(MOVES, fps)
        self._layers: dict[str, Levels[str]] = {}
        self._trunk = np.array([stance.angles[bone] for bone in _TRUNK])[:, None]
        self._between_eyes = skeleton.eyes

    def move(self, amounts: Mapping[str, float], envelope: Envelope, tag: str = "") -> None:
        """Add amounts of the MOVES for a while."""
        self._timeline.pulse(amounts, envelope, tag)

    def hold(self, layer: str, amounts: Mapping[str, float], start: float, seconds: float) -> None:
        """Go to amounts of the same moves, and stay. The layers add up."""
        self._layers.setdefault(layer, Levels()).glide(amounts, start, seconds)

    def hand_for(self, target: Array | None, time: float, standing: Standing | None = None) -> str:
        """Return the hand that is nearer a target, and the right where neither is.

        Here and below, `standing` asks about another place than the one planned for `time`.
        """
        on_left = target is not None and self._ground(time, standing).to_body(target)[0] > 1e-3
        return "left" if on_left else "right"

    def fits(
        self,
        gesture: Gesture,
        hand: str,
        time: float,
        target: Array | None = None,
        standing: Standing | None = None,
    ) -> bool:
        """Whether the target is in the arm's field, and nothing is in the arm's way."""
        return self._arms.fits(gesture, hand, target, self._ground(time, standing))

    def lead(
        self,
        gesture: Gesture,
        hand: str,
        time: float,
        target: Array | None = None,
        standing: Standing | None = None,
    ) -> float:
        """Return the least seconds from the start to a full stroke at `time`."""
        return self._arms.lead(gesture, hand, time, target, self._ground(time, standing))

    def busy(self, hand: str, start: float, end: float) -> bool:
        return self._arms.busy(hand, start, end)

    def gesture(
        self,
        gesture: Gesture,
        phases: Phases,
        now: float,
        *,
        hand: str = "right",
        size: float = 1.0,
        target: Array | None = None,
        repeats: int | None = None,
        lasting: bool = False,
        waits: float = 0.0,
        tag: str = "",
    ) -> None:
        """Keep the phases, and shrink the gesture if they are too short for it.

        It takes over from whatever the arm does, so give an arm's gestures in order. `waits` is
        the seconds for which the hand then stays ready for more, where nothing stands about.
        """
        lasting = lasting or gesture.part == "posture"
        beats = [key.seconds for key in gesture.then] * (repeats or gesture.repeats) * (not lasting)
        squeeze = min((phases.relax - phases.stroke) / (sum(beats) or 1), 2.5 if repeats else 1)
        beats = [seconds * squeeze for seconds in beats if squeeze > 0.1]
        ground = self._ground(phases.stroke)
        if gesture.hands:
            stays = math.inf if lasting else 0 if len(self._obstacles) else waits
            plans = self._arms.plans(gesture, hand, size, target, ground)
            for arm, plan, own in self._arms.timed(plans, phases):
                arm.perform(plan, beats, own, now, stays, tag)
        elif gesture.frees_arms:
            self._arms.release(phases.start)

        mirrored = gesture.hands != "" and hand != "left"
        leans = self._arms.lean(gesture, target, ground)
        if lasting:
            amounts = amounts_of(gesture.stroke, size, mirrored)
            layer = "attitude" if gesture.part == "head" else "posture"
            seconds = max(phases.stroke - phases.start, 0.4)
            self.hold(layer, dict(zip(MOVES, amounts, strict=True)), phases.start, seconds)
        elif found := course(gesture, beats, phases, size, mirrored, leans):
            self._timeline.add(phases.start, *found, tag)

    def look(
        self,
        target: Array | None,
        start: float,
        seconds: float = 0.45,
        influence: str = "head",
        offset: tuple[float, float] = (0.0, 0.0),
    ) -> None:
        """Look at a point, or the audience, until the next look."""
        place, heading = self.gait.standing(start)
        eyes = self._between_eyes * _UP + (place[0], 0, place[1])
        self._looking.look(target, start, seconds, influence, offset, eyes, heading)

    def cancel(self, tag: str, now: float) -> None:
        self._timeline.cancel(tag, now)
        self._arms.cancel(tag, now)

    def _ground(self, time: float, standing: Standing | None = None) -> Ground:
        return Ground(*(standing or self.gait.standing(time)), self._obstacles)

    def take(self, frames: range) -> Poses:
        times = np.arange(frames.start, frames.stop) / self._fps
        stride, curves = self.gait.take(times), self._timeline.take(frames)
        for layer in self._layers.values():
            for move, curve in layer.take(times).items():
                curves[move] += curve
        heading = rotation.about(_UP, stride.heading)
        eyes = rotation.rotate(heading, self._between_eyes)
        eyes[:, ::2] += stride.place
        left, up, nearness, *head = self._looking.take(times, eyes, stride.heading, stride.going)
        for move, degrees in zip(("turn", "nod", "twist"), head, strict=True):
            curves[move] += degrees

        rotations, root, added = self._stand(curves, stride, heading)
        placed = self._skeleton.place(rotations, root, ("Head",))
        rotations |= self._arms.take(times, added, stride.angles, placed["Spine2"])

        yaw = stride.heading + np.radians(left + curves["gaze_left"])
        pitch = np.radians(up + curves["gaze_up"])
        way = np.array([np.sin(yaw) * np.cos(pitch), np.sin(pitch), np.cos(yaw) * np.cos(pitch)])
        gaze = eyes + (way / nearness).T
        eye_turns, degrees = turned_eyes(self._skeleton, placed["Head"], gaze)
        return Poses(rotations | eye_turns, root, {"gaze": gaze} | stride.feet, degrees)

    def _stand(
        self, curves: dict[str, Array], stride: Stride, heading: Array
    ) -> tuple[dict[str, Array], Array, dict[str, Array]]:
        """Return the rotations of trunk and legs, the hips' offset, and what each move adds."""
        shift = np.zeros((len(heading), 3))
        for move, (sideways, sink) in SHIFTS.items():
            curves[move] = curves[move].clip(-1.5, 1.5) * (1 - stride.going)
            shift[:, 0] += sideways * curves[move]
            shift[:, 1] -= sink * curves[move] ** 2
        moving = [curves[move][:, None] * DEGREES[move] for move in DEGREES if curves[move].any()]
        added = dict(zip(MOVED, sum(moving, np.zeros((len(MOVED), *shift.shape))), strict=True))
        angles = self._trunk + [added[bone] + stride.angles.get(bone, 0) for bone in _TRUNK]
        rotations = dict(zip(_TRUNK, rotation.from_degrees(angles), strict=True))
        rotations["Hips"] = rotation.multiply(heading, rotations["Hips"])
        root = stride.root + rotation.rotate(heading, shift)
        return rotations | self.gait.legs(stride, rotations["Hips"], root), root, added
