"""The face channel: takes timed commands, and gives Action Unit and morph curves."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from mien.face.actions import ACTIONS, CONFLICTS, Key
from mien.face.direct import Direct
from mien.face.display import Display, Shown
from mien.face.facs import UNITS, morph_weights
from mien.face.lip_rules import LipRules
from mien.face.lips import Lips
from mien.face.mouth_track import mouth_track
from mien.face.signal import Signal
from mien.performance import Phone, frame_at
from mien.timeline import Array, Envelope, Levels, Timeline

EYE_RANGE = 30.0
"""The degrees that the eyes turn under AU61 to AU64 at full strength."""
BLINK_CLOSING = 0.08
PUPIL = "pupil"
"""The curve of the pupils' size, from 0 to 1."""

_BLINK_OPENING = 0.18
_USUAL_PUPIL = 0.4
_RELAXING = 0.3
_ROWS = {unit: row for row, unit in enumerate(UNITS)}


class Faces(NamedTuple):
    curves: dict[str, Array]
    units: dict[str, Array]
    """Each Action Unit, with a row for the left and one for the right."""


class Face:
    def __init__(self, rules: LipRules, fps: float) -> None:
        self._rules, self._fps = rules, fps
        self._lips = Lips(rules, fps)
        self._timeline = Timeline([*UNITS, PUPIL], fps)
        self.direct = Direct(UNITS, fps)
        self._display = Display()
        self._lasting = Levels[Key]()
        self._pupil = Levels[str]()

    def speak(self, phones: Sequence[Phone], decibels: Sequence[float], now: float) -> None:
        self._lips.speak(mouth_track(phones, decibels, self._rules), now)

    def show(self, signal: Signal, tag: str = "") -> None:
        self._display.add(signal, tag)

    def wear(self, actions: Mapping[Key, float], start: float, seconds: float) -> None:
        """Move actions of the lasting face, which lies under all signals, to these intensities."""
        self._lasting.glide(actions, start, seconds)

    def dilate(self, amount: float, start: float, seconds: float) -> None:
        self._pupil.glide({PUPIL: amount}, start, seconds)

    def pulse(self, units: Mapping[str, float], envelope: Envelope) -> None:
        """Add Action Units, or `PUPIL`, outside the algebra of signals."""
        self._timeline.pulse(units, envelope)

    def blink(self, earliest: float, slowness: float = 1.0) -> Envelope:
        """Blink as soon as the lids can be fully shut on a frame, and return when."""
        shut = frame_at(earliest + BLINK_CLOSING, self._fps) / self._fps
        envelope = Envelope(shut - BLINK_CLOSING, shut, shut, shut + _BLINK_OPENING * slowness)
        self.pulse({"AU45": 1.0}, envelope)
        return envelope

    def relax(self, tag: str, time: float, seconds: float = _RELAXING) -> None:
        """Let go of the signals whose tags begin with `tag`."""
        self._display.cancel(tag, time, seconds)

    def hush(self, time: float) -> None:
        self._lips.stop(time)

    def take(self, frames: range, eyes: Array) -> Faces:
        """Return the next frames. `eyes` is their turn in the head: degrees left, and up."""
        times = np.arange(frames.start, frames.stop) / self._fps
        pulses = self._timeline.take(frames)
        pupil = _USUAL_PUPIL + pulses.pop(PUPIL) + self._pupil.take(times).get(PUPIL, 0)
        # By unit, side and frame.
        sided = np.repeat(np.array(list(pulses.values()))[:, None], 2, axis=1)
        for key, intensity in _layered(self._lasting.take(times), self._display.take(times)):
            muscles = ACTIONS[key]
            for unit, amount in muscles.units.items():
                for side in muscles.sides:
                    sided[_ROWS[unit], side] += amount * intensity
        for (unit, side), curve in self.direct.take(frames, times):
            sided[_ROWS[unit], side] += curve
        left, up = eyes.T / EYE_RANGE
        for name, turn in {"AU61": left, "AU62": -left, "AU63": up, "AU64": -up}.items():
            sided[_ROWS[name]] = turn
        units = dict(zip(UNITS, np.clip(sided, 0, 1), strict=True))
        units |= self._lips.over(units, frames)
        stronger = np.array(list(units.values())).max(axis=1)
        curves = dict(zip(units, stronger, strict=True))
        return Faces(curves | morph_weights(units) | {PUPIL: np.clip(pupil, 0, 1)}, units)


def _layered(lasting: Mapping[Key, Array], shown: Shown) -> list[tuple[Key, Array]]:
    """Return each action's intensity: signals, over a lasting face that gives way to them."""
    layered = {key: np.minimum(curve, 1) for key, curve in shown.intensities.items()}
    for key, under in lasting.items():
        covers = [shown.presences[k] for k in sorted(CONFLICTS[key]) if k in shown.presences]
        for cover in (*covers, shown.hidden.get(ACTIONS[key].region)):
            if cover is not None:
                under = under * (1 - np.minimum(cover, 1))
        layered[key] = under + layered[key] * (1 - under) if key in layered else under
    return sorted(layered.items(), key=lambda item: item[0])
