"""The body above the feet: the pelvis, the chest that turns against it, the arms and the head."""

from dataclasses import dataclass

import numpy as np

from mien.avatar import rotation
from mien.avatar.rig import SIDES
from mien.avatar.rotation import Array
from mien.body.steps.curves import (
    RATE,
    Places,
    blur,
    blur_places,
    cover,
    mix,
    on_floor,
    smoothstep,
    turned,
)
from mien.body.steps.feet import Feet
from mien.body.steps.footsteps import Footsteps, distances
from mien.body.steps.walker import OUTWARDS, Walker

_TRUNK = ("Hips", "Spine", "Spine1", "Spine2", "Neck", "Head")
BONES = (*_TRUNK, *(side + bone for side in SIDES for bone in ("Arm", "ForeArm")))

# Each bone's share, from the hips up, in a turn of the hips, of the chest and of the head alone.
_HIPS = np.array([1, -0.4, -0.35, -0.25, 0, 0])
_CHEST = np.array([0, 0.25, 0.35, 0.4, -0.5, -0.5])
_HEAD = np.array([0, 0.08, 0.1, 0.12, 0.3, 0.4])
_LEAN = np.array([0.5, 0.3, 0.2, 0, -0.4, -0.4])
_MOST_HEAD_LEAD = 35.0


@dataclass(frozen=True)
class Carriage:
    places: Places
    headings: Array
    going: Array
    hips: Places
    """The hips' offset from rest, over the floor."""
    heights: Array
    """And upwards."""
    angles: Array
    """Degrees by sample, bone and axis."""


def carry(walker: Walker, path: Places, steps: Footsteps, feet: Feet, times: Array) -> Carriage:
    rules, course, stance = walker.trunk, steps.course, walker.stance
    periods = (course.lands - course.lifts)[2:] / walker.steps["swing"]
    step = course.lifts[2] / walker.steps["prepare"] * walker.steps["seconds"][0] * RATE
    """The samples in a short step."""
    starting = smoothstep(times / course.lifts[2])
    ending = smoothstep((course.seconds - times) / (course.seconds - course.lands[-1]))
    going = starting * ending

    # The body passes over each footprint while the other foot swings.
    over = course.lands[2:] - rules["ahead"] * periods
    places = blur_places(np.interp(times, over, course.places[1:-1]), 0.72 * step)
    headings = blur(np.interp(times, over, course.headings[1:-1]), 0.72 * step)
    sizes = (course.along[2:] - course.along[:-2]) / (2 * walker.steps["forwards"] * walker.leg)
    towards = (steps.ankles - course.places)[1:-1] * mix(rules["sway"], sizes)
    middles = np.r_[0.4 * course.lifts[2], over, course.lands[-1] + 0.1 * periods[-1]]
    over_foot = np.asarray(np.interp(times, middles, np.r_[0, towards, 0]), complex)
    sway = going * blur_places(over_foot, 0.6 * step)
    along = np.interp(times, over, course.along[1:-1])
    places -= going * _straying(places + sway, path, along, rules["stray"], 0.6 * step)

    angles = _angles(walker, feet, headings, going, step)
    shift = on_floor(walker.hips) + on_floor(stance.root) * (1 - going)
    hips = places + sway + shift * turned(headings) - on_floor(walker.hips)
    heights = _heights(walker, feet, hips, headings, angles[:, 0], step)
    return Carriage(places, headings, going, hips, heights, angles)


def _straying(hips: Places, path: Places, along: Array, most: float, reach: float) -> Places:
    """Return the smooth correction that keeps the hips within about `most` of the path."""
    near = np.interp(along[:, None] + np.linspace(-0.3, 0.3, 31), distances(path), path)
    correction = np.zeros_like(hips)
    for _ in range(3):
        offsets = (hips - correction)[:, None] - near
        offset = offsets[np.arange(len(hips)), np.abs(offsets).argmin(axis=1)]
        correction += 1.3 * blur_places(
            offset * (1 - most / np.maximum(np.abs(offset), most)), reach
        )
    return correction


def _angles(walker: Walker, feet: Feet, headings: Array, going: Array, step: float) -> Array:
    rules, samples = walker.trunk, np.arange(len(going))

    def later(curve: Array, steps: float) -> Array:
        return np.asarray(np.interp(samples - steps * step, samples, curve))

    apart = ((feet.ankles[0] - feet.ankles[1]) * turned(-headings)).real
    left_ahead = blur(apart / (walker.steps["forwards"] * walker.leg), 0.5 * step) / 0.85
    on_left = later(blur(feet.swings[1] - feet.swings[0], 0.6 * step), -0.34) / 0.65
    striding = np.minimum(blur(np.abs(left_ahead), 1.5 * step) * 1.6, 1)
    coming = np.degrees(later(headings, -2 * rules["head_lead"]) - headings)

    angles = np.zeros((len(going), len(BONES), 3))
    trunk = angles[:, : len(_TRUNK)]
    trunk -= [walker.stance.angles[bone] * (0, 1, 1) for bone in _TRUNK]
    trunk[..., 0] += np.outer(rules["lean"] * striding, _LEAN)
    trunk[..., 1] += np.outer(-rules["hip_turn"] * left_ahead, _HIPS)
    trunk[..., 1] += np.outer(rules["chest_turn"] * later(left_ahead, 0.06), _CHEST)
    trunk[..., 1] += np.outer(_MOST_HEAD_LEAD * np.tanh(coming / _MOST_HEAD_LEAD), _HEAD)
    trunk[..., 2] += np.outer(rules["hip_drop"] * on_left * mix((0.5, 1), striding), _HIPS)
    swing, follow = later(left_ahead, 0.06), later(left_ahead, 0.16)
    for side, out in zip(SIDES, OUTWARDS, strict=True):
        arm, forearm = (angles[:, BONES.index(side + bone)] for bone in ("Arm", "ForeArm"))
        arm[:, 0] = rules["arm_swing"] * out * swing + rules["arm_back"] * striding
        arm[:, 2] = rules["arm_out"] * out
        forearm[:, 1] = -out * rules["elbow"] * (0.1 * striding - 0.8 * out * follow)
    return np.asarray(angles * going[:, None, None])


def _heights(
    walker: Walker, feet: Feet, hips: Places, headings: Array, angles: Array, step: float
) -> Array:
    """Return the hips as high as they can smoothly go with no knee straighter than in standing."""
    stance = walker.stance
    sockets = rotation.rotate(
        rotation.from_degrees(stance.angles["Hips"] + angles), walker.sockets[:, None]
    )
    over = (
        hips + on_floor(walker.hips) + (sockets[..., 2] + 1j * sockets[..., 0]) * turned(headings)
    )
    spread = np.abs(feet.ankles - over)
    down = walker.hips[1] + stance.root[1] + sockets[..., 1] - feet.heights
    reach = np.hypot(spread[:, 0], down[:, 0]).max()
    needed = (down - np.sqrt(np.maximum(reach**2 - spread**2, 0))).max(axis=0)
    needed = np.maximum(needed, 0)
    sink = blur(needed, 0.3 * step)
    sink += cover(np.maximum(needed - sink, 0), 0.25 * step)
    ends = np.minimum(np.arange(len(sink)), np.arange(len(sink))[::-1])
    return np.asarray(stance.root[1] - needed - (sink - needed) * smoothstep(ends / (0.4 * step)))
