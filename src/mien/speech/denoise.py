"""Taking steady noise out of speech, for the aligner's ear only: the audio that is kept has it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mien.performance import Floats

_SIZE, _HOP = 512, 128
_QUIET_SHARE = 0.15
_OVERSHOOT, _LEAST_GAIN = 1.5, 0.1


def denoised(audio: Floats) -> Floats:
    """Return 16 kHz audio, unshifted, less the spectrum of its quietest moments.

    Under a second of it is returned as it is, since even its quietest moments may be speech.
    """
    if len(audio) < 16_000:
        return audio
    window = np.hanning(_SIZE + 1)[:-1].astype(np.float32)
    padded = np.pad(audio, (_SIZE, _SIZE + _HOP), "reflect")
    spectra = np.fft.rfft(sliding_window_view(padded, _SIZE)[::_HOP] * window)
    power = np.abs(spectra) ** 2
    levels = np.log(power + 1e-12).mean(axis=1)
    # Digital silence says nothing about the noise under the speech.
    live = power[:, 2:].sum(axis=1) > power.sum(axis=1).max() * 1e-9
    if not live.any():
        return audio
    noise = power[live & (levels <= np.quantile(levels[live], _QUIET_SHARE))].mean(axis=0)
    power[1:-1] = (power[:-2] + power[1:-1] + power[2:]) / 3
    power[:, 1:-1] = (power[:, :-2] + power[:, 1:-1] + power[:, 2:]) / 3
    gains = np.maximum(1 - _OVERSHOOT * noise / (power + 1e-12), _LEAST_GAIN)
    frames = np.fft.irfft(spectra * gains) * window / (np.square(window).sum() / _HOP)
    result = np.zeros(len(padded), np.float32)
    for phase in range(_SIZE // _HOP):
        row = frames[phase :: _SIZE // _HOP].ravel()
        result[phase * _HOP : phase * _HOP + len(row)] += row
    return result[_SIZE : _SIZE + len(audio)]
