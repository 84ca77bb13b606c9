"""The functions of time that give an action its intensity."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mien.timeline import Array, Envelope, ease


@dataclass(eq=False, slots=True)
class Stroke:
    """One attack, sustain and decay."""

    intensity: float
    envelope: Envelope
    tag: str = ""
    hides: tuple[str, ...] = ()
    _let_go: float = math.inf
    _fade: float = 1.0

    @property
    def release(self) -> float:
        return min(self.envelope.release, self._let_go)

    @property
    def end(self) -> float:
        return min(self.envelope.end, self._let_go + self._fade)

    def is_let_go(self, time: float) -> bool:
        return self._let_go <= time

    def let_go(self, time: float, seconds: float) -> None:
        """Blend out early, from the position and velocity at `time`, unless it already does."""
        if self._let_go == math.inf:
            self._let_go, self._fade = time, seconds

    def __call__(self, times: Array) -> tuple[Array, Array]:
        """Return the intensity, and how far the action is present, from 0 to 1."""
        presence = self.envelope(times)
        if self._let_go < times[-1]:
            presence = presence * ease((self._let_go + self._fade - times) / self._fade)
        return self.intensity * presence, presence

    def strokes(self) -> Iterator["Stroke"]:
        yield self

    def after(self, time: float) -> "Course | None":
        """Return the course without whatever is over by `time`."""
        return self if self.end > time else None


@dataclass(frozen=True, eq=False, slots=True)
class Union:
    """Two courses of one action, added or averaged."""

    first: "Course"
    second: "Course"
    averaged: bool

    def __call__(self, times: Array) -> tuple[Array, Array]:
        (a, has_a), (b, has_b) = self.first(times), self.second(times)
        # An average counts each course as far as it is present, so neither's edge is a step.
        count = np.maximum(has_a + has_b, 1) if self.averaged else 1
        return (a + b) / count, np.minimum(has_a + has_b, 1)

    def strokes(self) -> Iterator[Stroke]:
        yield from self.first.strokes()
        yield from self.second.strokes()

    def after(self, time: float) -> "Course | None":
        first, second = self.first.after(time), self.second.after(time)
        return Union(first, second, self.averaged) if first and second else first or second


Course = Stroke | Union
