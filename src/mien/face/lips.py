"""The lips: schedules a track of mouth shapes, and has the last word on contacts."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from mien.face import spline
from mien.face.coarticulation import Run, articulate
from mien.face.lip_rules import LipRules
from mien.face.mouth_track import MouthShape, runs
from mien.timeline import Array, Envelope, Timeline

ANTICIPATION = 0.22
"""The seconds before its first sound at which the mouth starts to move."""
_SETTLING = 0.34
_LONGEST_KEY = 0.13
_SHUT = (0.15, 0.65)
"""The part of a consonant during which its contact is complete; the burst comes after."""
_TAG = "speech"
_SPEAKING = " speaking"
_ROUNDING, _ROUND = "AU18", 0.7


class Lips:
    def __init__(self, rules: LipRules, fps: float) -> None:
        self._rules, self._fps = rules, fps
        # Where two contacts overlap, the one that the file lists first is applied last, and wins.
        self._contacts = [c for c in reversed(list(rules.clusters.values())) if c.contact]
        self._timeline = Timeline([*rules.units, *(c.name for c in self._contacts), _SPEAKING], fps)
        forced = (name for cluster in self._contacts for name in cluster.contact)
        self._touched = {*rules.units, *rules.under_speech, *rules.under_rounding, *forced}

    def speak(self, track: Sequence[MouthShape], now: float) -> None:
        for run in runs(track, self._rules):
            start = max(now, run[0].start - ANTICIPATION)
            self._timeline.add(start, run[-1].end + _SETTLING, partial(self._curves, run), _TAG)

    def stop(self, now: float) -> None:
        self._timeline.cancel(_TAG, now)

    def over(self, units: Mapping[str, Array], frames: range) -> dict[str, Array]:
        """Return the mouth's Action Units: the expression's made room for speech, and contacts."""
        speech, rules = self._timeline.take(frames), self._rules
        if not speech[_SPEAKING].any():
            return {}
        speaking = np.minimum(speech[_SPEAKING], 1)
        rounding = np.minimum(speech.get(_ROUNDING, 0) / _ROUND, 1)
        mouth = {}
        for name in self._touched:
            under = units[name]
            if under.any():
                under = under * (1 - speaking * (1 - rules.under_speech.get(name, 1)))
                under = under * (1 - rounding * (1 - rules.under_rounding.get(name, 1)))
            mouth[name] = np.minimum(np.maximum(under + speech.get(name, 0), 0), 1)
        for cluster in self._contacts:
            touching = np.minimum(speech[cluster.name], 1)
            for name, amount in cluster.contact.items():
                mouth[name] = mouth[name] * (1 - touching) + amount * touching
        return mouth

    def _curves(self, run: Run, times: Array) -> dict[str, Array]:
        targets = articulate(run, self._rules)
        rest = np.zeros(targets.shape[1])
        keys = [
            (run[0].start - 0.85 * ANTICIPATION, rest),
            (run[0].start - 0.6 * ANTICIPATION, rest),
        ]
        for shape, target in zip(run, targets, strict=True):
            # A long sound gets several keys, so that it is held.
            length = shape.end - shape.start
            count = math.ceil(length / _LONGEST_KEY)
            keys += [(shape.start + length * (i + 0.5) / count, target) for i in range(count)]
        keys += [(run[-1].end + share * _SETTLING, rest) for share in (0.65, 0.9)]
        key_times, values = (np.array(column) for column in zip(*keys, strict=True))
        smoothed = spline.smooth(key_times, values, self._rules.spline_weights, times)
        curves = dict(zip(self._rules.units, smoothed.T, strict=True))

        first, last = run[0].start, run[-1].end
        curves[_SPEAKING] = Envelope(first - ANTICIPATION, first, last, last + _SETTLING)(times)
        curves |= {cluster.name: np.zeros(len(times)) for cluster in self._contacts}
        for index, shape in enumerate(run):
            if shape.cluster.contact:
                envelope = self._contact(run, index, times[0])
                near = slice(*np.searchsorted(times, (envelope.start, envelope.end)))
                touching = curves[shape.cluster.name]
                touching[near] = np.maximum(touching[near], envelope(times[near]))
        return curves

    def _contact(self, run: Run, index: int, earliest: float) -> Envelope:
        """Return when a consonant touches, widened so that a frame always shows it complete."""
        shape, constants = run[index], self._rules.constants
        shut, parted = (shape.start + share * (shape.end - shape.start) for share in _SHUT)
        before, after = (
            0 <= i < len(run) and bool(run[i].cluster.contact) for i in (index - 1, index + 1)
        )
        shown = max(round((shut + parted) / 2 * self._fps) / self._fps, earliest)
        shut, parted = min(shut, shown), max(parted, shown)
        # From one contact to the next the lips do not open, and they have less far to go.
        if after and run[index + 1].cluster is shape.cluster:
            parted = max(parted, run[index + 1].start + 0.02)
        onset = constants["contact_onset"] * (0.5 if before else 1)
        offset = constants["contact_offset"] * (0.5 if after else 1)
        return Envelope(shut - onset, shut, parted, parted + offset)
