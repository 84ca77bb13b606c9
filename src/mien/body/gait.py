"""Where the actor stands, and the legs that carry them there."""

import math
from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from mien.avatar import rotation
from mien.avatar.rig import SIDES
from mien.avatar.rotation import Array
from mien.avatar.skeleton import Skeleton
from mien.body.stance import Stance
from mien.body.steps.carriage import BONES, carry
from mien.body.steps.curves import RATE, Places, on_floor, smoothstep, turned
from mien.body.steps.feet import move_feet
from mien.body.steps.footsteps import Footsteps, plan_footsteps
from mien.body.steps.legs import solve_legs
from mien.body.steps.walker import Walker

PACES = (0.5, 1.4)
"""The slowest and the fastest walk, as shares of the usual speed."""

_NO_WAY, _NO_TURN = 1e-3, math.radians(0.1)
_MEMORY = 60.0
"""The seconds for which a walk is kept after its frames have been taken."""
_CHANGE_OF_MIND = 0.2
_KNEE_FOLLOWS = 0.75
"""How far a knee turns with its foot, from where the hips face."""

# A walk is a table with a row for each sample. These are its columns.
_HEADING, _GOING, _PLACE, _ROOT = 0, 1, slice(2, 4), slice(4, 7)
_ANKLES, _TURNS, _ANGLES = slice(7, 13), slice(13, 19), slice(19, None)


@dataclass(frozen=True)
class Stride:
    """What standing and walking make of the body, for each frame."""

    heading: Array
    """Radians about +Y. It is continuous, so it may go past a whole turn."""
    root: Array
    """The hips' offset from rest, in the world."""
    place: Array
    """The (x, z) on the floor, without the sway of each step."""
    angles: dict[str, Array]
    """Degrees to add to the stance's, for the trunk and the arms; none while standing."""
    going: Array
    """From 0, standing, to 1."""
    feet: dict[str, Array]
    """The ankles in the world."""
    turns: Array
    """By frame and side: the foot's heading, the heel's rise and the toes' bend, in radians."""


@dataclass(frozen=True)
class _Walk:
    start: float
    path: Places
    steps: Footsteps
    table: Array

    @property
    def end(self) -> float:
        return self.start + self.steps.course.seconds

    def at(self, times: Array) -> Array:
        position = np.clip((times - self.start) * RATE, 0, len(self.table) - 1)
        rows = np.minimum(position.astype(int), len(self.table) - 2)
        before = self.table[rows]
        return np.asarray(before + (self.table[rows + 1] - before) * (position - rows)[:, None])


