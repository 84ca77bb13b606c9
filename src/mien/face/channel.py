"""The face channel: takes timed commands, and gives Action Unit and morph curves."""

from collections.abc import Mapping, Sequence

import numpy as np

from mien.face.facs import UNITS, morph_weights
from mien.face.lip_rules import LipRules
from mien.face.lips import Lips
from mien.face.mouth_track import mouth_track
from mien.performance import Phone, frame_at
from mien.timeline import Array, Envelope, Timeline

EYE_RANGE = 30.0
"""The degrees that the eyes turn under AU61 to AU64 at full strength."""

_BLINK_CLOSING, _BLINK_OPENING = 0.08, 0.18


class Face:
    def __init__(self, rules: LipRules, fps: float) -> None:
        self._rules, self._fps = rules, fps
        self._lips = Lips(rules, fps)
        self._timeline = Timeline(UNITS, fps)

    def speak(self, phones: Sequence[Phone], decibels: Sequence[float], now: float) -> None:
        self._lips.speak(mouth_track(phones, decibels, self._rules), now)

    def signal(self, units: Mapping[str, float], envelope: Envelope, tag: str = "") -> None:
        self._timeline.pulse(units, envelope, tag)

    def blink(self, earliest: float) -> Envelope:
        """Blink as soon as the lids can be fully shut on a frame, and return when."""
        shut = frame_at(earliest + _BLINK_CLOSING, self._fps) / self._fps
        envelope = Envelope(shut - _BLINK_CLOSING, shut, shut, shut + _BLINK_OPENING)
        self.signal({"AU45": 1.0}, envelope)
        return envelope

    def cancel(self, tag: str, now: float) -> None:
        """Stop speaking, and relax the signals with this tag."""
        self._lips.stop(now)
        self._timeline.cancel(tag, now)

    def take(self, frames: range, eyes: Array) -> dict[str, Array]:
        """Return the next frames. `eyes` is their turn in the head: degrees left, and up."""
        units = self._timeline.take(frames)
        left, up = eyes.T / EYE_RANGE
        for name, turn in {"AU61": left, "AU62": -left, "AU63": up, "AU64": -up}.items():
            units[name] = np.maximum(turn, 0)
        units = self._lips.over(units, frames)
        return units | morph_weights(units)
