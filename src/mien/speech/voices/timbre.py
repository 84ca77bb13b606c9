"""The colour of a voice: how tense it is, and the size of the throat that it comes from."""

from collections.abc import Sequence

import numpy as np

from mien.performance import SAMPLE_RATE, Floats
from mien.speech.audio import resample

_TENSE = ((150, -3.0), (500, 0.0), (1000, 2.5), (2200, 6.0), (4000, 6.0), (6500, 1.0))
_SOFT = ((150, 1.5), (500, 0.0), (1000, -2.5), (2200, -6.0), (4000, -7.0), (6500, -5.0))
"""Decibels at some frequencies. Effort changes the vowels' overtones more than the hiss of an s."""
_BLOCK = 4096


def tensed(audio: Floats, tension: float) -> Floats:
    """Return the sound brighter, for a tension up to 1, or duller, for one down to -1."""
    if not tension:
        return audio
    shape = _TENSE if tension > 0 else _SOFT
    return _filtered(audio, [(hertz, gain * abs(tension)) for hertz, gain in shape])


def low(audio: Floats, hertz: float) -> Floats:
    """Return the part of the sound that lies under about this frequency."""
    return _filtered(audio, [(hertz, 0), (2 * hertz, -40), (4 * hertz, -100)])


def centred(audio: Floats) -> Floats:
    """Return the sound without the offset and rumble that overlapping its periods leaves."""
    return _filtered(audio, [(15, -60), (30, -20), (50, 0)])


def scaled(audio: Floats, factor: float) -> Floats:
    """Return the sound played faster, which raises its formants and its pitch by the factor."""
    return resample(audio, round(SAMPLE_RATE * factor), SAMPLE_RATE)


def _filtered(audio: Floats, shape: Sequence[tuple[float, float]]) -> Floats:
    """Return the sound with a gain in decibels at each frequency, and no delay."""
    size = (len(audio) // _BLOCK + 2) * _BLOCK
    hertz, decibels = np.transpose(shape)
    octaves = np.log2(np.maximum(np.fft.rfftfreq(size, 1 / SAMPLE_RATE), 1))
    gain = 10 ** (np.interp(octaves, np.log2(hertz), decibels) / 20)
    return np.asarray(np.fft.irfft(np.fft.rfft(audio, size) * gain, size)[: len(audio)], np.float32)
