"""The timeline of a contact sheet: a ruler over lanes for sound, words, phones, curves and events.

It shows as much as its scale has room for. Zoomed out, words give way to captions, phones are
left out, and a curve becomes the envelope of its peaks.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image

from mien.export.canvas import FAINT, INK, RULE, Canvas
from mien.export.captions import cues
from mien.performance import SAMPLE_RATE, Event, Floats, Performance

_CURVES = {
    "jawOpen": ("#c2503a", "#f2dad3"),
    "mouthClose": ("#b07a1c", "#f1e5cb"),
    "mouthPucker": ("#8a55a8", "#e7dcee"),
    "mouthFunnel": ("#4668b8", "#dae1f2"),
    "mouthSmileLeft": ("#2f8a6b", "#d5e9e1"),
    "browInnerUp": ("#5f7488", "#dfe4e9"),
    "skin.blush": ("#c4476b", "#f5dae2"),
    "skin.pallor": ("#8c8775", "#ebe9e1"),
    "skin.sweat": ("#2a8c99", "#d3eaed"),
    "skin.tears": ("#3577c2", "#d7e5f5"),
}
"""The curves that are shown where they move, each with the colours of its line and its fill."""

_BODY = {"gesture": "#ecd9b4", "point": "#edc6b5", "walk": "#cfcbe8"}

_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800)
_PHONES_UP_TO, _WORDS_UP_TO, _CAPTIONS_UP_TO = 0.005, 0.008, 0.04
"""Seconds to a pixel."""
_RULER = 24


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of time, and the pixel columns that it runs between."""

    start: float
    end: float
    left: int
    right: int

    @property
    def seconds(self) -> float:
        return self.end - self.start

    def x(self, time: float) -> float:
        share = min(max((time - self.start) / self.seconds, 0.0), 1.0)
        return self.left + share * (self.right - self.left)


class _Label(NamedTuple):
    start: float
    end: float
    text: str


class _Lane(NamedTuple):
    name: str
    height: int
    draw: Callable[[Canvas, Span, float, float], None]
    """Takes the lane's top and bottom."""


