"""The signals on the face over time: each arrival is combined with them, and nothing jumps."""

import heapq
import math
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np

from mien.face.actions import Key, actions_named
from mien.face.algebra import Element, Elements, combine
from mien.face.course import Course, Stroke
from mien.face.signal import Action, Signal
from mien.timeline import Array, Envelope, ease

_QUICKEST = 0.04
_DROPPING = 0.25
"""The seconds in which an action relaxes when it is dropped and nothing replaces it."""
_MOST_STROKES = 32
"""In one action. A further one overwrites them, so a flood of signals costs no more."""


def envelope_of(action: Action, start: float) -> Envelope:
    begin = start + action.delay
    peak = begin + max(action.attack, _QUICKEST)
    release = peak + action.sustain
    return Envelope(begin, peak, release, release + max(action.decay, _QUICKEST))


@dataclass(eq=False, slots=True)
class _Showing:
    """An element's course from when the face took it up until it was dropped, and a fade after."""

    key: Key
    course: Course
    since: float
    until: float = math.inf
    fade: float = 0.0


@dataclass
class Shown:
    intensities: dict[Key, Array] = field(default_factory=dict)
    presences: dict[Key, Array] = field(default_factory=dict)
    hidden: dict[str, Array] = field(default_factory=dict)
    """For the upper and the lower face, how far signals cover the lasting emotion."""


class Display:
    def __init__(self) -> None:
        self._order = count()
        self._coming: list[tuple[float, int, Signal, Elements]] = []
        self._held: Elements = ()
        self._showing: list[_Showing] = []

    def add(self, signal: Signal, tag: str = "") -> None:
        """Schedule a signal whose start is not in the past."""
        elements = {
            key: Element(
                key,
                Stroke(action.intensity, envelope_of(action, signal.start), tag, signal.hides),
                action.weight,
                action.single,
                action.blend,
            )
            for action in signal.actions
            for key in actions_named(action.component, action.name)
        }
        entry = (signal.start, next(self._order), signal, tuple(elements.values()))
        heapq.heappush(self._coming, entry)

    def cancel(self, tag: str, time: float, seconds: float) -> None:
        """Let go of the signals whose tags begin with `tag`, and forget those yet to start."""
        courses = [showing.course for showing in self._showing]
        kept = []
        for entry in self._coming:
            own = [element.course for element in entry[3]]
            tagged = any(s.tag.startswith(tag) for course in own for s in course.strokes())
            if entry[0] < time or not tagged:
                kept.append(entry)
                courses += own
        self._coming = sorted(kept)
        for course in courses:
            for stroke in course.strokes():
                if stroke.tag.startswith(tag):
                    stroke.let_go(time, seconds)

    def take(self, times: Array) -> Shown:
        """Return the actions at the next times, which come in order."""
        shown = Shown()
        if not len(times):
            return shown
        while self._coming and self._coming[0][0] < times[-1]:
            self._arrive(*heapq.heappop(self._coming)[2:])
        for showing in self._showing:
            share = (times >= showing.since) * 1.0
            if showing.until <= times[-1]:
                left = showing.until + showing.fade - times
                share *= ease(left / showing.fade) if showing.fade else left > 0
            intensity, presence = showing.course(times)
            for totals, curve in ((shown.intensities, intensity), (shown.presences, presence)):
                totals[showing.key] = totals.get(showing.key, 0) + curve * share
            for stroke in showing.course.strokes():
                for region in stroke.hides:
                    cover = stroke(times)[1] * share
                    shown.hidden[region] = np.maximum(shown.hidden.get(region, 0), cover)
        self._showing = [
            s for s in self._showing if s.until + s.fade > times[-1] and s.course.after(times[-1])
        ]
        return shown

    def _arrive(self, signal: Signal, new: Elements) -> None:
        now = signal.start
        # An action that has begun to decay has lost its weight, and one let go its place.
        before = tuple(
            replace(
                e, course=course, weight=e.weight * any(s.release > now for s in course.strokes())
            )
            for e in self._held
            if (course := e.course.after(now))
            and not all(stroke.is_let_go(now) for stroke in course.strokes())
        )
        crowded = {e.key for e in before if len(list(e.course.strokes())) >= _MOST_STROKES}
        new = tuple(replace(e, blend="overwrite") if e.key in crowded else e for e in new)
        self._held = combine(new, before, signal.priority, signal.categorical)

        old, held = ({e.key: e.course for e in elements} for elements in (before, self._held))
        for showing in self._showing:
            key, course = showing.key, held.get(showing.key)
            contested = key in old and course is not old[key]
            if not contested or showing.until < math.inf or not _overlap(showing.course, old[key]):
                continue
            showing.until = now
            if course is None:
                showing.fade = _DROPPING
            elif not _overlap(course, old[key]):
                # Fading under its successor's attack starts that from the present intensity.
                rise = next(course.strokes()).envelope
                showing.until, showing.fade = rise.start, rise.peak - rise.start
        self._showing += [_Showing(k, c, now) for k, c in held.items() if c is not old.get(k)]


def _overlap(a: Course, b: Course) -> bool:
    return not set(a.strokes()).isdisjoint(b.strokes())
