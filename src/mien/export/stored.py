"""A performance as files hold it: counted from its own start, and rounded as `.json` rounds it."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mien.avatar.cast import DEFAULT_ACTOR
from mien.performance import Floats, Performance, shifted

FORMAT = "mien-performance"
VERSION = 1

CURVE_DIGITS = 4
POSE_DIGITS = 5
"""A hundredth of a millimetre, or a thousandth of a degree."""


def rounded(track: Floats, digits: int) -> NDArray[np.float64]:
    # Adding zero turns -0.0 into 0.0.
    return np.asarray(track, np.float64).round(digits) + np.float64(0)


def as_stored(performance: Performance) -> Performance:
    """Return the performance as it is after a trip through `.json`. Doing so twice is harmless."""

    def tracks(named: Mapping[str, Floats], digits: int) -> dict[str, Floats]:
        return {name: rounded(track, digits).astype(np.float32) for name, track in named.items()}

    return replace(
        performance,
        start=0.0,
        fps=float(performance.fps),
        actor=performance.actor or DEFAULT_ACTOR,
        size=(int(performance.size[0]), int(performance.size[1])),
        curves=tracks(performance.curves, CURVE_DIGITS),
        rotations=tracks(performance.rotations, POSE_DIGITS),
        root=rounded(performance.root, POSE_DIGITS).astype(np.float32),
        targets=tracks(performance.targets, POSE_DIGITS),
        words=shifted(performance.words, -performance.start),
        phones=shifted(performance.phones, -performance.start),
        events=shifted(performance.events, -performance.start),
    )