def clock(seconds: float, digits: int) -> str:
    """Return "2.5 s", "1:05" or "1:02:05"."""
    if round(seconds, digits) < 60:
        return f"{round(seconds, digits):g} s"
    minutes, rest = divmod(round(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )


class Timeline:
    """The lanes of one take at one scale, so that every row of a sheet has the same ones."""

    def __init__(self, take: Performance, seconds_per_pixel: float) -> None:
        self._take = take
        self._step = next((s for s in _STEPS if s / seconds_per_pixel >= 70), 3600)
        self._loudest = max(int(take.audio.max(initial=1)), -int(take.audio.min(initial=-1)))
        self._lanes = [_Lane("sound", 64, self._waveform)]
        if take.words:
            self._lanes.append(self._words(seconds_per_pixel))
        if take.phones and seconds_per_pixel <= _PHONES_UP_TO:
            phones = [_Label(p.start, p.end, p.phone) for p in take.phones]
            self._lanes.append(_Lane("phones", 28, partial(_boxes, phones, 14, "#e9e7e0")))
        for name, colours in _CURVES.items():
            curve = take.curves.get(name)
            if curve is not None and curve.max(initial=0) > 0.02:
                self._lanes.append(_Lane(name, 34, partial(self._curve, curve, *colours)))
        by_kind = sorted(take.events, key=lambda event: event.kind)
        for kind, group in groupby(by_kind, lambda event: event.kind):
            events = list(group)
            labels = [_Label(e.start, e.end, _caption(e)) for e in events]
            if kind == "slide":
                changes = pairwise([*take.slides, None])
                labels = [
                    _Label(slide.start, after.start if after else take.duration, slide.name)
                    for slide, after in changes
                    if slide and slide.name
                ]
            lane = _Lane(kind, 22, partial(_boxes, labels, 11, "#bcd8cd"))
            if kind in _BODY:
                strokes = [event.stroke for event in events if kind != "walk"]
                lane = _Lane(kind, 26, partial(_moves, labels, strokes, _BODY[kind]))
            self._lanes.append(lane)

    def draw(self, span: Span, width: int) -> Image.Image:
        bottom = _RULER + sum(lane.height for lane in self._lanes)
        canvas = Canvas(width, bottom + 28)
        for tick in range(math.ceil(span.start / self._step), int(span.end / self._step) + 1):
            x = span.x(tick * self._step)
            canvas.line([(x, _RULER - 5), (x, bottom)], RULE)
            canvas.text(x, 9, clock(tick * self._step, 2), 11, FAINT, "mm")
        top = _RULER
        for lane in self._lanes:
            name = canvas.shortened(lane.name, 12, span.left - 12) or lane.name[:10]
            canvas.text(span.left - 10, top + lane.height / 2, name, 12, FAINT, "rm")
            lane.draw(canvas, span, top + 3, top + lane.height - 3)
            top += lane.height
        return canvas.image()

    def _words(self, seconds_per_pixel: float) -> _Lane:
        if seconds_per_pixel <= _WORDS_UP_TO:
            words = [_Label(w.start, w.end, w.text) for w in self._take.words]
            return _Lane("words", 32, partial(_boxes, words, 16, "#d9e4f3"))
        lines = [_Label(c.start / 1e3, c.end / 1e3, " ".join(c.lines)) for c in cues(self._take)]
        if seconds_per_pixel <= _CAPTIONS_UP_TO:
            return _Lane("words", 32, partial(_boxes, lines, 13, "#d9e4f3"))
        return _Lane("words", 40, partial(_excerpts, lines))

    def _waveform(self, canvas: Canvas, span: Span, top: float, bottom: float) -> None:
        middle, reach = (top + bottom) / 2, (bottom - top) / 2 / self._loudest
        canvas.line([(span.left, middle), (span.right, middle)], "#54606f", 0.5)
        audio = self._take.audio[round(span.start * SAMPLE_RATE) : round(span.end * SAMPLE_RATE)]
        if len(audio) > 1:
            columns = np.arange(span.left, span.right, 0.5)
            firsts = np.linspace(0, len(audio), len(columns), endpoint=False).astype(int)
            highs = middle - np.maximum.reduceat(audio, firsts) * reach
            lows = middle - np.minimum.reduceat(audio, firsts) * reach
            outline = [
                *zip(columns, highs, strict=True),
                *zip(columns[::-1], lows[::-1], strict=True),
            ]
            canvas.polygon(outline, "#54606f")

    def _curve(
        self,
        curve: Floats,
        line: str,
        fill: str,
        canvas: Canvas,
        span: Span,
        top: float,
        bottom: float,
    ) -> None:
        """Draw a curve scaled to its own peak, which is written at the right."""
        columns = np.arange(span.left, span.right + 1)
        frames = np.linspace(span.start, span.end, len(columns)) * self._take.fps
        if frames[1] - frames[0] > 1:
            firsts = np.minimum(frames.astype(int), len(curve) - 1)
            values = np.maximum.reduceat(curve[: firsts[-1] + 1], firsts).astype(float)
        else:
            values = np.interp(frames, np.arange(len(curve)), curve)
        peak = float(curve.max())
        heights = bottom - np.clip(values / peak, 0, 1) * (bottom - top)
        points = list(zip(columns.tolist(), heights.tolist(), strict=True))
        canvas.polygon([(span.left, bottom), *points, (span.right, bottom)], fill)
        canvas.line(points, line, 1.5 if frames[1] - frames[0] < 0.3 else 0.5)
        canvas.text(span.right + 3, top + 4, f"{peak:.2f}".lstrip("0"), 9, FAINT, "lm")


def _caption(event: Event) -> str:
    """Return what its lane's name leaves unsaid."""
    name = "" if event.name in (event.kind, event.target) or event.kind == "point" else event.name
    return " ".join(filter(None, (name, event.target))) or (
        "" if event.name == event.kind else event.name
    )


def _moves(
    labels: Sequence[_Label],
    strokes: Sequence[float],
    colour: str,
    canvas: Canvas,
    span: Span,
    top: float,
    bottom: float,
) -> None:
    """Draw boxes, with a mark above each stroke."""
    _boxes(labels, 11, colour, canvas, span, top + 3, bottom)
    for x in (span.x(stroke) for stroke in strokes if span.start <= stroke < span.end):
        canvas.polygon([(x - 4, top - 1), (x + 4, top - 1), (x, top + 5)], INK)


def _within(labels: Sequence[_Label], span: Span) -> list[_Label]:
    return [label for label in labels if label.end >= span.start and label.start < span.end]


def _boxes(
    labels: Sequence[_Label],
    size: int,
    colour: str,
    canvas: Canvas,
    span: Span,
    top: float,
    bottom: float,
) -> None:
    """Draw a box for each label, with its text in smaller letters, or cut short, where need be."""
    shown = _within(labels, span)
    for label in shown:
        canvas.box(span.x(label.start) + 0.5, top, span.x(label.end) - 1, bottom, colour)
    free = -math.inf
    for label in sorted(shown):
        # Where boxes overlap, a text keeps clear of the one before it.
        left, right = max(span.x(label.start), free), span.x(label.end)
        room = right - left - 2
        sizes = [size] if " " in label.text else range(size, 8, -1)
        fitting = next((s for s in sizes if canvas.width_of(label.text, s) <= room), size)
        text = canvas.shortened(label.text, fitting, room)
        canvas.text((left + right) / 2, (top + bottom) / 2, text, fitting, INK, "mm")
        if text:
            free = (left + right + canvas.width_of(text, fitting)) / 2


def _excerpts(
    labels: Sequence[_Label], canvas: Canvas, span: Span, top: float, bottom: float
) -> None:
    """Mark where there is speech, and quote the start of a caption wherever one has room."""
    free = float(span.left)
    for label in _within(labels, span):
        left = span.x(label.start)
        canvas.box(left, top, span.x(label.end) - 1, top + 7, "#a9c1e3")
        if left >= free and span.right - left > 100:
            canvas.line([(left, top), (left, bottom)], FAINT)
            text = canvas.shortened(label.text, 13, min(225, span.right - left - 6))
            canvas.text(left + 5, bottom - 11, text, 13, INK, "lm")
            free = left + canvas.width_of(text, 13) + 20
