"""The queue of lines: speech is prepared a phrase ahead, and each phrase is given its time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from mien.director.affect import Affect
from mien.director.delivery import Delivery, Playing
from mien.director.idle import Idle
from mien.director.marking import marked
from mien.director.signals import communicate, express, show
from mien.director.stage import Stage
from mien.emotion import Feelings
from mien.messages import Activation, Function, Impulse, Signal
from mien.performance import SAMPLE_RATE
from mien.script import Begin, Cue, End, Feel, Pause, Script, SkinCue, Slide
from mien.script.intonation import Discourse
from mien.speech.utterance import Utterance
from mien.speech.voices import VoiceStyle, style_of

TICK = SAMPLE_RATE // 100
"""Decisions fall on multiples of this many samples."""

_LEAD_IN = 0.3
"""The seconds that synthetic speech waits, so that the mouth can get ready."""
_LOOK_AHEAD = 0.6
_SENTENCE_GAP, _CLAUSE_GAP = 0.34, 0.1
_TAIL = 0.7
_SEEN = 1.5
"""The seconds for which a skin cue or a slide at the end of a line is waited for."""


@dataclass(frozen=True)
class Recording:
    utterance: Utterance
    transcript: Script


def _samples(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE)


class Director:
    """Times are in samples of the actor's clock, except where they are floats, in seconds."""

    def __init__(
        self,
        stage: Stage,
        feelings: Feelings,
        voice: Callable[[Script, VoiceStyle], Utterance],
        rate: float,
    ) -> None:
        self._stage, self._voice, self._rate = stage, voice, rate
        self._affect = Affect(stage, feelings)
        self._delivery = Delivery(stage, self._feel, self._goes_on)
        self._discourse = Discourse()
        Idle(stage)
        self._lines: deque[Iterator[Script | Recording]] = deque()
        self._steps: deque[Cue | Script | Recording] = deque()
        """The next phrase, with the cues before its first word set apart."""
        self._playing: Playing | None = None
        """The last step taken, if that was synthetic speech."""
        self._sounding: deque[tuple[float, float]] = deque(maxlen=2)
        self._silent_from = self._gap = self._held_until = 0
        self.finish = 0
        """When all that has been scheduled so far is over, and the mouth is at rest."""

    @property
    def has_lines(self) -> bool:
        return bool(self._lines or self._steps)

    def queue(self, line: Iterable[Script | Recording], now: int) -> None:
        if not self.has_lines:
            self._silent_from, self._gap = max((self._silent_from, self._gap), (now, 0))
        self._lines.append(iter(line))

    def interrupt(self, now: int) -> None:
        self._lines.clear()
        self._steps.clear()
        self._delivery.drop_cues()
        self._break_off(now / SAMPLE_RATE, now / SAMPLE_RATE)
        self._held_until = self.finish = now

    def tick(self, now: int) -> None:
        self.prepare(now)
        self._stage.agenda.run(now / SAMPLE_RATE, (now + TICK - 1) / SAMPLE_RATE)

    def prepare(self, now: int) -> None:
        """Obey what has been posted, and schedule whatever in the queue is about to be needed."""
        for message in self._stage.bus.collect():
            self._obey(message, now / SAMPLE_RATE)
        while self.has_lines and now >= self._silent_from - _samples(_LOOK_AHEAD):
            if not self._step(now):
                break

    def _obey(self, message: object, now: float) -> None:
        if isinstance(message, Impulse):
            self._feel(message, now)
        elif isinstance(message, Function | Signal):
            self._stage.agenda.at(message.start, lambda start: self._show(message, start))

    def _show(self, message: Function | Signal, start: float) -> None:
        if isinstance(message, Function):
            communicate(self._stage, replace(message, start=start))
        else:
            show(self._stage, replace(message, start=start))

    def _step(self, now: int) -> bool:
        """Take the next step of the queue, unless it must wait for its time."""
        if not self._steps:
            item = next(self._lines[0], None)
            if item is None:
                self._lines.popleft()
            elif isinstance(item, Recording):
                self._steps.append(item)
            else:
                self._steps += _steps(marked(item, self._discourse, self._stage.bus))
            return True
        step, spans = self._steps[0], self._delivery.spans
        if isinstance(step, Feel) and now < self._silent_from:
            spans.bridge(self._silent_from / SAMPLE_RATE + _TAIL)
            return False
        self._steps.popleft()
        self._playing = None
        if isinstance(step, Feel):
            self._feel(Impulse(step.emotion, step.intensity), now / SAMPLE_RATE)
            self.finish = max(self.finish, now + _samples(_TAIL))
        elif isinstance(step, SkinCue | Slide):
            time = max(now, self._silent_from + self._gap, self._held_until)
            self._delivery.cue(step, time / SAMPLE_RATE)
            self.finish = max(self.finish, time + _samples(_SEEN))
        elif isinstance(step, Begin):
            spans.begin(step)
        elif isinstance(step, End):
            if seconds := spans.end(step.number, max(now, self._silent_from) / SAMPLE_RATE):
                self._pause(seconds, now)
        elif isinstance(step, Pause):
            self._pause(step.seconds, now)
        elif isinstance(step, Recording):
            self._play(
                step.utterance, step.transcript, max(now, self._silent_from + self._gap), 0, now
            )
            self.finish = self._silent_from
        else:
            self._speak(step, now)
        return True

    def _pause(self, seconds: float, now: int) -> None:
        start = max(self._silent_from, now + _samples(_LEAD_IN) - self._gap)
        self._silent_from = start + _samples(seconds)
        self._delivery.spans.cover(start / SAMPLE_RATE, self._silent_from / SAMPLE_RATE)
        self.finish = max(self.finish, self._silent_from + _samples(_TAIL))

    def _speak(self, phrase: Script, now: int) -> None:
        style = style_of(self._affect.expected(now / SAMPLE_RATE), self._rate)
        start = max(self._silent_from + self._gap, now + _samples(_LEAD_IN), self._held_until)
        gap = _SENTENCE_GAP if phrase.tokens[-1].ends_sentence else _CLAUSE_GAP
        gap *= style.pauses / self._rate
        self._playing = self._play(self._voice(phrase, style), phrase, start, gap, now)
        self.finish = self._silent_from + _samples(_TAIL)

    def _play(
        self, utterance: Utterance, script: Script, start: int, gap: float, now: int
    ) -> Playing:
        self._silent_from, self._gap = start + len(utterance.audio), _samples(gap)
        self._sounding.append((start / SAMPLE_RATE, self._silent_from / SAMPLE_RATE))
        return self._delivery.deliver(
            utterance, script, start, min(gap, _SENTENCE_GAP), now / SAMPLE_RATE
        )

    def _goes_on(self, end: float) -> bool:
        return self.has_lines or bool(self._sounding and self._sounding[-1][0] > end - 0.05)

    def _feel(self, impulse: Impulse, now: float) -> None:
        """Let an impulse act. Its expression stops synthetic speech, or plays above the mouth."""
        if not (activation := self._affect.feel(impulse, now)):
            return
        speaking = any(start - _LEAD_IN <= now < end for start, end in self._sounding)
        boundary = self._stop_for(activation, now) if speaking else now
        over = express(self._stage, replace(activation, time=now), speaking=boundary is None)
        self._delivery.react(now, over)
        if boundary is not None:
            self._held_until = _samples(max(over, boundary + _LEAD_IN + 0.1))
            if not any(end > now for _, end in self._sounding):
                self.finish = max(self.finish, _samples(over + _TAIL))

    def _stop_for(self, activation: Activation, now: float) -> float | None:
        """Break off at the next word boundary and queue the rest again, if all that can be."""
        playing, expression = self._playing, self._stage.dictionary.expressions.get(activation.name)
        if not (playing and expression) or activation.intensity < expression.pauses_speech:
            return None
        said = sum(word.start < now for word in playing.words)
        if said == len(playing.words):
            return None
        earlier = self._sounding[0][1] if len(self._sounding) > 1 else now
        boundary = max(now, playing.words[said - 1].end if said else earlier)
        self._steps.extendleft(reversed(_steps(playing.take_rest(said))))
        self._break_off(boundary, now)
        return boundary

    def _break_off(self, time: float, now: float) -> None:
        self._delivery.break_off(time, now)
        self._silent_from, self._gap, self._playing = _samples(time), 0, None
        self._sounding = deque(((a, min(b, time)) for a, b in self._sounding if a < time), maxlen=2)


def _steps(phrase: Script) -> list[Cue | Script]:
    leading = [cue for cue in phrase.cues if cue.at == 0]
    rest = replace(phrase, cues=tuple(cue for cue in phrase.cues if cue.at))
    return [*leading, rest] if phrase.tokens else [*leading]
