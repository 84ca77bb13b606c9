"""The queue of lines: speech is prepared a phrase ahead, and each phrase is given its time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from mien.director.delivery import deliver
from mien.director.idle import Idle
from mien.director.stage import SPEAKING, Stage
from mien.performance import SAMPLE_RATE
from mien.script import Pause, Script
from mien.speech.utterance import Utterance

TICK = SAMPLE_RATE // 100
"""Decisions fall on multiples of this many samples."""

_LEAD_IN = 0.3
"""The seconds that synthetic speech waits, so that the mouth can get ready."""
_LOOK_AHEAD = 0.6
_SENTENCE_GAP, _CLAUSE_GAP = 0.34, 0.1
_TAIL = 0.5

Line = Iterator[Script | Utterance]


def _samples(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE)


class Director:
    """Times are in samples of the actor's clock."""

    def __init__(self, stage: Stage, voice: Callable[[Script], Utterance], rate: float) -> None:
        self._stage, self._voice, self._rate = stage, voice, rate
        self._idle = Idle(stage)
        self._lines: deque[Line] = deque()
        self._silent_from = 0
        self._gap = 0
        self.finish = 0
        """When all that has been scheduled so far is over, and the mouth is at rest."""

    @property
    def has_lines(self) -> bool:
        return bool(self._lines)

    def queue(self, line: Iterable[Script | Utterance], now: int) -> None:
        if not self._lines:
            self._silent_from, self._gap = max((self._silent_from, self._gap), (now, 0))
        self._lines.append(iter(line))

    def interrupt(self, now: int) -> None:
        self._lines.clear()
        self._stage.speech.stop(now)
        self._stage.cancel(SPEAKING, now / SAMPLE_RATE)
        self._silent_from, self._gap, self.finish = now, 0, now

    def tick(self, now: int) -> None:
        self.prepare(now)
        self._idle.tick(now / SAMPLE_RATE)

    def prepare(self, now: int) -> None:
        """Schedule whatever in the queue is about to be needed."""
        while self._lines and now >= self._silent_from - _samples(_LOOK_AHEAD):
            item = next(self._lines[0], None)
            if item is None:
                self._lines.popleft()
            elif isinstance(item, Utterance):
                self._play(item, max(now, self._silent_from + self._gap), now)
                self._gap, self.finish = 0, self._silent_from
            else:
                self._speak(item, now)

    def _speak(self, phrase: Script, now: int) -> None:
        self._silent_from = max(self._silent_from, now + _samples(_LEAD_IN) - self._gap)
        self._silent_from += _samples(sum(c.seconds for c in phrase.cues if isinstance(c, Pause)))
        if phrase.tokens:
            self._play(self._voice(phrase), self._silent_from + self._gap, now)
            gap = _SENTENCE_GAP if phrase.tokens[-1].ends_sentence else _CLAUSE_GAP
            self._gap = _samples(gap / self._rate)
        self.finish = self._silent_from + _samples(_TAIL)

    def _play(self, utterance: Utterance, start: int, now: int) -> None:
        self._stage.speech.play(utterance, start)
        deliver(self._stage, utterance, start / SAMPLE_RATE, now / SAMPLE_RATE)
        self._silent_from = start + len(utterance.audio)
