"""The feet between footsteps: the roll from heel to toe, and the swing."""

from dataclasses import dataclass

import numpy as np

from mien.avatar.rotation import Array
from mien.body.steps.curves import RATE, Places, blur, mix, smoothstep, turned
from mien.body.steps.footsteps import Footsteps
from mien.body.steps.walker import OUTWARDS, Walker

_CREEP, _GIVE = 0.002, 0.004
"""The metres that the toe joint goes back, and up, in its shoe as the heel starts to rise. They
keep the ankle over its footprint until it is well off the floor."""
_FIRST_RISE = np.radians(9)
_ROUNDING = np.radians(11)
"""In the air, the change from pivoting on the toe to pivoting on the heel is spread over this."""
_FOLLOW_THROUGH = 0.25
"""The share of its next step that the body has gone when a foot leaves the floor."""
_SMOOTHING = 0.05
_TOES_STRAIGHTEN = 0.55


@dataclass(frozen=True)
class Feet:
    """Each curve is by side and sample."""

    ankles: Places
    heights: Array
    yaws: Array
    pitches: Array
    """Radians that the heel is up."""
    bends: Array
    """Radians that the toes bend up."""
    swings: Array
    """0 on the floor, and 1 in the middle of a swing."""


def move_feet(walker: Walker, steps: Footsteps, times: Array) -> Feet:
    rules, course = walker.foot, steps.course
    shape = (2, len(times))
    ankles, yaws = np.empty(shape, complex), np.empty(shape)
    ankles[steps.sides[:2]], yaws[steps.sides[:2]] = steps.ankles[:2, None], steps.yaws[:2, None]
    pitches, lifted, swings = np.zeros((3, *shape))

    full = walker.steps["forwards"] * walker.leg
    strides = np.diff(steps.ankles)
    # A foot pushes off the more, the further the body has gone ahead of it, in a turn too.
    gone = strides[:-1] + _FOLLOW_THROUGH * np.diff(course.places)[1:]
    forwards = np.clip(0.3 + np.cos(np.angle(gone) - course.headings[1:-1]), 0, 1)
    behind = np.abs(gone) * forwards / (full * (1 + _FOLLOW_THROUGH / 2))
    behind *= smoothstep(2 * behind)
    ahead = (strides[1:] * turned(-steps.yaws[2:])).real / full
    pushes, strikes = np.radians([mix(rules["push"], behind), mix(rules["strike"], ahead)])
    rises, falls = mix(rules["edge"], behind), mix(rules["edge"], ahead)
    push, strike = np.transpose(rules["push_course"]), np.transpose(rules["strike_course"])

    for number, side in enumerate(steps.sides[2:]):
        lift, land = course.lifts[number + 2], course.lands[number + 2]
        next_lift = course.lifts[number + 4] if number + 4 < len(steps.sides) else np.inf
        span = slice(*np.searchsorted(times, (2 * lift - land, next_lift)))
        phase = (times[span] - lift) / (land - lift)
        pitches[side, span] += pushes[number] * np.interp(phase, *push)
        pitches[side, span] -= strikes[number] * np.interp(phase, *strike)
        rise, fall = rises[number], falls[number]
        lifted[side, span] += smoothstep(phase / rise) * smoothstep((1 - phase) / fall)
        swings[side, span] += np.sin(np.pi * np.clip(phase, 0, 1)) ** 2
        # The foot travels only while it is well clear of the floor.
        leaves = int(np.searchsorted(phase, 0))
        travel = smoothstep((phase[leaves:] - 0.56 * rise) / (1 - 0.56 * rise - 0.5 * fall))
        moving = slice(span.start + leaves, span.stop)
        ankles[side, moving], yaws[side, moving] = _swing(walker, steps, number, travel)

    pitches = np.array([blur(pitch, _SMOOTHING * walker.tempo * RATE) for pitch in pitches])
    pitches *= smoothstep(times / course.lifts[2])
    heel_up = (pitches + np.hypot(pitches, _ROUNDING * swings)) / 2
    toes_up = heel_up - pitches
    bends = heel_up * (1 - _TOES_STRAIGHTEN * np.sqrt(swings))

    arch, instep, risen = walker.arch, walker.instep, smoothstep(heel_up / _FIRST_RISE)
    roll = arch * (1 - np.cos(heel_up)) + instep * np.sin(heel_up) - _CREEP * risen
    heights = (
        walker.ankle_height * np.cos(toes_up)
        + arch * rules["heel"] * np.sin(toes_up)
        + arch * np.sin(heel_up)
        - instep * (1 - np.cos(heel_up))
        + arch * rules["toes"] * np.sin(heel_up - bends)
        + _GIVE * risen * (1 - lifted)
        + rules["clearance"] * lifted
    )
    return Feet(ankles + roll * turned(yaws), heights, yaws, pitches, bends, swings)


def _swing(walker: Walker, steps: Footsteps, first: int, travel: Array) -> tuple[Places, Array]:
    """Return the way from one footprint to the next but one, bowed round the foot between."""
    start, other, end = steps.ankles[first : first + 3]
    yaw, other_yaw, end_yaw = steps.yaws[first : first + 3]
    ankles, yaws = start + (end - start) * travel, yaw + (end_yaw - yaw) * travel
    out, headings = OUTWARDS[steps.sides[first]], (yaws + other_yaw) / 2
    bow = 4 * travel * (1 - travel)
    overlap = walker.overlap(out, ankles, yaws, other, other_yaw, headings)
    width = (overlap * (bow > 0.5) / np.maximum(bow, 0.5)).max()
    return ankles + 1j * out * turned(headings) * bow * width, yaws
