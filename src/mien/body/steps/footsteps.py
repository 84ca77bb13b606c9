"""Where and when the feet land on the way along a path."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mien.avatar.rotation import Array
from mien.body.steps.curves import Places, blur, mix, turned
from mien.body.steps.walker import OUTWARDS, Walker

_SPACING = 0.02
"""Metres between the samples of a path."""
_STRETCH = 0.2
"""The share of a step by which a walk's steps together grow, to save one."""
_EXTRA_STEP = 0.2
"""What a step costs, where the cost of feet in each other's way is the overlap in feet, squared."""
_EVENNESS = 0.15
"""How much of the difference in length a step shares with each of its neighbours."""
_EITHER_WAY = math.radians(170)
"""A turn greater than this goes the way that shows the audience the face."""
_STRIDE_GROWTH = 0.25
"""A step's length goes with this power of the pace, and the steps' rate does the rest."""


@dataclass(frozen=True)
class Course:
    """The body's place and heading over each footstep. It starts and ends with two that stand."""

    places: Places
    headings: Array
    along: Array
    """Metres along the path."""
    lifts: Array
    """When the foot leaves the floor for each footstep, in seconds from the walk's start."""
    lands: Array
    seconds: float


@dataclass(frozen=True)
class Footsteps:
    """A footprint for each place of a course. The feet take turns."""

    course: Course
    sides: NDArray[np.int64]
    """0 for the left foot, and 1 for the right."""
    ankles: Places
    yaws: Array

    def stopped(self, walker: Walker, time: float) -> Self:
        """Return these steps, with the next two after `time` coming to a stand."""
        course, sides = self.course, self.sides
        last = max(int(np.searchsorted(course.lifts, time, "right")), 2)
        if last >= len(sides) - 2:
            return self
        side, pair = sides[last], sides[last : last + 2]
        heading = self.yaws[last] - OUTWARDS[side] * math.radians(walker.steps["toe_out"])
        # On the path, unless the foot would then come down on the other.
        place, out = course.places[last], OUTWARDS[side]
        between = (heading + self.yaws[last - 1]) / 2
        ankle, yaw = place + walker.ankles[side] * turned(heading), heading + walker.toe_out[side]
        overlap = walker.overlap(
            out, ankle, yaw, self.ankles[last - 1], self.yaws[last - 1], between
        )
        place += 1j * out * turned(between) * overlap.item()
        course = Course(
            np.r_[course.places[:last], place, place],
            np.r_[course.headings[:last], heading, heading],
            np.r_[course.along[: last + 1], course.along[last]],
            course.lifts[: last + 2],
            course.lands[: last + 2],
            course.lands[last + 1] + course.seconds - course.lands[-1],
        )
        return replace(
            self,
            course=course,
            sides=sides[: last + 2],
            ankles=np.r_[self.ankles[:last], place + walker.ankles[pair] * turned(heading)],
            yaws=np.r_[self.yaws[:last], heading + walker.toe_out[pair]],
        )


def distances(path: Places) -> Array:
    """Return the metres along a path to each of its corners."""
    return np.concatenate([[0], np.cumsum(np.abs(np.diff(path)))])


def plan_footsteps(
    walker: Walker, path: Places, heading: float, facing: float, pace: float, first: int | None
) -> Footsteps:
    """Cut a path, which starts where the actor stands, into steps of equal effort.

    `first` is the side that steps first, if it is not free. One more step is taken where that
    keeps a foot out of the other's way.
    """
    effort, along, headings = _way(walker, path, heading, facing, pace)
    least = max(math.ceil(effort[-1] - _STRETCH), 1)
    options = []
    for count in (least, least + 1):
        marks = np.clip(np.arange(-1, count + 2), 0, count) * effort[-1] / count
        course = _course(
            walker, path, np.interp(marks, effort, along), np.interp(marks, effort, headings), pace
        )
        for side in (1, 0) if first is None else (first,):
            cost, steps = _footsteps(walker, course, side)
            options.append((cost + _EXTRA_STEP * count, steps))
    return min(options, key=lambda option: option[0])[1]


def _way(
    walker: Walker, path: Places, heading: float, facing: float, pace: float
) -> tuple[Array, Array, Array]:
    """Return the steps it takes to samples of a path, the metres to them, and the headings there.

    A near goal is stepped to sideways, backwards or half turned, where that takes fewer steps.
    """
    rules, leg = walker.steps, walker.leg
    corners = distances(path)
    length = corners[-1]
    along = np.linspace(0, length, max(round(length / _SPACING), 24) + 1)
    places = np.interp(along, corners, path)
    ways = []
    if length < rules["shuffle"] * leg:
        headings = np.linspace(heading, heading + _turn(heading, facing), len(along))
        ways.append((_effort(walker, places, along, headings, rules["sideways"], pace), headings))
    if length > 2 * rules["sideways"] * leg:
        headings = _headings(walker, places, along, heading, facing)
        ways.append((_effort(walker, places, along, headings, rules["veering"], pace), headings))
        if length < 2.5 * rules["shuffle"] * leg:
            headings = (headings + np.linspace(heading, headings[-1], len(along))) / 2
            sideways = (rules["sideways"] + rules["veering"]) / 2
            ways.append((_effort(walker, places, along, headings, sideways, pace), headings))
    effort, headings = min(ways, key=lambda way: way[0][-1])
    return effort, along, headings


