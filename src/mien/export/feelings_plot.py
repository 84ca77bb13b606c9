"""A plot of impulses above the activations, emotions and mood that they cause."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from mien.export.canvas import FAINT, INK, PAPER, RULE, Canvas
from mien.export.timeline import Span, clock

Values = NDArray[np.float64]

_COLOURS = {
    "happiness": "#d99a14",
    "sadness": "#4668b8",
    "anger": "#c8402e",
    "fear": "#8a55a8",
    "surprise": "#1f9fb0",
    "disgust": "#5a8f35",
    "tension": "#b5527c",
    "energy": "#2f8a6b",
}
_SPARE = ("#d26a9a", "#8c6239", "#e07b39", "#35507a", "#7d8a2e", "#5f7488")
_PANELS = {
    "activation": ("Behaviour activations", 96),
    "emotion": ("Emotions", 190),
    "mood": ("Mood", 110),
}
"""The title and height of the usual modules. Any other follows them, under its own name."""
_WIDTH, _LEFT, _RIGHT, _TOP, _GAP, _IMPULSES = 1100, 62, 1066, 60, 44, 96
_LANES_FROM = 600
"""Past these seconds, curves would tangle, so each gets a lane."""
_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600, 86400, 259200)


class Mark(NamedTuple):
    """An impulse, and whether it triggered a behaviour."""

    time: float
    name: str
    intensity: float
    triggered: bool


class _Panel(NamedTuple):
    canvas: Canvas
    span: Span
    top: int
    bottom: int

    def y(self, value: float) -> float:
        return self.bottom - value * (self.bottom - self.top)


def draw_feelings(
    curves: Mapping[str, Values], fps: float, marks: Sequence[Mark], title: str, note: str
) -> Image.Image:
    """Draw curves named "module.dimension", from time 0 until a while after the last mark."""
    modules: dict[str, dict[str, Values]] = {kind: {} for kind in _PANELS}
    for key, curve in curves.items():
        kind, _, name = key.partition(".")
        if curve.any() or kind == "mood":
            modules.setdefault(kind, {})[name] = curve
    kinds = {key.partition(".")[0] for key in curves}
    panels = {k: _PANELS.get(k, (k.capitalize(), 130)) for k in modules if k in kinds}
    names = [mark.name for mark in marks] + [name for each in modules.values() for name in each]
    others = [name for name in dict.fromkeys(names) if name not in _COLOURS]
    colours = _COLOURS | dict(zip(others, cycle(_SPARE)))

    last = marks[-1].time if marks else 0.0
    seconds = (len(next(iter(curves.values()))) - 1) / fps
    span = Span(0.0, min(seconds, last + max(14.0, min(last / 2, 90.0))), _LEFT, _RIGHT)
    heights = [_IMPULSES, *(height for _, height in panels.values())]
    canvas = Canvas(_WIDTH, _TOP + sum(heights) + _GAP * len(heights) + 28)
    title = canvas.shortened(title, 20, 600) or title[:50]
    canvas.text(_LEFT, 34, title, 20, INK, "ls")
    canvas.text(_LEFT + canvas.width_of(title, 20) + 14, 34, note, 14, FAINT, "ls")

    panel = _Panel(canvas, span, _TOP + _GAP - 14, _TOP + _GAP - 14 + _IMPULSES)
    felt = {mark.name for mark in marks}
    _frame(panel, "Impulses", {name: colour for name, colour in colours.items() if name in felt})
    hint = "a filled dot triggered a behaviour"
    canvas.text(_LEFT + canvas.width_of("Impulses", 14) + 12, panel.top - 14, hint, 12, FAINT, "ls")
    _stems(panel, marks, colours)
    washes = []
    for kind, (name, height) in panels.items():
        panel = _Panel(canvas, span, panel.bottom + _GAP, panel.bottom + _GAP + height)
        shown = [(_by_column(c, fps, span), colours[each]) for each, c in modules[kind].items()]
        in_lanes = kind != "mood" and span.seconds > _LANES_FROM and 1 < len(shown) < height // 6
        _frame(panel, name, {each: colours[each] for each in modules[kind]}, not in_lanes)
        for i, (values, colour) in enumerate(shown):
            if in_lanes:
                top, bottom = (panel.top + height * edge // len(shown) for edge in (i, i + 1))
                washes.append((_Panel(canvas, span, top + 3, bottom), values, colour, 0.9))
                continue
            _line(panel, values, colour)
            if kind != "mood":
                washes.append((panel, values, colour, min(0.14, 0.4 / len(shown))))
    for time in _ticks(span):
        canvas.text(span.x(time), panel.bottom + 18, clock(time, 0), 12, FAINT, "mm")
    pixels = np.array(canvas.image(), dtype=np.float64)
    for wash in washes:
        _wash(pixels, *wash)
    return Image.fromarray(pixels.round().astype(np.uint8))


def _ticks(span: Span) -> range:
    step = next((each for each in _STEPS if span.seconds / each <= 13), _STEPS[-1])
    return range(0, int(span.end) + 1, step)


def _frame(panel: _Panel, title: str, legend: Mapping[str, str], ruled: bool = True) -> None:
    canvas, span, top, bottom = panel
    for time in _ticks(span):
        canvas.line([(span.x(time), top), (span.x(time), bottom)], RULE, 0.5)
    for value in (1, 0.5, 0) if ruled else ():
        y = panel.y(value)
        canvas.line(
            [(span.left, y), (span.right, y)], RULE if value else FAINT, 1 if value else 0.5
        )
        canvas.text(span.left - 12, y, f"{value:g}", 11, FAINT, "rm")
    canvas.text(span.left, top - 14, title, 14, INK, "ls")
    x = float(span.right)
    for name, colour in reversed(list(legend.items())):
        if x - canvas.width_of(name, 12) < span.left + 320:
            canvas.text(x, top - 14, "…", 12, FAINT, "rs")
            break
        canvas.text(x, top - 14, name, 12, INK, "rs")
        x -= canvas.width_of(name, 12) + 6
        canvas.line([(x - 14, top - 18), (x, top - 18)], colour, 3)
        x -= 32


def _stems(panel: _Panel, marks: Sequence[Mark], colours: Mapping[str, str]) -> None:
    """Where impulses crowd, the strongest of each column of pixels stands for them."""
    columns: dict[int, list[Mark]] = {}
    for mark in sorted(marks, key=lambda mark: -mark.intensity):
        columns.setdefault(round(panel.span.x(mark.time)), []).append(mark)
    roomy = len(marks) <= 150
    shown = [mark for column in columns.values() for mark in (column if roomy else column[:1])]
    for mark in shown:
        x = panel.span.x(mark.time)
        ends = [(x, panel.bottom), (x, panel.y(mark.intensity))]
        panel.canvas.line(ends, colours[mark.name], 2 if roomy else 0.5)
    for mark in shown:
        x, y = panel.span.x(mark.time), panel.y(mark.intensity)
        _dot(panel.canvas, x, y, 5.5 if roomy else 2, colours[mark.name])
        if not mark.triggered:
            _dot(panel.canvas, x, y, 3.5 if roomy else 1, PAPER)


def _dot(canvas: Canvas, x: float, y: float, radius: float, colour: str) -> None:
    turns = np.linspace(0, 2 * np.pi, 32)
    canvas.polygon(zip(x + radius * np.cos(turns), y + radius * np.sin(turns), strict=True), colour)


def _by_column(curve: Values, fps: float, span: Span) -> Values:
    """Return a value for each column of pixels. Zoomed out, it is the envelope of the peaks."""
    frames = np.linspace(0, span.end * fps, span.right - span.left + 1)
    if frames[1] <= 1:
        return np.interp(frames, np.arange(len(curve)), curve)
    firsts = np.minimum(frames.astype(int), len(curve) - 1)
    return np.maximum.reduceat(curve[: firsts[-1] + 1], firsts)


def _line(panel: _Panel, values: Values, colour: str) -> None:
    """Leave out the stretches at 0, where the curves would only hide each other."""
    canvas, span, *_ = panel
    points = [(span.left + i, panel.y(value)) for i, value in enumerate(values.tolist())]
    moving = np.convolve(values > 0.001, [1, 1, 1], "same") > 0
    for start, stop in np.flatnonzero(np.diff(moving, prepend=False, append=False)).reshape(-1, 2):
        canvas.line(points[start:stop], colour, 2 if span.seconds < 300 else 1)


def _wash(pixels: Values, panel: _Panel, values: Values, colour: str, strength: float) -> None:
    """Tint the area under a curve, so that the rules and other curves show through."""
    _, span, top, bottom = panel
    covered = np.clip(values * (bottom - top) - np.arange(bottom - top)[::-1, None], 0, 1)
    absorbed = 1 - np.array(ImageColor.getrgb(colour)) / 255
    pixels[top:bottom, span.left : span.right + 1] *= 1 - strength * covered[..., None] * absorbed
