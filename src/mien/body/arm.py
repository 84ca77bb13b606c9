"""One arm: turns gestures into steps between poses, and those into bone rotations."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from mien.avatar import rotation
from mien.avatar.rotation import Array
from mien.avatar.skeleton import Skeleton
from mien.body.library import Gesture, Key
from mien.body.motion import Step, Track
from mien.body.phases import Phases
from mien.body.posing import AIM, ANGLES, BONES, HOME, TAKEN, Poser
from mien.body.stance import Stance

_LAGS = np.r_[np.repeat([0, 0, 0.03, 0.06, *[0.08] * 15], 3), np.zeros(5)]
"""Elbow, wrist and fingers each follow the joint above."""
_EARLY = 0.04
"""The shoulder lands this long before a stroke, so that the hand is on time."""
_SPEEDS = np.array([200, 250, 310, 400, *[450] * 15]) / 1.875
"""Each bone's top speed in degrees a second, over the ratio of a step's top speed to its mean."""
_SWING = 0.26
_OVERSHOOT, _DRIFT = 0.09, 0.07
_FLOWS_WITHIN = 0.9
"""A hand that is needed again so soon after its hold does not go to rest."""
_WAITING = Key((-0.02, -0.68, 0.42), palm=(-1, 0.3, -0.5), fingers=(-0.5, -0.1, 1))
_SINKS = 1.1
_SKIN = 0.055
"""The metres that the middle of a limb keeps from an obstacle."""
_EXTENSIONS = (0.88, 0.76, 0.64, 0.54)


@dataclass(frozen=True)
class Ground:
    """Where the actor stands, and what stands around them."""

    place: Array
    heading: float
    obstacles: Array

    def to_body(self, point: Array) -> Array:
        turn = rotation.about((0, 1, 0), -self.heading)
        return rotation.rotate(turn, point - (self.place[0], 0, self.place[1]))

    def is_clear(self, points: Array) -> bool:
        turned = rotation.rotate(rotation.about((0, 1, 0), self.heading), points.reshape(-1, 1, 3))
        world = turned + np.array([self.place[0], 0, self.place[1]])
        low, high = self.obstacles[:, 0] - _SKIN, self.obstacles[:, 1] + _SKIN
        return not ((world > low) & (world < high)).all(axis=-1).any()


@dataclass(frozen=True)
class Plan:
    """A gesture's poses for one arm."""

    ready: Array
    stroke: Array
    then: tuple[Array, ...]
    exact: bool
    """Whether the hand touches or aims at something, and so may neither overshoot nor drift."""
    clear: bool = True