class Gait:
    """Plans each walk whole when it is ordered, so frames do not depend on how they are taken."""

    def __init__(self, skeleton: Skeleton, stance: Stance) -> None:
        self._walker = Walker(skeleton, stance)
        self._walks: list[_Walk] = []
        self._before = self._stand(0j, 0.0)
        """The row that holds before the first of the walks."""
        self._taken = 0.0

    @property
    def free(self) -> float:
        """When all planned walking is over."""
        return self._walks[-1].end if self._walks else 0.0

    def standing(self, time: float) -> tuple[Array, float]:
        """Return the place (x, z) and the heading, from -π to π, at any time from now on."""
        row = self._rows(np.array([time]))[0][0]
        return row[_PLACE], math.remainder(row[_HEADING], math.tau)

    def walking(self, start: float, end: float) -> bool:
        """Say whether the actor is on the move at any time between two."""
        after = bisect_right(self._walks, start, key=lambda walk: walk.end)
        return after < len(self._walks) and self._walks[after].start < end

    def duration(self, path: Array, facing: float, pace: float = 1.0) -> float:
        """Return the seconds that `walk` would take."""
        steps = self._plan(path, facing, pace)[1]
        return steps.course.seconds if steps else 0.0

    def walk(self, path: Array, facing: float, start: float, pace: float = 1.0) -> float:
        """Go by the (x, z) corners of `path` to its last, and return when the actor stands there.

        With no corners, turn on the spot. The walk waits for those that are already planned.
        """
        start = max(start, self.free)
        corners, steps = self._plan(path, facing, pace)
        if steps is None:
            return start
        while len(self._walks) > 1 and self._walks[1].end < self._taken - _MEMORY:
            self._before = self._walks.pop(0).table[-1].copy()
        self._walks.append(_Walk(start, corners, steps, self._table(corners, steps)))
        return self.free

    def stop(self, now: float) -> float:
        """Give up all walks, lifting a foot at most twice more. Return when the actor stands."""
        while self._walks and self._walks[-1].start >= now:
            self._walks.pop()
        if self.free <= now:
            return now
        walk = self._walks[-1]
        steps = walk.steps.stopped(self._walker, now - walk.start)
        if steps is not walk.steps:
            table = self._table(walk.path, steps)
            old = walk.table[: len(table)]
            since = walk.start + np.arange(len(table)) / RATE - now - 1 / RATE
            table = old + (table - old) * smoothstep(since / _CHANGE_OF_MIND)[:, None]
            self._walks[-1] = _Walk(walk.start, walk.path, steps, table)
        return self.free

    def take(self, times: Array) -> Stride:
        """Return the stride at times that rise."""
        rows, moved = self._rows(times)
        if len(times):
            self._taken = float(times[0])
        angles = rows[:, _ANGLES].reshape(-1, len(BONES), 3).swapaxes(0, 1)
        ankles = rows[:, _ANKLES].reshape(-1, 2, 3)
        return Stride(
            rows[:, _HEADING],
            rows[:, _ROOT],
            rows[:, _PLACE],
            dict(zip(BONES, angles, strict=True)) if moved else {},
            rows[:, _GOING],
            {f"{side}Foot": ankles[:, index] for index, side in enumerate(SIDES)},
            rows[:, _TURNS].reshape(-1, 2, 3),
        )

    def legs(self, stride: Stride, hips: Array, root: Array) -> dict[str, Array]:
        """Return the leg bones' rotations for the hips' world rotation and offset in each frame."""
        walker, feet = self._walker, stride.turns.T
        sockets = root + walker.hips + rotation.rotate(hips, walker.sockets[:, None])
        ankles = np.array([stride.feet[f"{side}Foot"] for side in SIDES])
        aims = stride.heading + _KNEE_FOLLOWS * (feet[0] - stride.heading)
        return solve_legs(walker, hips, ankles - sockets, aims, feet)

    def _rows(self, times: Array) -> tuple[Array, bool]:
        """Return a row for each time, and whether a walk falls among them."""
        first, last = (times[0], times[-1]) if len(times) else (0, 0)
        over = bisect_right(self._walks, first, key=lambda walk: walk.end)
        begun = bisect_right(self._walks, last, key=lambda walk: walk.start)
        rest = self._walks[over - 1].table[-1] if over else self._before
        rows = rest[None].repeat(len(times), axis=0)
        for walk in self._walks[over:begun]:
            since = times >= walk.start
            rows[since] = walk.at(times[since])
            rows[times >= walk.end] = walk.table[-1]
        return rows, begun > over

    def _plan(self, path: Array, facing: float, pace: float) -> tuple[Places, Footsteps | None]:
        """Return the path from the last place planned, and its steps unless it goes nowhere."""
        last = self._walks[-1].table[-1] if self._walks else self._before
        x, z = np.concatenate([last[None, _PLACE], np.reshape(path, (-1, 2))]).T
        corners, heading = z + 1j * x, float(last[_HEADING])
        if not (np.isfinite(corners).all() and math.isfinite(facing) and pace > 0):
            raise ValueError("A walk needs finite corners, a finite heading and a pace above 0.")
        stays = np.abs(corners - corners[0]).max() < _NO_WAY
        if stays and abs(math.remainder(facing - heading, math.tau)) < _NO_TURN:
            return corners, None
        pace = min(max(pace, PACES[0]), PACES[1])
        # The feet take turns from one walk to the next, too.
        first = int(self._walks[-1].steps.sides[-2]) if self._walks else None
        return corners, plan_footsteps(self._walker, corners, heading, facing, pace, first)

    def _table(self, path: Places, steps: Footsteps) -> Array:
        course = steps.course
        times = np.arange(math.floor(course.seconds * RATE) + 1) / RATE
        feet = move_feet(self._walker, steps, times)
        body = carry(self._walker, path, steps, feet, times)
        table = np.empty((len(times), len(self._before)))
        table[:, _HEADING], table[:, _GOING] = body.headings, body.going
        table[:, _PLACE] = np.column_stack([body.places.imag, body.places.real])
        table[:, _ROOT] = np.column_stack([body.hips.imag, body.heights, body.hips.real])
        table[:, _ANKLES] = np.stack([feet.ankles.imag, feet.heights, feet.ankles.real]).T.reshape(
            -1, 6
        )
        table[:, _TURNS] = np.stack([feet.yaws, feet.pitches, feet.bends]).T.reshape(-1, 6)
        table[:, _ANGLES] = body.angles.reshape(len(times), -1)
        table[[0, -1]] = [self._stand(course.places[n], course.headings[n]) for n in (0, -1)]
        return table

    def _stand(self, place: complex, heading: float) -> Array:
        walker, turn = self._walker, complex(turned(heading))
        rest, root = on_floor(walker.hips), walker.stance.root
        hips = place + (rest + on_floor(root)) * turn - rest
        row = np.zeros(_TURNS.stop + 3 * len(BONES))
        row[_HEADING], row[_PLACE] = heading, (place.imag, place.real)
        row[_ROOT] = hips.imag, root[1], hips.real
        ankles = place + walker.ankles * turn
        row[_ANKLES] = np.ravel([(a.imag, walker.ankle_height, a.real) for a in ankles])
        row[_TURNS] = np.ravel([(heading + out, 0, 0) for out in walker.toe_out])
        return row
