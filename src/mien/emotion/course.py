"""Playing a list of timed impulses through feelings, and keeping the curves that result."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from mien import limits
from mien.emotion.der import Activation, Impulse
from mien.emotion.feelings import Feelings
from mien.errors import InputError, warn

if TYPE_CHECKING:
    from mien.emotion.sampling import Array

_RATES = (30, 10, 5, 2, 1, 0.5, 0.2, 0.1, 0.05)
_USUAL_FRAMES, _MAX_FRAMES = 250_000, 3_000_000
_SHORTEST_TAIL, _LONGEST_TAIL = 10.0, 600.0
_BATCH = 256


class Course(NamedTuple):
    """Value `i` of each curve is at `i / fps` seconds. Each impulse has its activation, or None."""

    fps: float
    curves: dict[str, "Array"]
    activations: list[Activation | None]


def play(
    feelings: Feelings, impulses: Sequence[tuple[float, Impulse]], fps: float | None = None
) -> Course:
    """Sample from time 0 until the emotions have faded. The impulses are in the order of time."""
    import numpy as np

    last = impulses[-1][0] if impulses else 0.0
    rate = _rate(fps, last + _LONGEST_TAIL)
    times = np.arange(math.ceil((last + _LONGEST_TAIL) * rate) + 1) / rate
    curves = {key: np.empty(len(times)) for key in feelings.curves(times[:0])}
    activations, done = [], 0

    def sample(stop: int) -> int:
        for key, values in feelings.curves(times[done:stop]).items():
            curves[key][done:stop] = values
        return stop

    for count, (time, impulse) in enumerate(impulses, 1):
        activations.append(feelings.feel(impulse, time))
        if count % _BATCH == 0:
            done = sample(int(times.searchsorted(time)))
            feelings.forget(time)
    end = max(feelings.end, last + _SHORTEST_TAIL)
    done = sample(min(int(times.searchsorted(end)) + 1, len(times)))
    return Course(rate, {key: values[:done] for key, values in curves.items()}, activations)


def _rate(fps: float | None, seconds: float) -> float:
    if fps is None:
        rate = next((each for each in _RATES if each * seconds <= _USUAL_FRAMES), _RATES[-1])
        if rate < _RATES[0]:
            warn(f"The table is long, so its curves have {rate:g} values a second. See --fps.")
        return rate
    if not _RATES[-1] <= fps <= limits.MAX_FPS:
        raise InputError(f"The fps must be from {_RATES[-1]:g} to {limits.MAX_FPS}, not {fps:g}.")
    if fps * seconds > _MAX_FRAMES:
        raise InputError(
            f"At {fps:g} fps each curve would pass the limit of {_MAX_FRAMES:,} values. "
            f"Use --fps {int(_MAX_FRAMES / seconds)} or less."
        )
    return int(fps) if fps == int(fps) else fps
