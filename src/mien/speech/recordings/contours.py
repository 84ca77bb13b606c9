"""Tracking the pitch and the loudness of a recording, a block at a time."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mien.performance import SAMPLE_RATE, Floats, Samples

FRAME = 0.01
"""Frame `i` is centred on `i * FRAME` seconds."""

_FACTOR = 8
_RATE = SAMPLE_RATE // _FACTOR
_HOP, _WINDOW, _PADDED = round(FRAME * _RATE), 270, 384
_SHORTEST, _LONGEST = _RATE // 550, _RATE // 60
"""Periods, in samples."""
_BLOCK = 500
_VOICED = 0.55
"""The least correlation between one period and the next."""
_OCTAVE_COST = 0.05
_ONSET = 2
_LEAP, _SHORTEST_RUN = 2.5, 5
"""Semitones between frames that break a run of voice, and the frames that make one."""


class Contours(NamedTuple):
    pitch: Floats
    """Semitones above 100 Hz, or NaN where there is no steady voice."""
    level: Floats
    """Decibels below full scale, of the band in which vowels lie."""

    def frames(self, start: float, end: float) -> slice:
        """Return the frames between two times: at least one."""
        first = min(round(start / FRAME), len(self.level) - 1)
        return slice(first, max(round(end / FRAME), first + 1))


def contours(audio: Samples) -> Contours:
    count = len(audio) // (_HOP * _FACTOR) + 1
    pitch, level = np.empty(count, np.float32), np.empty(count, np.float32)
    for first in range(0, count, _BLOCK):
        block = slice(first, min(first + _BLOCK, count))
        pitch[block], level[block] = _analyse(_windows(audio, block))
    runs = np.cumsum(~(np.abs(np.diff(pitch, prepend=np.nan)) <= _LEAP))
    pitch[np.bincount(runs)[runs] < _SHORTEST_RUN] = np.nan
    # Voice starts high after a consonant, whatever the tune.
    pitch[_ONSET:][runs[_ONSET:] != runs[:-_ONSET]] = np.nan
    return Contours(pitch, level)


def _windows(audio: Samples, frames: slice) -> Floats:
    """Return the sound around each frame, at the lower rate."""
    start = (frames.start * _HOP - _WINDOW // 2) * _FACTOR
    sound = np.zeros(((frames.stop - frames.start - 1) * _HOP + _WINDOW) * _FACTOR, np.float32)
    part = audio[max(start, 0) : start + len(sound)]
    sound[max(-start, 0) :][: len(part)] = part
    low = sound.reshape(-1, _FACTOR).sum(axis=1) / np.float32(32768 * _FACTOR)
    return sliding_window_view(low, _WINDOW)[::_HOP]


def _analyse(windows: Floats) -> tuple[Floats, Floats]:
    """Return pitch and level by the autocorrelation of each window, over that of its taper."""
    taper = np.hanning(_WINDOW).astype(np.float32)
    power = np.abs(np.fft.rfft((windows - windows.mean(axis=1, keepdims=True)) * taper, _PADDED))
    power **= 2
    level = 10 * np.log10(power.sum(axis=1) * (2 / _PADDED / np.sum(taper**2)) + 1e-12)
    # A strong first formant would otherwise pass for the pitch.
    power /= 1 + (np.arange(power.shape[1], dtype=np.float32) * (_RATE / _PADDED / 600)) ** 2
    likeness = np.fft.irfft(power)[:, : _LONGEST + 2]
    of_taper = np.correlate(taper, taper, "full")[_WINDOW - 1 :][: _LONGEST + 2]
    likeness /= (likeness[:, :1] + 1e-12) * (of_taper / of_taper[0])
    before, middle, after = (likeness[:, _SHORTEST + n : _LONGEST + 1 + n] for n in (-1, 0, 1))
    is_peak = (middle > before) & (middle >= after)
    shift = (after - before) / np.where(is_peak, 4 * middle - 2 * (before + after) + 1e-9, np.inf)
    height = np.where(is_peak, np.minimum(middle + (after - before) * shift / 4, 1), 0)
    periods = np.arange(_SHORTEST, _LONGEST + 1)
    best = np.argmax(height - _OCTAVE_COST * np.log2(periods), axis=1)
    chosen = np.arange(len(best)), best
    pitch = 12 * np.log2(_RATE / 100 / (periods[best] + shift[chosen]))
    return np.where(height[chosen] >= _VOICED, pitch, np.nan), level
