"""Motion as overlapping minimum-jerk steps from one pose to the next.

A step that has begun always runs to its end, and the next is added on top. So plans can change at
any time without a jump in position or velocity, and steps that overlap make a curve.
"""

from bisect import insort
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from mien.timeline import Array, ease


class Step(NamedTuple):
    start: float
    seconds: float
    pose: Array
    tag: str = ""
    retracts: bool = False


def through(pose: Array, steps: Iterable[Step], times: Array, lags: Array | float = 0) -> Array:
    """Return (time, column) values. Each column is late by its lag."""
    values = pose[None].repeat(len(times), 0)
    longest = np.max(lags)
    for step in steps:
        begun, over = times.searchsorted((step.start, step.start + step.seconds + longest))
        if begun < len(times):
            shares = ease((times[begun:over, None] - lags - step.start) / step.seconds)
            values[begun:over] += (step.pose - pose) * shares
            values[over:] += step.pose - pose
        pose = step.pose
    return values


class Track:
    """One limb's steps, in the order in which they start."""

    def __init__(self, pose: Array, lags: Array) -> None:
        self._pose, self._lags = pose, lags
        self._longest_lag = float(lags.max())
        self.steps: list[Step] = []

    def add(self, steps: Iterable[Step]) -> None:
        for step in steps:
            insort(self.steps, step, key=lambda other: other.start)

    def drop(self, unwanted: Callable[[Step], bool]) -> None:
        """Only steps that have not begun may go."""
        self.steps = [step for step in self.steps if not unwanted(step)]

    def bound_for(self, time: float) -> Array:
        """Return the pose that the steps begun before `time` lead to."""
        return next((s.pose for s in reversed(self.steps) if s.start < time), self._pose)

    def take(self, times: Array) -> Array:
        values = through(self._pose, self.steps, times, self._lags)
        while len(times) and self.steps:
            first = self.steps[0]
            if first.start + first.seconds + self._longest_lag >= times[-1]:
                break
            self._pose = self.steps.pop(0).pose
        # Rounding hides whether a finished step was summed or forgotten.
        return values.round(6)
