"""The script's communicative functions, shown a stretch at a time as their words get their times.

A span may last many sentences. Each stretch is planned as if the span ended with it; if the span
goes on, the next stretch takes over before that one decays. So a signal never waits for an end
that has not arrived, and each sentence is shown with the emotion of its own time.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count

from mien.director.signals import communicate
from mien.director.stage import SPEAKING, Stage
from mien.messages import Function
from mien.script import Begin

_LEAD = 0.1
"""The seconds before its first word at which a signal starts."""
_HANDOVER = 0.5
_WORDLESS = 1.0
"""The seconds for which a span with nothing in it is shown."""


@dataclass(eq=False)
class _Span:
    cue: Begin
    function: str
    tag: str
    start: float = math.inf
    end: float = 0.0
    """How far it is planned."""


class Spans:
    def __init__(self, stage: Stage, think: Callable[[float, float], None]) -> None:
        self._stage, self._think = stage, think
        self._open: dict[int, _Span] = {}
        self._planned: list[_Span] = []
        self._count = count()

    @property
    def open(self) -> list[Begin]:
        return [span.cue for span in self._open.values()]

    def begin(self, cue: Begin) -> None:
        if function := self._stage.dictionary.function_named(cue.function, cue.place):
            self._open[cue.number] = _Span(cue, function, f"{SPEAKING}:{next(self._count)}:")

    def cover(self, start: float, end: float, only: int | None = None) -> None:
        """Extend the open spans, or only one, over words or a pause."""
        for number, span in self._open.items():
            if only in (None, number) and end > span.end:
                begin = span.end - _HANDOVER if span.end else start - _LEAD
                self._stage.agenda.at(begin, partial(self._show, span, end), SPEAKING)
                span.start, span.end = min(span.start, start), end
                if span not in self._planned:
                    self._planned.append(span)

    def bridge(self, end: float) -> None:
        """Keep the spans that have begun to show on the face while the next words are awaited."""
        for number, span in self._open.items():
            if span.end:
                self.cover(span.end, end, number)

    def end(self, number: int, time: float) -> float:
        """Close a span, and return the silence that it needs, which is none if it held words."""
        wordless = number in self._open and not self._open[number].end
        if wordless:
            self.cover(time, time + _WORDLESS, number)
        self._open.pop(number, None)
        return _WORDLESS * wordless

    def shows(self, function: str | None, time: float) -> bool:
        return any(
            function in (None, span.function) and span.start - _LEAD < time < span.end + _LEAD
            for span in self._planned
        )

    def resume(self, now: float) -> None:
        """Show again the spans that an expression has cleared from the face."""
        for span in self._planned:
            if span.start < now < span.end - _HANDOVER:
                self._show(span, span.end, now)

    def forget(self) -> None:
        self._open, self._planned = {}, []

    def _show(self, span: _Span, end: float, now: float) -> None:
        stage, cue = self._stage, span.cue
        self._planned = [other for other in self._planned if other.end > now - 1]
        duration = max(end - now, 0.2)
        function = Function(span.function, duration, cue.intensity, cue.emotion, cue.displays, now)
        communicate(stage, function, span.tag, again=True)
        if span.function == "thinking":
            self._think(now, now + duration)
