"""One dimension's intensity over time: its resting level, and its stimuli summed in order.

The sum stops at 0 after each stimulus, so an inhibition takes only from what came before it and
leaves no debt. Past 1 the sum is hidden, and makes the state last longer.
"""

import math
from bisect import bisect_right
from typing import NamedTuple

from mien.emotion.stimulus import Stimulus
from mien.errors import InputError

CROWD = 12
"""At this many live stimuli they are folded into one curve, so no reading costs more."""
_CEILING = 3.0
"""The largest sum that a further stimulus builds on."""
_FINEST, _KNOTS_AN_OCTAVE = 1 / 16, 4


class _Line(NamedTuple):
    """Straight pieces between knots, and level beyond both ends."""

    times: tuple[float, ...]
    values: tuple[float, ...]

    def at(self, time: float) -> float:
        times, values = self
        if time >= times[-1]:
            return values[-1]
        i = bisect_right(times, time)
        if i == 0:
            return values[0]
        share = (time - times[i - 1]) / (times[i] - times[i - 1])
        return values[i - 1] + share * (values[i] - values[i - 1])


_NOTHING = _Line((-math.inf,), (0.0,))


class State(NamedTuple):
    """All that is known from one change until the next."""

    rest: _Line
    folded: _Line = _NOTHING
    stimuli: tuple[Stimulus, ...] = ()

    @property
    def end(self) -> float:
        return max(self.rest.times[-1], self.folded.times[-1], *(s.end for s in self.stimuli))

    def total(self, time: float) -> float:
        total = max(self.rest.at(time) + self.folded.at(time), 0.0)
        for stimulus in self.stimuli:
            total += stimulus.at(time)
            if total < 0:
                total = 0.0
        return total

    def crest(self, time: float) -> float:
        """Return the sum now, or once every stimulus has risen if that is higher."""
        risen = max((s.start + s.attack for s in self.stimuli), default=time)
        return max(self.total(time), self.total(risen)) if risen > time else self.total(time)

    def fold(self, time: float, ceiling: float) -> "State":
        """Return the same future as one curve, scaled down where it would pass the ceiling."""
        knots = _knots(time, self.end)
        rests = [self.rest.at(knot) for knot in knots]
        totals = [self.total(knot) for knot in knots]
        top = totals.index(max(totals))
        scale = (ceiling - rests[top]) / (totals[top] - rests[top]) if totals[top] > ceiling else 1
        values = [
            min(total, ceiling) - rest if i <= top else (total - rest) * scale
            for i, (total, rest) in enumerate(zip(totals, rests, strict=True))
        ]
        return State(self.rest, _Line(tuple(knots), tuple(values)))


def _knots(start: float, end: float) -> list[float]:
    """Return times that thin out with distance. A later call keeps them all, so it adds no blur."""
    knots, step = [start], _FINEST
    while knots[-1] < end:
        if knots[-1] - start >= 2 * step * _KNOTS_AN_OCTAVE:
            step *= 2
        knots.append((knots[-1] // step + 1) * step)
    return knots


class Level:
    """Each change starts a new state and leaves the older ones alone, so the past is fixed."""

    def __init__(self, rest: float) -> None:
        self._starts = [-math.inf]
        self._states = [State(_Line((-math.inf,), (rest,)))]

    @property
    def end(self) -> float:
        """The time from which the level is at rest, if nothing more happens."""
        return self._states[-1].end

    @property
    def size(self) -> int:
        """How many states and stimuli are kept."""
        return sum(1 + len(state.stimuli) for state in self._states)

    def at(self, time: float) -> float:
        return min(self.state(time).total(time), 1.0)

    def state(self, time: float) -> State:
        index = bisect_right(self._starts, time) - 1
        if index < 0:
            raise InputError(f"The state at {time:g} s is forgotten. Call `forget` after reading.")
        return self._states[index]

    def changes(self, after: float, until: float) -> list[float]:
        return self._starts[bisect_right(self._starts, after) : bisect_right(self._starts, until)]

    def add(self, stimulus: Stimulus) -> bool:
        """Add a stimulus that starts no earlier than the last change. Return whether it acts."""
        time = stimulus.start
        state = self._live(time)
        crest = state.crest(time)
        if stimulus.peak < -crest:
            s = stimulus
            stimulus = Stimulus(time, -crest, s.attack, s.sustain, s.decay, s.precision)
        if stimulus.end <= time:
            return False
        # An inhibition clears the hidden excess first, or it would not be seen.
        ceiling = 1.0 if stimulus.peak < 0 else _CEILING
        if crest > ceiling or len(state.stimuli) >= CROWD:
            state = state.fold(time, ceiling)
        self._begin(time, state._replace(stimuli=(*state.stimuli, stimulus)))
        return True

    def rest_at(self, amount: float, time: float, over: float) -> None:
        state = self._live(time)
        rest = _Line((time, time + over), (state.rest.at(time), amount))
        self._begin(time, state._replace(rest=rest if over else _Line((time,), (amount,))))

    def forget(self, before: float) -> None:
        kept = max(bisect_right(self._starts, before) - 1, 0)
        del self._starts[:kept], self._states[:kept]

    def _live(self, time: float) -> State:
        rest, folded, stimuli = self._states[-1]
        live = tuple(stimulus for stimulus in stimuli if stimulus.end > time)
        return State(rest, folded if folded.times[-1] > time else _NOTHING, live)

    def _begin(self, time: float, state: State) -> None:
        if self._starts[-1] == time:
            self._states[-1] = state
        else:
            self._starts.append(time)
            self._states.append(state)
