"""Being alive, speaking or not: breath, blinks, and small shifts of eyes, head and weight."""

from collections.abc import Callable

from numpy.random import Generator

from mien.director.stage import Stage
from mien.timeline import Envelope

_SACCADE = 0.045

# A viewer's two eyes and mouth, as degrees left and up of the point between the eyes.
_FIXATIONS = ((1.1, 0.0), (-1.1, 0.0), (0.0, -1.8))


class Idle:
    """Each habit schedules its next move, and returns the seconds until it is due again."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._habits: dict[str, Callable[[float, Generator], float]] = {"blink": self._blink}
        if stage.liveliness:
            self._habits |= {"breath": self._breathe, "gaze": self._glance, "drift": self._drift}
        self._due = dict.fromkeys(self._habits, 0.0)
        self._due["blink"] = stage.chance("blink").uniform(0.7, 1.8)
        self._fixation = 0

    def tick(self, now: float) -> None:
        for name, habit in self._habits.items():
            if now >= self._due[name]:
                self._due[name] = now + habit(now, self._stage.chance(name))

    def _blink(self, now: float, chance: Generator) -> float:
        self._stage.note("blink", "periodic", self._stage.face.blink(now))
        return 1.5 + min(chance.gamma(2.5, 0.8), 5.0)

    def _breathe(self, now: float, chance: Generator) -> float:
        period = chance.uniform(3.6, 4.6)
        depth = chance.uniform(0.8, 1.1) * min(self._stage.liveliness, 1.5)
        full = now + 0.42 * period
        self._stage.body.move({"breath": depth}, Envelope(now, full, full, now + period))
        return period

    def _glance(self, now: float, chance: Generator) -> float:
        self._fixation = (self._fixation + 1 + (chance.random() < 0.3)) % len(_FIXATIONS)
        left, up = (min(self._stage.liveliness, 1.5) * d for d in _FIXATIONS[self._fixation])
        # A whole number of ticks, so that the next fixation takes over as this one ends.
        hold = round(chance.uniform(0.6, 1.9), 1)
        envelope = Envelope(now, now + _SACCADE, now + hold, now + hold + _SACCADE)
        self._stage.body.move({"gaze_left": left, "gaze_up": up}, envelope)
        return hold - 1e-6

    def _drift(self, now: float, chance: Generator) -> float:
        sizes = {"nod": 0.7, "turn": 1.3, "tilt": 0.9, "sway": 0.7}
        amounts = {
            name: self._stage.liveliness * s * chance.uniform(-1, 1) for name, s in sizes.items()
        }
        hold = chance.uniform(2.5, 5.0)
        self._stage.body.move(amounts, Envelope(now, now + 2.2, now + hold, now + hold + 2.2))
        return hold
