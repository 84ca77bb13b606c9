"""Changing the timing of speech without changing its pitch, by waveform-similarity overlap-add."""

from collections.abc import Sequence

import numpy as np

from mien.performance import Floats

_HOP = 0.012
_SEARCH = 0.007
"""Seconds each way: together, one period of a low voice."""


def stretched(audio: Floats, rate: int, old: Sequence[float], new: Sequence[float]) -> Floats:
    """Return the audio with each time in `old` moved to that in `new`. Both rise, in seconds."""
    hop, search = round(_HOP * rate), round(_SEARCH * rate)
    rest = max(len(audio) / rate - old[-1], 0)
    count = round((new[-1] + rest) * rate)
    centres = np.arange(0, count + hop, hop)
    sources = np.interp(centres / rate, [*new, new[-1] + rest], [*old, old[-1] + rest]) * rate
    margin = 2 * hop + search
    padded = np.pad(audio, (margin, 2 * margin))
    window = np.hanning(2 * hop + 1)[:-1]
    result = np.zeros(centres[-1] + 2 * hop, np.float32)
    start = margin - 2 * hop
    for centre, source in zip(centres, sources, strict=True):
        # Of the pieces near the wanted time, take the one most like what would have come next.
        following = padded[start + hop : start + 3 * hop]
        first = min(round(source), len(audio)) + margin - hop - search
        likeness = np.correlate(padded[first : first + 2 * (hop + search)], following)
        start = first + (int(likeness.argmax()) if likeness.any() else search)
        result[centre : centre + 2 * hop] += padded[start : start + 2 * hop] * window
    return result[hop : hop + count]
