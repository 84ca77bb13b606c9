"""The part that head and trunk take in a gesture."""

from collections.abc import Callable

import numpy as np

from mien.body.library import Gesture, Key
from mien.body.motion import Step, through
from mien.body.moves import MOVES, SIDEWAYS
from mien.body.phases import Phases
from mien.timeline import Array

_MIRROR = np.array([-1 if move in SIDEWAYS else 1 for move in MOVES])
_SECONDS_A_DEGREE = 1.875 / 220
"""A step of the head is never faster than 220 degrees a second."""
_SHORTEST = 0.12


def amounts_of(key: Key, size: float, mirrored: bool) -> Array:
    amounts: Array = np.array([key.body.get(move, 0.0) for move in MOVES])
    amounts *= min(size, 1.5) * (_MIRROR if mirrored else 1)
    return amounts


def course(
    gesture: Gesture, beats: list[float], phases: Phases, size: float, mirrored: bool, lean: float
) -> tuple[float, Callable[[Array], dict[str, Array]]] | None:
    """Return when the trunk is at rest again, and its curves; None if it does not move."""
    peak, *then = (amounts_of(key, size, mirrored) for key in (gesture.stroke, *gesture.then))
    peak[MOVES.index("lean")] += lean
    rest, steps = 0 * peak, list[Step]()
    if not np.any([peak, *then]):
        return None

    def go(start: float, end: float, pose: Array) -> None:
        far = np.abs(pose - (steps[-1].pose if steps else rest)).max()
        steps.append(Step(start, max(end - start, far * _SECONDS_A_DEGREE, _SHORTEST), pose))

    start, at = phases.start, phases.stroke
    if gesture.ready and gesture.ready.body != gesture.stroke.body:
        start = max(at - 0.28, (start + at) / 2)
        go(phases.start, start + 0.05, amounts_of(gesture.ready, size, mirrored))
    go(start, at, peak)
    for number, seconds in enumerate(beats):
        # Repeats die away.
        go(at, at + 1.1 * seconds, then[number % len(then)] * max(0.88 ** (number // 2), 0.6))
        at += seconds
    go(max(phases.relax, start), phases.end, rest)

    def curves(times: Array) -> dict[str, Array]:
        return dict(zip(MOVES, through(rest, steps, times).T, strict=True))

    return max(step.start + step.seconds for step in steps), curves
