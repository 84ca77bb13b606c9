"""The two arms together: which of them does a gesture, and their bones' rotations."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from mien.avatar import rotation
from mien.avatar.rig import SIDES
from mien.avatar.rotation import Array
from mien.avatar.skeleton import Placement, Skeleton
from mien.body.arm import Arm, Ground, Plan
from mien.body.library import Gesture
from mien.body.phases import Phases
from mien.body.posing import BONES, upper_arm
from mien.body.stance import Stance

_FIELD = (-32, 88)
"""The degrees outwards from straight ahead between which an arm points, from its shoulder."""
_SECOND_LAG = 0.04
_MOST_LEAN = 14
_MIRRORS = np.array([[1, 1, 1, 1], [1, -1, -1, 1]])[:, None, None]


class Arms:
    def __init__(self, skeleton: Skeleton, stance: Stance) -> None:
        self._skeleton = skeleton
        self._arms = {side.lower(): Arm(skeleton, stance, side) for side in SIDES}
        self._poser = poser = self._arms["left"].poser
        self.reach = 1.45 * poser.length + poser.hand

    def plans(
        self, gesture: Gesture, hand: str, size: float, target: Array | None, ground: Ground
    ) -> list[tuple[Arm, Plan]]:
        """Return the leading arm first. A gesture that would hit something is made smaller."""
        for scale in (1, 0.6, 0.25):
            plans = [
                (arm, arm.plan(gesture, size * scale, target, ground, second=bool(number)))
                for number, arm in enumerate(self._used(gesture, hand))
            ]
            if all(plan.clear or plan.exact for _, plan in plans):
                break
        return plans

    @staticmethod
    def timed(plans: list[tuple[Arm, Plan]], phases: Phases) -> Iterator[tuple[Arm, Plan, Phases]]:
        """Two hands never move quite as one."""
        for number, (arm, plan) in enumerate(plans):
            lag = number * _SECOND_LAG
            yield arm, plan, replace(phases, stroke=phases.stroke + lag, relax=phases.relax + lag)

    def fits(self, gesture: Gesture, hand: str, target: Array | None, ground: Ground) -> bool:
        if not gesture.hands:
            return True
        if target is not None and gesture.site:
            poser, site = self._poser, ground.to_body(target)
            out, up, forward = site * (1 if hand == "left" else -1, 1, 1) - poser.shoulder
            nearest = 0.5 * poser.length + poser.hand * (0.6 if gesture.reaches else 1.6)
            if (
                not _FIELD[0] <= np.degrees(np.arctan2(out, forward)) <= _FIELD[1]
                or np.linalg.norm((out, up, forward)) < nearest
                or (gesture.reaches and np.hypot(site[0], site[2]) > self.reach + 0.01)
            ):
                return False
        return not len(ground.obstacles) or all(
            plan.clear for _, plan in self.plans(gesture, hand, 1, target, ground)
        )

    def lead(
        self, gesture: Gesture, hand: str, time: float, target: Array | None, ground: Ground
    ) -> float:
        if not gesture.hands:
            return 0.25
        return max(
            arm.lead(plan, time) for arm, plan in self.plans(gesture, hand, 1, target, ground)
        )

    def lean(self, gesture: Gesture, target: Array | None, ground: Ground) -> float:
        """Return the degrees by which the trunk helps a hand to a site."""
        if target is None or not gesture.reaches:
            return 0.0
        poser = self._poser
        distance = np.linalg.norm(np.abs(ground.to_body(target)) - np.abs(poser.shoulder))
        return float(np.clip((distance / poser.length - 1.15) * 30, 0, _MOST_LEAN))

    def busy(self, hand: str, start: float, end: float) -> bool:
        return any(
            arm.busy(start, end) for name, arm in self._arms.items() if hand in (name, "both")
        )

    def release(self, start: float) -> None:
        for arm in self._arms.values():
            arm.release(start)

    def cancel(self, tag: str, now: float) -> None:
        for arm in self._arms.values():
            arm.cancel(tag, now)

    def _used(self, gesture: Gesture, hand: str) -> list[Arm]:
        order = ("left", "right") if hand == "left" else ("right", "left")
        return [self._arms[name] for name in order[: 1 + ("both" in (hand, gesture.hands))]]

    def take(
        self, times: Array, added: Mapping[str, Array], swing: Mapping[str, Array], chest: Placement
    ) -> dict[str, Array]:
        """`added` and `swing` are degrees on bones. A gesture takes an arm out of the swing."""
        # By side, bone and time: on a few frames, a call costs no more for both arms than for one.
        angles, taken, aims = map(
            np.array, zip(*(a.take(times) for a in self._arms.values()), strict=True)
        )
        extra = np.zeros((2, 3, len(times), 3))
        for side, own, free in zip(SIDES, extra, 1 - taken[..., None].clip(0, 1), strict=True):
            for bone, degrees in zip(BONES, own, strict=False):
                degrees += added.get(side + bone, 0) + swing.get(side + bone, 0) * free
        extra[1, ..., 1:] *= -1
        collar, upper = rotation.from_degrees(angles[:, 0]), upper_arm(angles[:, 1])
        angles[:, :3] += extra
        angles[:, 1] = extra[:, 1]
        turns = rotation.from_degrees(angles)
        turns[:, 1] = rotation.multiply(
            turns[:, 1], rotation.multiply(rotation.inverse(collar), upper)
        )
        turns *= _MIRRORS
        for side, own, aim in zip(SIDES, turns, aims, strict=True):
            if (aiming := aim[:, 0] > 1e-4).any():
                place = chest[0][aiming], chest[1][aiming]
                own[1, aiming] = self._aimed(side, own[:, aiming], aim[aiming], place)
        return {
            side + bone: turn
            for side, own in zip(SIDES, turns, strict=True)
            for bone, turn in zip(BONES, own, strict=True)
        }

    def _aimed(self, side: str, turns: Array, aim: Array, chest: Placement) -> Array:
        """Return the upper arm turned so that the index finger's line runs through its target."""
        offsets, weight = self._skeleton.offsets, aim[:, :1]
        collar = rotation.multiply(chest[1], turns[0])
        socket = chest[0] + rotation.rotate(chest[1], offsets[f"{side}Shoulder"])
        socket += rotation.rotate(collar, offsets[f"{side}Arm"])
        target = rotation.rotate(rotation.inverse(collar), aim[:, 1:] / weight - socket)

        knuckle = offsets[f"{side}HandIndex1"]
        finger = offsets[f"{side}HandIndex2"]
        for number, bone in ((3, "Hand"), (2, "ForeArm"), (1, "Arm")):
            knuckle = rotation.rotate(turns[number], knuckle) + (number > 1) * offsets[side + bone]
            finger = rotation.rotate(turns[number], finger)
        # The point on the finger's line that is as far from the shoulder as the target is.
        finger = rotation.unit(finger)
        along = (knuckle * finger).sum(axis=1, keepdims=True)
        spare = (target * target - knuckle * knuckle).sum(axis=1, keepdims=True)
        hit = knuckle + finger * (np.sqrt(along * along + spare.clip(0)) - along)
        miss = rotation.to_vector(rotation.between(hit, target))
        # A target that has left the arm's field, as when the actor turns away, is let go.
        holds = np.clip(2 - np.linalg.norm(miss, axis=1, keepdims=True) / 1.1, 0, 1)
        return rotation.multiply(rotation.from_vector(miss * weight.clip(0, 1) * holds), turns[1])
