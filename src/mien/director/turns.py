"""Duncan's four regulators: how head and gaze take the turn, keep it, and hand it over."""

from collections.abc import Callable
from functools import partial

from mien.director.eyes import Blinks, Gaze
from mien.director.phrasing import Tune
from mien.director.stage import SPEAKING, Stage

_SHORTEST_GLANCE = 0.35
_LONGEST_GLANCE = 1.5
_EYE_CONTACT = 1.3
"""The least seconds of looking at the listener between two glances away."""
_TURN_OVER = 1.6
"""A silence of so many seconds in a recording ends a turn."""
_THINKING_GAZE = 11.0


class Turns:
    """`goes_on(time)` says whether more speech will follow what ends at that time."""

    def __init__(
        self,
        stage: Stage,
        blinks: Blinks,
        goes_on: Callable[[float], bool],
        settle: Callable[[float], None],
    ) -> None:
        self._stage, self._blinks, self._goes_on, self._settle = stage, blinks, goes_on, settle
        self._gaze = Gaze(stage)
        self._began: float | None = None
        """When the present turn did."""
        self._shifted = self._thinking_until = self._attentive_until = self._fixed_until = -1.0

    def regulate(self, tune: Tune) -> None:
        peak = tune.accents[-1].time if tune.accents else tune.end
        back = min(max(peak - 0.3, tune.start + 0.25), tune.end - 0.35)
        self._stage.agenda.at(tune.start - 0.2, partial(self._open, back), SPEAKING)
        self._stage.agenda.at(
            max(tune.end - 0.35, tune.start), partial(self._close, tune), SPEAKING
        )

    def think(self, start: float, end: float) -> None:
        """Look up and away, or down when that is where the emotion looks."""
        self._thinking_until = end
        if not self._gaze.averted and start > self._fixed_until:
            up = None if self._stage.conduct.gaze < -6 else _THINKING_GAZE
            self._gaze.away("thinking", start, 1.2, up)
        self._stage.agenda.at(end, self._thought, SPEAKING)

    def attend(self, now: float, until: float) -> None:
        """Look at the listener, and go on doing so for a moment after `until`."""
        self._thinking_until, self._attentive_until = -1.0, until + 0.3
        self._return("attention", now)

    def fix(self, now: float, until: float) -> None:
        """Leave the eyes to a look or a gesture, and make no glance of their own meanwhile."""
        self._fixed_until = until + 0.4
        if self._gaze.averted:
            self._gaze.back("attention", now)

    def give_up(self, now: float) -> None:
        """End the turn at once."""
        self._began, self._thinking_until = None, -1.0
        self._return("attention", now)
        self._settle(now)

    def _thought(self, now: float) -> None:
        self._return("within-turn", now)

    def _open(self, back: float, now: float) -> None:
        stage, first = self._stage, self._began is None
        self._began = now if first else self._began
        draw = stage.chance("regulator").random()
        keeps = draw < stage.conduct.aversion and now - self._shifted > _EYE_CONTACT
        taken = now < max(self._attentive_until, self._fixed_until)
        if not stage.liveliness or self._gaze.averted or taken:
            return
        if back - now > _SHORTEST_GLANCE and (first or keeps):
            size = min(stage.liveliness, 1.3) * min(0.4 + stage.conduct.aversion, 1)
            self._gaze.away("speaker-state" if first else "continuation", now, size)
            self._shifted = now
            longest = _LONGEST_GLANCE * (0.25 + stage.conduct.aversion)
            until = min(back, now + longest)
            stage.agenda.at(until, partial(self._return, "within-turn"), SPEAKING)

    def _return(self, name: str, now: float) -> None:
        if self._gaze.averted and now > self._thinking_until - 1e-6:
            self._gaze.back(name, now)
            self._blinks.offer("gaze shift", now)
            self._shifted = now

    def _close(self, tune: Tune, now: float) -> None:
        if self._goes_on(tune.end) if tune.pause is None else tune.pause < _TURN_OVER:
            self._return("within-turn", now)
            return
        began, self._began = self._began, None
        if self._stage.liveliness and now > max(self._thinking_until, self._fixed_until):
            self._gaze.back("turn-signal", now)
        self._settle(now)
        if began is not None:
            self._stage.agenda.at(tune.end, partial(self._blink_once, began), SPEAKING)

    def _blink_once(self, began: float, now: float) -> None:
        """Every utterance has at least one blink."""
        if self._blinks.last < began:
            self._blinks.blink("pause", now)
