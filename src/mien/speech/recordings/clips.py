"""Cutting a recording at its pauses into clips that are short enough to align."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from mien.performance import SAMPLE_RATE, Floats, Phone, Samples
from mien.speech.audio import resample
from mien.speech.sphinx import FRAME, RATE

Span = tuple[int, int]
"""A first frame of 10 ms, and the frame after the last."""

_STEP = round(FRAME * SAMPLE_RATE)
_SHORTEST, _LONGEST = 1200, 2400
_MARGIN = 30
"""Frames of quiet that are kept on each side of sound."""


@dataclass(frozen=True, eq=False)
class Clip:
    """Spans of a recording, heard end to end. Long silences fall between them."""

    recording: Samples
    spans: tuple[Span, ...]

    @property
    def start(self) -> float:
        return self.spans[0][0] * FRAME

    @property
    def seconds(self) -> float:
        return sum(end - start for start, end in self.spans) * FRAME

    def audio(self) -> Floats:
        """Return the sound at the aligner's rate."""
        parts = [self.recording[start * _STEP : end * _STEP] for start, end in self.spans]
        return resample(
            np.concatenate(parts, dtype=np.float32) / np.float32(32768), SAMPLE_RATE, RATE
        )

    def only(self, kept: Iterable[Span]) -> "Clip":
        """Return the parts that `kept` names, counting frames from this clip's own start."""
        frames = np.concatenate([np.arange(*span) for span in self.spans])
        mask = np.zeros(len(frames), bool)
        for start, end in kept:
            mask[start:end] = True
        return Clip(self.recording, _spans(frames[mask]))

    def placed(self, phones: Iterable[Phone]) -> list[Phone]:
        """Return phones timed in the clip as timed in the recording. None crosses a cut."""
        starts = [0, *accumulate(end - start for start, end in self.spans[:-1])]
        result = []
        for phone in phones:
            at = bisect_right(starts, (phone.start + phone.end) / 2 / FRAME) - 1
            first, last = self.spans[at]
            shift = (first - starts[at]) * FRAME
            start = max(phone.start + shift, first * FRAME)
            end = min(phone.end + shift, last * FRAME, len(self.recording) / SAMPLE_RATE)
            result.append(replace(phone, start=round(start, 6), end=round(end, 6)))
        return result


def split(recording: Samples) -> list[Clip]:
    """Return every part that is not silence, in order, in clips of 24 s at most."""
    levels = _levels(recording)
    if not (levels > 0).any():
        return []
    floor, loud = np.quantile(levels[levels > 0], [0.05, 0.97])
    sounding = levels > max(min(floor + 5, loud - 20), loud - 55, 0)
    near = np.convolve(sounding, np.ones(2 * _MARGIN + 1))[_MARGIN:-_MARGIN] > 0
    frames = np.flatnonzero(near)
    calm = np.convolve(levels, np.hanning(31))[15:-15][frames]
    calm[np.flatnonzero(np.diff(frames) > 1) + 1] = -1
    clips = []
    at = 0
    while at < len(frames):
        end = len(frames)
        if end - at > _LONGEST:
            choices = calm[at + _SHORTEST : min(at + _LONGEST, end - _SHORTEST // 4)]
            end = at + _SHORTEST + int(choices.argmin())
        clips.append(Clip(recording, _spans(frames[at:end])))
        at = end
    return clips


def _spans(frames: np.ndarray) -> tuple[Span, ...]:
    parts = np.split(frames, np.flatnonzero(np.diff(frames) > 1) + 1)
    return tuple((int(part[0]), int(part[-1]) + 1) for part in parts if len(part))


def _levels(recording: Samples) -> np.ndarray:
    """Return each frame's power in decibels above half a 16-bit step, and 0 below that."""
    levels = np.zeros(-(-len(recording) // _STEP))
    for at in range(0, len(levels), 1000):
        block = recording[at * _STEP : (at + 1000) * _STEP].astype(np.float32)
        rows = np.pad(block, (0, -len(block) % _STEP), "edge").reshape(-1, _STEP)
        levels[at : at + 1000] = 10 * np.log10(np.maximum(rows.var(axis=1) * 4, 1))
    return levels


def total_seconds(clips: Sequence[Clip]) -> float:
    return sum(clip.seconds for clip in clips)
