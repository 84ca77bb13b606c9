"""Where the eyes rest and when they blink. They jump between fixations, and the head follows."""

import math
from bisect import bisect_left
from collections.abc import Iterable

from mien.director.stage import Stage
from mien.face.channel import BLINK_CLOSING
from mien.timeline import Envelope

# A viewer's two eyes and mouth, as degrees left and up of the point between the eyes.
_FIXATIONS = ((1.1, 0.0), (-1.1, 0.0), (0.0, -1.8))
_HEAD_LAG = 0.07
_HEAD_SHARE = 0.45
_SYLLABLE_WAIT = 0.4


class Gaze:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._centre = self._at = (0.0, 0.0)
        self._fixation = 0
        self._moved = 0.0
        self._side = stage.chance("side").choice((-1, 1))
        if stage.liveliness:
            stage.agenda.at(0.5, self._scan)

    @property
    def averted(self) -> bool:
        return self._centre != (0, 0)

    def away(self, name: str, now: float, size: float, up: float | None = None) -> None:
        """Look away from the listener, mostly to the same side, as people do."""
        chance = self._stage.chance("away")
        side = self._side * (1 if chance.random() < 0.75 else -1)
        up = self._stage.conduct.gaze if up is None else up
        left = side * chance.uniform(8, 12) * (1 - min(abs(up), 15) / 30)
        self._turn(name, (size * left, size * (up + chance.uniform(-3, 2))), now)

    def back(self, name: str, now: float) -> None:
        self._turn(name, (0, 0), now)

    def _turn(self, name: str, centre: tuple[float, float], now: float) -> None:
        stage, self._centre = self._stage, centre
        landed = self._jump(centre, now)
        stage.note("gaze", name, Envelope(now, landed, landed, landed))
        start, seconds = now + _HEAD_LAG, 0.55 / stage.conduct.tempo
        head = {"turn": _HEAD_SHARE * centre[0], "nod": -0.7 * _HEAD_SHARE * centre[1]}
        stage.body.hold("following", head, start, seconds)
        stage.note("head", name, Envelope(start, *[start + seconds] * 3))

    def _jump(self, to: tuple[float, float], now: float) -> float:
        """Make a saccade, which takes longer the further it goes, and return when it lands."""
        seconds = min(0.03 + 0.0025 * math.dist(to, self._at), 0.08)
        self._stage.body.hold("gaze", {"gaze_left": to[0], "gaze_up": to[1]}, now, seconds)
        self._at, self._moved = to, now
        return now + seconds

    def _scan(self, now: float) -> None:
        stage = self._stage
        chance = stage.chance("gaze")
        if now - self._moved > 0.35:
            self._fixation = (self._fixation + 1 + (chance.random() < 0.3)) % len(_FIXATIONS)
            left, up = (min(stage.liveliness, 1.5) * d for d in _FIXATIONS[self._fixation])
            self._jump((self._centre[0] + left, self._centre[1] + up), now)
        stage.agenda.at(now + chance.uniform(0.6, 1.9) / stage.conduct.tempo, self._scan)


class Blinks:
    """Blinks that speech calls for come first; periodic ones fill the time between them."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._syllables: list[float] = []
        self.last = -math.inf
        self._since, self._share = 0.0, stage.chance("blink").uniform(0.25, 0.55)
        """The next periodic blink is due this share of the emotion's period after that time."""
        stage.agenda.at(0, self._watch)

    def expect(self, vowels: Iterable[float], now: float) -> None:
        """Take note of when the syllables to come will peak."""
        self._syllables = [*self._syllables[bisect_left(self._syllables, now) :], *vowels]

    def forget(self, since: float) -> None:
        del self._syllables[bisect_left(self._syllables, since) :]

    def offer(self, name: str, now: float) -> None:
        """Blink, unless the last one is too recent."""
        if now - self._since > 0.55 * self._stage.conduct.blinks:
            self.blink(name, now)

    def blink(self, name: str, now: float) -> None:
        stage = self._stage
        stage.note("blink", name, stage.face.blink(now, stage.conduct.tempo**-0.7))
        self.last = self._since = now
        self._share = 0.65 + min(stage.chance("blink").gamma(2.5, 0.17), 1.2)

    def _watch(self, now: float) -> None:
        wait = self._since + self._share * self._stage.conduct.blinks - now
        if wait < 1e-3:
            next_one = bisect_left(self._syllables, now + BLINK_CLOSING - 1e-3)
            coming = [
                time - BLINK_CLOSING - now for time in self._syllables[next_one : next_one + 1]
            ]
            if coming and 1e-3 < coming[0] < _SYLLABLE_WAIT:
                wait = coming[0]
            else:
                self.blink("periodic", now)
                wait = 0.5
        self._stage.agenda.at(now + min(wait, 0.5), self._watch)