def _course(walker: Walker, path: Places, along: Array, headings: Array, pace: float) -> Course:
    rules, leg = walker.steps, walker.leg
    along[2:-2] += _EVENNESS * np.diff(along[1:-1], 2)
    tempo = walker.tempo / pace ** (1 - _STRIDE_GROWTH)
    sizes = (along[2:] - along[:-2]) / (2 * rules["forwards"] * leg)
    periods = tempo * mix(rules["seconds"], sizes)
    swings = rules["swing"] * periods
    lands = tempo * rules["prepare"] + np.cumsum(periods) - periods[0] + swings[0]
    return Course(
        np.interp(along, distances(path), path),
        headings,
        along,
        np.r_[0, 0, lands - swings],
        np.r_[0, 0, lands],
        float(lands[-1] + tempo * rules["settle"]),
    )


def _turn(start: float, end: float) -> float:
    turn = math.remainder(end - start, math.tau)
    if abs(turn) > _EITHER_WAY and math.cos(start + turn / 2) < -0.5:
        return turn - math.copysign(math.tau, turn)
    return turn


def _headings(walker: Walker, places: Places, along: Array, start: float, end: float) -> Array:
    """Return headings that follow the path, turning into it at the start and out at the end."""
    rules, length = walker.steps, along[-1]
    ahead = np.unwrap(np.angle(np.diff(places)))
    ahead = blur(np.r_[ahead, ahead[-1]], 2 * rules["rounding"] * walker.leg / along[1])
    first = _turn(start, ahead[0])
    ahead += start + first - ahead[0]
    way = min(rules["turning"] * walker.leg, length)
    leaving, arriving = (np.maximum(1 - s / way, 0) ** 3 for s in (along, length - along))
    return np.asarray(ahead - first * leaving + _turn(ahead[-1], end) * arriving)


def _effort(
    walker: Walker, places: Places, along: Array, headings: Array, sideways: float, pace: float
) -> Array:
    """Return how many steps it takes to get to each place."""
    rules, leg = walker.steps, walker.leg
    moves = np.diff(places) * turned(-(headings[1:] + headings[:-1]) / 2) / leg
    middles = (along[1:] + along[:-1]) / 2 / leg
    speed = np.minimum(
        mix((rules["first"], 1), middles), mix((rules["last"], 1), along[-1] / leg - middles)
    )
    forwards = rules["forwards"] * speed * pace**_STRIDE_GROWTH
    parts = (
        moves.real / np.where(moves.real > 0, forwards, rules["backwards"]),
        moves.imag / sideways,
        np.degrees(np.diff(headings)) / rules["turn"],
    )
    return np.concatenate([[0], np.cumsum(np.linalg.norm(parts, axis=0))])


def _footsteps(walker: Walker, course: Course, first: int) -> tuple[float, Footsteps]:
    """Put the feet beside a course, and say how much they get in each other's way."""
    rules, places, headings = walker.steps, course.places, course.headings
    sides = (first + np.arange(len(places))) % 2
    out = OUTWARDS[sides]
    free = np.ones(len(places))
    free[[0, 1, -2, -1]] = 0

    between = (headings[1:] + headings[:-1]) / 2
    moves = np.diff(places) * turned(-between)
    aside = np.abs(moves.imag) * np.sin(np.angle(moves)) ** 2
    turns = np.abs(np.diff(headings))
    aside, turns = ((np.r_[0, each] + np.r_[each, 0]) / 2 for each in (aside, turns))
    splayed = headings + out * rules["splay"] * turns * free
    width = rules["width"] * walker.leg + rules["widen"] * aside
    walking = walker.ankles.real.min() + 1j * out * width
    ankles = places + np.where(free, walking, walker.ankles[sides]) * turned(splayed)
    yaws = splayed + np.where(free, out * math.radians(rules["toe_out"]), walker.toe_out[sides])

    # Feet that would touch or cross part, and of two that are both free each goes half the way.
    shares = free[1:] + free[:-1]
    parting = 1j * out[1:] * turned(between) / np.maximum(shares, 1)
    cost = 0.0
    for _ in range(3):
        overlap = walker.overlap(out[1:], ankles[1:], yaws[1:], ankles[:-1], yaws[:-1], between)
        ankles += free * (np.r_[0, overlap * parting] - np.r_[overlap * parting, 0])
        cost += float((overlap**2).sum()) / walker.arch**2
    # Other things being equal, the foot on the side of the first turn leads.
    cost -= 0.02 * out[2] * (headings[2] - headings[1])
    return cost, Footsteps(course, sides, ankles, yaws)
