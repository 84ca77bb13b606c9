"""Curves scheduled in absolute time, which is how every channel remembers its plans.

A clip is computed once, on the frames of the actor's clock, and never changes a frame that falls
before the moment it was scheduled. So it does not matter how time is cut into pieces.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mien.performance import frame_at

Array = NDArray[np.float64]
Name = TypeVar("Name")

RELEASE = 0.18
"""The seconds in which a cancelled plan blends out."""


def ease(progress: ArrayLike) -> Array:
    """Return the minimum-jerk step from 0 to 1, flat on both sides."""
    t: Array = np.minimum(np.maximum(np.asarray(progress, np.float64), 0), 1)
    return t * t * t * (10 + t * (6 * t - 15))


@dataclass(frozen=True)
class Envelope:
    """Rises from `start` to `peak`, holds until `release`, and is gone at `end`, in seconds."""

    start: float
    peak: float
    release: float
    end: float

    def __call__(self, times: Array) -> Array:
        rise = ease((times - self.start) / (self.peak - self.start))
        return rise * ease((self.end - times) / (self.end - self.release))


@dataclass
class _Clip:
    first: int
    values: Array
    columns: list[int]
    tag: str


class Timeline:
    """Named curves, each the sum of its clips."""

    def __init__(self, names: Sequence[str], fps: float) -> None:
        self._columns = {name: column for column, name in enumerate(names)}
        self._fps = fps
        self._clips: list[_Clip] = []

    def add(
        self,
        start: float,
        end: float,
        curves: Callable[[Array], Mapping[str, Array]],
        tag: str = "",
    ) -> None:
        """Schedule `curves(times)` from `start`, which must not be in the past, until `end`."""
        first = frame_at(start, self._fps)
        times = np.arange(first, frame_at(end, self._fps)) / self._fps
        if len(times) and (named := curves(times)):
            columns = [self._columns[name] for name in named]
            self._clips.append(_Clip(first, np.column_stack(list(named.values())), columns, tag))

    def pulse(self, amounts: Mapping[str, float], envelope: Envelope, tag: str = "") -> None:
        def curves(times: Array) -> dict[str, Array]:
            shape = envelope(times)
            return {name: amount * shape for name, amount in amounts.items()}

        self.add(envelope.start, envelope.end, curves, tag)

    def cancel(self, tag: str, now: float) -> None:
        """Blend out the clips with this tag from their present position and velocity."""
        begun = frame_at(now, self._fps)
        self._clips = [clip for clip in self._clips if clip.tag != tag or clip.first < begun]
        for clip in self._clips:
            if clip.tag == tag:
                values = clip.values[: frame_at(now + RELEASE, self._fps) - clip.first]
                times = (clip.first + np.arange(len(values))) / self._fps
                clip.values = values * (1 - ease((times - now) / RELEASE))[:, None]

    def take(self, frames: range) -> dict[str, Array]:
        """Return every curve over the next frames, and forget the clips that end in them."""
        total = np.zeros((len(frames), len(self._columns)))
        for clip in self._clips:
            low, high = (
                max(frames.start, clip.first),
                min(frames.stop, clip.first + len(clip.values)),
            )
            if low < high:
                rows = slice(low - frames.start, high - frames.start)
                total[rows, clip.columns] += clip.values[low - clip.first : high - clip.first]
        self._clips = [clip for clip in self._clips if clip.first + len(clip.values) > frames.stop]
        return dict(zip(self._columns, np.ascontiguousarray(total.T), strict=True))


class Levels(Generic[Name]):
    """Named values that start at 0, and stay wherever they were last sent."""

    def __init__(self) -> None:
        self._settled: dict[Name, float] = {}
        self._glides: dict[Name, list[tuple[float, float, float]]] = {}

    def glide(self, targets: Mapping[Name, float], start: float, seconds: float) -> None:
        """Leave for the targets from the position and velocity at `start`, which is not past."""
        for name, target in targets.items():
            self._settled.setdefault(name, 0.0)
            self._glides.setdefault(name, []).append((start, seconds, target))

    def take(self, times: Array) -> dict[Name, Array]:
        """Return the values at the next times, but for those that rest at 0."""
        curves: dict[Name, Array] = {}
        shapes: dict[tuple[float, float], Array] = {}
        for name, glides in self._glides.items():
            if not (len(times) and (glides or self._settled[name])):
                continue
            curve, over = np.full(len(times), self._settled[name]), 0
            for count, (start, seconds, target) in enumerate(glides, 1):
                if (start, seconds) not in shapes:
                    shapes[start, seconds] = ease((times - start) / seconds)
                shape = shapes[start, seconds]
                curve = curve * (1 - shape) + target * shape
                if times[-1] - start >= seconds:
                    self._settled[name], over = target, count
            del glides[:over]
            curves[name] = curve
        return curves
