"""Where the actor must stand for a gesture, a look or the end of a walk, and the way there."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mien.body.channel import Body
from mien.body.library import Gesture
from mien.scene.routes import approach, clearance, route
from mien.scene.stage import Scene
from mien.timeline import Array

Standing = tuple[Array, float]
"""A place on the floor, and a heading."""

NOWHERE = np.empty((0, 2))
"""The path of a turn on the spot."""

_RADII = (0.38, 0.3)
"""The metres that the body would like to keep clear, and must."""
_BESIDE = 1.1
"""A walk that ends further than this from its object has not got there."""
_ASIDE = (50, 25, 0, -20)
"""The degrees by which to face nearer to the audience than to a site, in order of preference."""
_WIDEST_LOOK = math.radians(95)
_TABLE_HEIGHT, _HAND_HEIGHTS = 1.3, (0.95, 1.4)
_BEARINGS = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_RING = np.column_stack([np.sin(_BEARINGS), np.cos(_BEARINGS)])


@dataclass(frozen=True, eq=False)
class Way:
    path: Array
    facing: float


def bearing(place: Array, site: Array) -> float:
    return math.atan2(site[0] - place[0], site[2] - place[1])


def wrapped(angle: float) -> float:
    return (angle + math.pi) % math.tau - math.pi


class Placing:
    def __init__(self, body: Body, scene: Scene) -> None:
        self._body, self._scene = body, scene

    def to(self, place: Array, goal: Array) -> Way | None:
        """Return the way to a free place, where the actor faces the audience."""
        if math.dist(place, goal) < 0.1:
            return Way(NOWHERE, 0.0)
        for radius in (*_RADII, min(clearance(self._scene, goal), _RADII[-1])):
            if (path := route(self._scene, place, goal, radius)) is not None:
                return Way(path, 0.0)
        return None

    def beside(self, place: Array, site: Array) -> Way | None:
        """Return the way to the nearest free place by a site, or by the object that holds it."""
        boxes = self._holding(site, -0.05)
        across = np.abs(boxes - site)[..., ::2]
        edge = float(np.linalg.norm(across.max(axis=1), axis=1).max(initial=0))
        nearest = float(across.min(axis=(1, 2)).max(initial=0))
        for radius in _RADII:
            for far in np.linspace(nearest + radius + 0.25, edge + _BESIDE, 4):
                path = approach(self._scene, place, site, 0, far, radius)
                if (
                    path is not None
                    and _gap(path[-1] if len(path) else place, site, boxes) < _BESIDE
                ):
                    return Way(path, 0.0)
        return None

    def for_look(self, standing: Standing, site: Array, whole: bool) -> Way | None:
        """Return the turn that a look needs, if it does."""
        place, heading = standing
        towards = bearing(place, site)
        if abs(wrapped(towards - heading)) < (0.2 if whole else _WIDEST_LOOK):
            return None
        return Way(NOWHERE, _facing(towards, 0 if whole else _ASIDE[0]))

    def touchable(self, place: Array, site: Array) -> Array:
        """Return a site, or if it is inside an object, a near point of its top or side."""
        for low, high in self._holding(site, 0.02)[:1]:
            near = np.array([place[0], np.clip(site[1], *_HAND_HEIGHTS), place[1]])
            if high[1] > _TABLE_HEIGHT:
                return np.asarray(np.clip(near, low, high))
            inset = np.minimum((high - low) / 2, 0.1)
            x, _, z = np.clip(near, low + inset, high - inset)
            return np.array([x, high[1], z])
        return site

    def hand(self, gesture: Gesture, asked: str, target: Array | None, at: Standing) -> str | None:
        """Return the hand that can make a gesture from there. Only the nearer goes to a target."""
        if gesture.part != "arms":
            return asked or "right"
        if gesture.hands == "both" or asked:
            hands = ["both" if gesture.hands == "both" else asked]
        elif target is None:
            hands = ["right", "left"]
        else:
            hands = [self._body.hand_for(target, 0, standing=at)]
        fitting = (h for h in hands if self._body.fits(gesture, h, 0, target, standing=at))
        return next(fitting, None)

    def for_gesture(
        self, gesture: Gesture, asked: str, target: Array | None, place: Array
    ) -> tuple[Way, str] | None:
        """Return the least turn or walk after which a gesture fits, with its hand."""
        for goal, path in self._places(gesture, target, place):
            facings = (
                [0.0] if target is None else [_facing(bearing(goal, target), a) for a in _ASIDE]
            )
            for facing in dict.fromkeys(facings):
                if hand := self.hand(gesture, asked, target, (goal, facing)):
                    if path is not None:
                        return Way(path, facing), hand
                    if way := self.to(place, goal):
                        return Way(way.path, facing), hand
                    break
        return None

    def _places(
        self, gesture: Gesture, target: Array | None, place: Array
    ) -> Iterator[tuple[Array, Array | None]]:
        """Yield free places, the likeliest first, each with its path where that is known."""
        scene, reach = self._scene, self._body.reach
        near = target is not None and gesture.reaches
        if clearance(scene, place) >= _RADII[-1] - 0.01:
            yield place, NOWHERE
        if target is not None and near:
            for radius in _RADII:
                path = approach(scene, place, target, 0.7 * reach, 0.92 * reach, radius)
                if path is not None and len(path):
                    yield path[-1], path
            goals = [target[::2] + share * reach * _RING for share in (0.8, 0.97, 0.6)]
        else:
            goals = [place + metres * _RING for metres in (0.45, 0.9, 1.5, 2.5)]
        for ring in goals:
            for goal in sorted(ring, key=lambda g: math.dist(g, place) + 0.3 * math.hypot(*g)):
                if clearance(scene, goal) >= _RADII[near]:
                    yield goal, None

    def _holding(self, site: Array, inset: float) -> Array:
        boxes = self._scene.boxes
        inside = ((boxes[:, 0] + inset <= site) & (site <= boxes[:, 1] - inset)).all(axis=1)
        return np.asarray(boxes[inside])


def _facing(towards: float, aside: float) -> float:
    return towards - math.copysign(1, towards) * min(math.radians(aside), abs(towards))


def _gap(place: Array, site: Array, boxes: Array) -> float:
    nearest = [np.clip(place, low[::2], high[::2]) for low, high in boxes]
    return min(math.dist(place, point) for point in (site[::2], *nearest))