class Arm:
    def __init__(self, skeleton: Skeleton, stance: Stance, side: str) -> None:
        self.side, self.sign = side, 1 if side == "Left" else -1
        mirror = np.array([1, self.sign, self.sign])
        self.poser = Poser(skeleton, {b: stance.angles[side + b] * mirror for b in BONES})
        self.track = Track(self.poser.rest, _LAGS)
        self._rest = self.poser.rest
        self._home = self._posed(Key(tuple(HOME)), 1)
        self._waiting = self._posed(_WAITING, 1)
        self._spans: list[tuple[float, float]] = []

    def plan(
        self, gesture: Gesture, size: float, target: Array | None, ground: Ground, second: bool
    ) -> Plan:
        """`second` is for the hand that does not lead."""
        if target is not None and gesture.site:
            return self._at_site(gesture, target, ground)
        key = gesture.other if second and gesture.other else gesture.stroke
        size *= 0.9 if second else 1
        stroke = self._posed(key, size)
        ready = self._posed(gesture.ready, size) if gesture.ready else self._on_the_way(stroke)
        then = tuple(self._posed(later, size) for later in gesture.then)
        plan = Plan(ready, stroke, then, bool(key.anchor))
        return replace(plan, clear=self._is_clear(plan, ground))

    def lead(self, plan: Plan, stroke: float) -> float:
        """Return the least seconds from a gesture's start to its stroke."""
        poses = (self._rest, self.track.bound_for(stroke - _FLOWS_WITHIN - 0.5))
        return max(_lead(pose, plan) for pose in poses)

    def busy(self, start: float, end: float) -> bool:
        return any(begins < end and start < ends for begins, ends in self._spans)

    def perform(
        self, plan: Plan, beats: list[float], phases: Phases, now: float, stays: float, tag: str
    ) -> None:
        """`beats` is the seconds that each pose after the stroke takes; they may go round.

        `stays` is how long the hand then waits with a bent elbow. Infinity keeps the pose itself.
        """
        start, stroke = phases.start, phases.stroke
        soon = max(now, start - _FLOWS_WITHIN)
        self.track.drop(lambda step: step.start >= (soon if step.retracts else start))
        self._spans = [(a, min(b, start)) for a, b in self._spans if b > now and a < start]
        self._spans.append((start, phases.relax))

        pose, time = self.track.bound_for(start), max(stroke - start - _EARLY, 0.05)
        share = min((time + _EARLY + 0.02) / _lead(pose, plan), 1)
        ready, peak, *then = (
            pose + (p - pose) * share for p in (plan.ready, plan.stroke, *plan.then)
        )
        swing = min(max(_SWING, _seconds(ready, peak)), 0.75 * time)
        prepares = min(max(phases.ready - start + 0.4 * swing, _seconds(pose, ready)), time)
        past = peak if plan.exact or then else peak + (peak - ready) * _OVERSHOOT
        steps = [Step(start, prepares, ready), Step(start + time - swing, swing, past)]

        at = stroke - _EARLY
        for number, seconds in enumerate(beats):
            later = then[number % len(then)]
            steps.append(Step(at, max(1.15 * seconds, _seconds(steps[-1].pose, later)), later))
            at += seconds
        if not (plan.exact or then):
            sunk = peak + (self._home - peak) * _DRIFT * (np.arange(len(peak)) < 12)
            steps += [Step(at, 0.3, peak), Step(at + 0.1, max(phases.relax - at, 0.4), sunk)]
        if stays == math.inf:
            self._rest = peak
        else:
            steps = [step for step in steps if step.start < phases.relax or step.start < stroke]
            waits = stays > 0 and self._rest is self.poser.rest
            via, goal = ready if plan.exact else None, self._waiting if waits else self._rest
            steps += _retraction(steps[-1].pose, via, goal, phases)
            if waits:
                steps.append(Step(phases.end + stays, _SINKS, self._rest, retracts=True))
        self.track.add(step._replace(tag=tag) for step in steps)

    def release(self, start: float) -> None:
        """Give up a lasting pose."""
        if self._rest is not self.poser.rest:
            self._rest = self.poser.rest
            self.track.drop(lambda step: step.start >= start)
            way = Phases(start, start, start, start, start + 1)
            self.track.add(_retraction(self.track.bound_for(start), self._home, self._rest, way))

    def cancel(self, tag: str, now: float) -> None:
        if any(step.tag == tag for step in self.track.steps):
            self.track.drop(lambda step: step.tag == tag and step.start >= now)
            self._spans = [(a, min(b, now)) for a, b in self._spans if a < now]
            begun = [step for step in self.track.steps if step.start < now]
            if not begun or begun[-1].tag == tag:
                pose = self.track.bound_for(now)
                seconds = max(0.7, _seconds(pose, self._rest))
                self.track.add([Step(now, seconds, self._rest, retracts=True)])

    def _posed(self, key: Key, size: float) -> Array:
        return self.poser.pose(key, self.poser.wrist(key, size), key.fingers)

    def _on_the_way(self, stroke: Array) -> Array:
        """A hand comes up close to the body, and then goes out."""
        ready: Array = self._home + 0.55 * (stroke - self._home)
        ready[AIM] = 0
        return ready

    def _at_site(self, gesture: Gesture, target: Array, ground: Ground) -> Plan:
        poser, key = self.poser, gesture.stroke
        site = ground.to_body(target) * (self.sign, 1, 1)
        way = site - poser.shoulder
        if gesture.reaches:
            way[1] += 0.1 + 0.3 * poser.hand
        distance, towards = float(np.linalg.norm(way)), rotation.unit(way)
        room = (distance - poser.hand * (0.6 if gesture.reaches else 1.3)) / poser.length
        for extension in _EXTENSIONS:
            extension = max(min(extension + 0.08 * gesture.reaches, room), 0.45)
            wrist = poser.shoulder + towards * extension * poser.length
            fingers = key.fingers
            if not gesture.reaches:
                wrist[1] -= 0.3 * (1 - extension) * poser.length
                fingers = tuple(site - wrist)
            stroke = poser.pose(key, wrist, fingers)
            if not gesture.reaches:
                stroke[AIM] = (1, *target)
            plan = Plan(self._on_the_way(stroke), stroke, (), exact=True)
            if self._is_clear(plan, ground):
                return plan
        return replace(plan, clear=False)

    def _is_clear(self, plan: Plan, ground: Ground) -> bool:
        if not len(ground.obstacles):
            return True
        keys = [self._rest, plan.ready, plan.stroke, *plan.then, self._rest]
        ways = np.concatenate([np.linspace(a, b, 6)[1:] for a, b in pairwise(keys)])
        return ground.is_clear(self.poser.points(ways[:-1]) * (self.sign, 1, 1))

    def take(self, times: Array) -> tuple[Array, Array, Array]:
        """Return (bone, time, 3) angles as for the left, the share taken up, and the aim."""
        poses = self.track.take(times)
        angles = poses[:, ANGLES].reshape(len(times), len(BONES), 3).swapaxes(0, 1)
        return angles, poses[:, TAKEN], poses[:, AIM]


def _retraction(pose: Array, via: Array | None, rest: Array, phases: Phases) -> list[Step]:
    start = phases.relax
    seconds = max(phases.end - start - 0.08, 1.2 * _seconds(pose, rest), 0.2)
    if via is None:
        return [Step(start, seconds, rest, retracts=True)]
    first = max(0.55 * seconds, _seconds(pose, via))
    last = max(seconds - 0.45 * first, _seconds(via, rest))
    return [Step(start, first, via, "", True), Step(start + 0.45 * first, last, rest, "", True)]


def _seconds(pose: Array, goal: Array) -> float:
    """Return the least time for a step."""
    turns = (goal - pose)[ANGLES].reshape(-1, 3)
    return float((np.sqrt((turns * turns).sum(axis=1)) / _SPEEDS).max())


def _lead(pose: Array, plan: Plan) -> float:
    strokes = _seconds(plan.ready, plan.stroke) / 0.75
    return max(_seconds(pose, plan.ready), strokes, _seconds(pose, plan.stroke), 0.3) + _EARLY
