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

ROOMY = 1.0
"""No arm reaches an obstacle that is so many metres away."""

_RADII = (0.38, 0.3)
"""The metres that the body would like to keep clear, and must."""
_CLOSE, _SIDEWAYS, _FURTHEST_LEVEL = 0.6, 0.52, 1.25
_BESIDE, _LOW = 2.2, 0.9
"""A walk gets within so many metres of its object, and nothing higher than this is in between."""
_ASIDE = (70, 45, 22, 0, -20)
"""The degrees by which to face nearer to the audience than to a site, in order of preference."""
_LEAST_TURN = math.radians(18)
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
        if self._is_by(place, site, _CLOSE):
            return Way(NOWHERE, 0.0)
        boxes = self._holding(site, -0.05)
        if way := self._level_with(place, site, boxes):
            return way
        across = np.abs(boxes - site)[..., ::2]
        edge = float(np.linalg.norm(across.max(axis=1), axis=1).max(initial=0))
        nearest = float(across.min(axis=(1, 2)).max(initial=0))
        for far in (nearest + 0.62, *np.linspace(nearest + 0.85, edge + _BESIDE, 8)):
            for radius in _RADII:
                path = approach(self._scene, place, site, 0, far, radius)
                if path is not None and self._is_by(
                    path[-1] if len(path) else place, site, _BESIDE
                ):
                    return Way(path, 0.0)
        return None

    def for_look(self, standing: Standing, site: Array, whole: bool) -> Way | None:
        """Return the turn that a look needs, if it does."""
        place, heading = standing
        towards = bearing(place, site)
        if abs(wrapped(towards - heading)) < (0.2 if whole else _WIDEST_LOOK):
            return None
        return Way(NOWHERE, _facing(towards, 0 if whole else 55))

    def touchable(self, place: Array, site: Array) -> list[Array]:
        """Return a site, or if it is inside an object, points of its top or side, best first."""
        for low, high in self._holding(site, 0.02)[:1]:
            near = np.array([place[0], np.clip(site[1], *_HAND_HEIGHTS), place[1]])
            if high[1] > _TABLE_HEIGHT:
                return [np.clip(near, low, high)]
            inset = np.minimum((high - low) / 2, 0.1)
            x, _, z = np.clip(near, low + inset, high - inset)
            return [np.array([site[0], high[1], site[2]]), np.array([x, high[1], z])]
        return [site]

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
        if target is None and clearance(self._scene, at[0]) > ROOMY:
            return hands[0]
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

    def _level_with(self, place: Array, site: Array, own: Array) -> Way | None:
        """Return a short way to the left or right of an object, where it stays in sight."""
        left, right = own[:, 0, 0].min(initial=site[0]), own[:, 1, 0].max(initial=site[0])
        x = min(left - _SIDEWAYS, right + _SIDEWAYS, key=lambda x: abs(x - place[0]))
        for goal in (np.array([x, site[2] + forward]) for forward in (0.0, 0.25, 0.5)):
            if math.dist(goal, site[::2]) < _FURTHEST_LEVEL and self._is_by(goal, site, _BESIDE):
                path = route(self._scene, place, goal, _RADII[0])
                if path is not None and _length(place, path) < 1.3 * math.dist(place, goal) + 0.5:
                    return Way(path, 0.0)
        return None

    def _is_by(self, place: Array, site: Array, within: float) -> bool:
        """Return whether a site's object is near, with nothing but low things in between."""
        boxes, own = self._scene.boxes, self._holding(site, -0.05)
        edges = [site[::2], *(np.clip(place, low[::2], high[::2]) for low, high in own)]
        edge = min(edges, key=lambda point: math.dist(place, point))
        tall = boxes[(boxes[:, 0, 1] < _LOW / 2) & (boxes[:, 1, 1] > _LOW)][:, :, ::2]
        line = np.linspace(place, edge, 100)[:-2, None]
        barred = ((tall[:, 0] < line) & (line < tall[:, 1])).all(axis=2).any()
        return math.dist(place, edge) < within and not barred

    def _holding(self, site: Array, inset: float) -> Array:
        boxes = self._scene.boxes[: len(self._scene.objects)]
        inside = ((boxes[:, 0] + inset <= site) & (site <= boxes[:, 1] - inset)).all(axis=1)
        return np.asarray(boxes[inside])


def _length(start: Array, path: Array) -> float:
    return float(np.linalg.norm(np.diff([start, *path], axis=0), axis=1).sum())


def _facing(towards: float, aside: float) -> float:
    """Return the heading that has a bearing so many degrees to one side, or else the front."""
    turn = abs(towards) - math.radians(aside)
    return math.copysign(max(turn, _LEAST_TURN), towards) if turn > 0 else 0.0
