"""Praat (GPL), through Parselmouth: finding a voice's pitch, and giving it another by PSOLA.

Praat draws random numbers only when it changes durations, which is never asked of it here.
"""

import threading
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import parselmouth
from numpy.typing import NDArray
from parselmouth.praat import call

from mien.performance import SAMPLE_RATE, Floats
from mien.speech.voices import timbre
from mien.timeline import Array

_FLOOR, _CEILING = 55.0, 520.0
_STEP = 0.005
_PADDING = SAMPLE_RATE // 10
_THINNING = 4
_LONGEST_PERIOD = 0.02
"""Seconds. Praat takes a longer time between two pulses to be voiceless."""
_FAINT = 0.02
"""A share of the loudest sample, under which there is no pulse."""
_HUM = 0.05
"""The least share of a voiced sound's energy that lies at low frequencies."""
_LOCK = threading.Lock()


class Voicing:
    """The pitch of some speech. `scale` is a factor by which resampling has already raised it."""

    def __init__(self, audio: Floats, scale: float = 1.0) -> None:
        self._audio = np.pad(audio, _PADDING).astype(np.float64)
        # A vocoder's hiss throbs at its frame rate, which passes for a low voice unless cut away.
        low = timbre.low(self._audio.astype(np.float32), 900 * scale)[::_THINNING]
        with _LOCK:
            self._low = _sound(low.astype(np.float64), SAMPLE_RATE / _THINNING)
            self._pitch = self._low.to_pitch_ac(
                _STEP,
                _FLOOR * scale,
                pitch_ceiling=_CEILING * scale,
                voicing_threshold=0.4,
                octave_jump_cost=0.6,
            )
            hertz = self._pitch.selected_array["frequency"]
            self.times: Array = self._pitch.xs()[hertz > 0]
            """The moments that are voiced, 5 ms apart."""
        self.hertz: Array = hertz[hertz > 0]

    def retuned(self, times: Array, hertz: Array, voiced: Sequence[tuple[float, float]]) -> Floats:
        """Return the speech at another pitch, with its timing kept.

        Within the spans `voiced`, even a creak, in which no pitch was found, is given the pitch.
        """
        with _LOCK:
            pulses = call([self._low, self._pitch], "To PointProcess (cc)")
            if not call(pulses, "Get number of points"):
                return self._audio[_PADDING:-_PADDING].astype(np.float32)
            found = call(pulses, "To Matrix").values[0]
            found = np.union1d(found, self._missed(found, voiced))
            call(pulses, "Remove points between", self._low.xmin, self._low.xmax)
            for time in found[~self._hissing(found)].tolist():
                call(pulses, "Add point", time)
            sound = _sound(self._audio, SAMPLE_RATE)
            tier = call("Create PitchTier", "melody", sound.xmin, sound.xmax)
            for time, value in zip(times.tolist(), hertz.tolist(), strict=True):
                call(tier, "Add point", time, value)
            # Made from silence, since Praat would spend time on an analysis that is replaced.
            silence = _sound(np.zeros(len(self._audio)), SAMPLE_RATE)
            manipulation = call(silence, "To Manipulation", 0.1, 75, 600)
            call([manipulation, sound], "Replace original sound")
            call([manipulation, pulses], "Replace pulses")
            call([manipulation, tier], "Replace pitch tier")
            result = call(manipulation, "Get resynthesis (overlap-add)").values[0]
            return np.array(result[_PADDING:-_PADDING], np.float32)

    def _hissing(self, times: Array) -> NDArray[np.bool_]:
        """Return whether the sound at each time is nearly all hiss, which must stay as it is."""
        places = (times * SAMPLE_RATE + _PADDING).astype(int) // _THINNING
        reach = round(_LONGEST_PERIOD / 2 * SAMPLE_RATE / _THINNING)
        low, whole = (
            total.take(places + reach, mode="clip") - total.take(places - reach, mode="clip")
            for total in (
                np.cumsum(self._low.values[0] ** 2),
                np.cumsum(self._audio[::_THINNING] ** 2),
            )
        )
        return np.asarray(low < _HUM * whole)

    def _missed(self, pulses: Array, voiced: Sequence[tuple[float, float]]) -> list[float]:
        """Return the peaks, about a period apart, in each hole in the pulses of a voiced span."""
        times, size = self._low.xs(), np.abs(self._low.values[0])
        faint, found = _FAINT * size.max(), []
        for start, end in voiced:
            for at, until in pairwise([start, *pulses[(pulses > start) & (pulses < end)], end]):
                period = min(1 / np.interp(at, self.times, self.hertz), _LONGEST_PERIOD / 1.3)
                if until - at <= _LONGEST_PERIOD:
                    continue
                while until - at > 1.5 * period:
                    first, last = np.searchsorted(times, [at + 0.7 * period, at + 1.3 * period])
                    peak = first + size[first:last].argmax()
                    at = float(times[peak])
                    if size[peak] > faint:
                        found.append(at)
        return found


def _sound(samples: Array, rate: float) -> Any:
    return parselmouth.Sound(samples, rate, -_PADDING / SAMPLE_RATE)
