"""The queue of lines: speech is prepared a phrase ahead, and each phrase is given its time."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from mien.director.accompanist import Accompanist
from mien.director.affect import Affect
from mien.director.bml import Realizer, Voice
from mien.director.bml_speech import Said
from mien.director.conduct import Conduct, conduct_of
from mien.director.cueing import cut
from mien.director.delivery import Delivery, Playing
from mien.director.idle import Idle
from mien.director.marking import marked
from mien.director.movement import Movement
from mien.director.parser import DUE, WAIT, face_net, parser_net, speech_net
from mien.director.signals import express
from mien.director.stage import Stage
from mien.director.wording import Wording
from mien.emotion import Feelings
from mien.messages import Activation, Impulse
from mien.nets import Net
from mien.performance import SAMPLE_RATE
from mien.script import Begin, Cue, End, Feel, Move, Pause, Script, SkinCue, Slide
from mien.script.bml_model import Block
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


Part = Script | Recording | list[Block]
"""A line is a series of these: its phrases, its recording, or all its BML blocks."""

_NODES: dict[type, str] = {
    Feel: "feel",
    SkinCue: "show",
    Slide: "show",
    Begin: "mark a span",
    End: "mark a span",
    Pause: "pause",
    Move: "move",
    Recording: "play",
    Script: "speak",
    Block: "schedule a block",
}
"""The parser net's node for each kind of step."""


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
        wording: Wording,
    ) -> None:
        self._stage, self._voice, self._rate = stage, voice, rate
        self._affect = Affect(stage, feelings)
        self._delivery = Delivery(stage, self._feel, self._goes_on)
        self._discourse = Discourse()
        self.movement = Movement(stage, self._conduct, self._delivery.fix_gaze)
        self._accompanist = Accompanist(
            stage, self.movement, wording, self._conduct, self._next_move
        )
        self._cueing = self._accompanist.cueing
        Idle(stage, self.movement, self._lasts_until)
        self._realizer = Realizer(
            stage, self.movement, Voice(self._marked, self._synthesised, self._play_said)
        )
        self._lines: deque[Iterator[Part]] = deque()
        self._steps: deque[Cue | Script | Recording | Block] = deque()
        """The next phrase, with the cues before its first word set apart."""
        self._playing: Playing | None = None
        """The last step taken, if that was synthetic speech."""
        self._sounding: deque[tuple[float, float]] = deque(maxlen=2)
        self._silent_from = self._gap = self._held_until = 0
        self._now = self._finish = 0
        for net in (self._parser(), speech_net(stage), face_net(stage)):
            stage.clock.add(net)

    @property
    def finish(self) -> int:
        """When all that has been scheduled so far is over, and mouth and body are at rest."""
        seconds = max(self.movement.finish, self._realizer.finish)
        return max(self._finish, math.ceil(seconds * SAMPLE_RATE))

    def checked(self, script: Script) -> Script:
        """Return a script whose gestures and sites all exist, or raise InputError."""
        return self._cueing.checked(script)

    def checked_blocks(self, blocks: Iterable[Block]) -> list[Block]:
        """Return BML blocks that can be performed, or raise InputError."""
        return self._realizer.checked(blocks)

    @property
    def has_lines(self) -> bool:
        return bool(self._lines or self._steps)

    def queue(self, line: Iterable[Part], now: int) -> None:
        if not self.has_lines:
            self._silent_from, self._gap = max((self._silent_from, self._gap), (now, 0))
        self._lines.append(iter(line))

    def queue_blocks(self, blocks: list[Block], now: int) -> None:
        """Queue BML. Blocks that merge, and do not speak, pass the lines that wait."""
        if blocks[0].composition == "replace":
            self.interrupt(now)
        silent = not any(each.kind == "speech" for block in blocks for each in block.behaviours)
        merging = all(block.composition == "merge" for block in blocks)
        if not self.has_lines or (silent and merging and not self._realizer.waiting):
            self._steps.extendleft(reversed(blocks))
        else:
            self.queue([blocks], now)
        self._realizer.waiting += blocks

    def interrupt(self, now: int) -> None:
        self._realizer.waiting.clear()
        self._lines.clear()
        self._steps.clear()
        self._delivery.drop_cues()
        self._break_off(now / SAMPLE_RATE, now / SAMPLE_RATE)
        self._held_until = self._finish = now

    def tick(self, now: int) -> None:
        self.prepare(now)
        self._stage.agenda.run(now / SAMPLE_RATE, (now + TICK - 1) / SAMPLE_RATE)

    def prepare(self, now: int) -> None:
        """Obey what has been posted, and let the nets schedule whatever is about to be needed."""
        self._now, stage = now, self._stage
        for message in stage.bus.collect():
            if isinstance(message, Impulse):
                self._feel(message, now / SAMPLE_RATE)
            else:
                stage.clock.send("face", message)
        # After an error, the ticks of the piece that failed come again.
        stage.clock.tick(max(now / SAMPLE_RATE, stage.clock.now))
        if self._is_due():
            stage.clock.send("parser", DUE)

    def _parser(self) -> Net:
        def taking(method: Callable[[Any, int], None]) -> Callable[[], None]:
            def take() -> None:
                self._playing = None
                method(self._steps.popleft(), self._now)

            return take

        methods: dict[str, Callable[[Any, int], None]] = {
            "feel": self._feel_cue,
            "show": self._show,
            "mark a span": self._span,
            "pause": lambda pause, now: self._pause(pause.seconds, now),
            "move": self._move,
            "play": self._play_recording,
            "speak": self._speak,
            "schedule a block": lambda block, now: self._realizer.perform(
                block, now / SAMPLE_RATE, self._silent_from / SAMPLE_RATE
            ),
        }
        steps = {name: taking(method) for name, method in methods.items()}
        return parser_net(self._next_node, {"fetch": self._fetch, **steps})

    def _is_due(self) -> bool:
        if self._steps and isinstance(block := self._steps[0], Block):
            seconds = self._now / SAMPLE_RATE, self._silent_from / SAMPLE_RATE
            return self._realizer.is_due(block, *seconds)
        busy = max(self._silent_from, _samples(self._realizer.speaks_until))
        if not self.has_lines or self._now < busy - _samples(_LOOK_AHEAD):
            return False
        if self._steps and isinstance(self._steps[0], Feel) and self._now < self._silent_from:
            self._delivery.spans.bridge(self._silent_from / SAMPLE_RATE + _TAIL)
            return False
        return True

    def _next_node(self) -> str:
        if not self._is_due():
            return WAIT
        return _NODES[type(self._steps[0])] if self._steps else "fetch"

    def _fetch(self) -> None:
        item = next(self._lines[0], None)
        if item is None:
            self._lines.popleft()
        elif isinstance(item, Script):
            self._steps += self._cueing.steps(self._marked(item))
        else:
            self._steps += item if isinstance(item, list) else [item]

    def _next_move(self) -> Move | None:
        """Return the next cue for the body in the present sentence."""
        cues = (
            c for step in self._steps for c in (step.cues if isinstance(step, Script) else [step])
        )
        return next((cue for cue in cues if isinstance(cue, Move)), None)

    def _marked(self, phrase: Script) -> Script:
        return marked(phrase, self._discourse, self._stage.bus)

    def _feel_cue(self, cue: Feel, now: int) -> None:
        self._feel(Impulse(cue.emotion, cue.intensity), now / SAMPLE_RATE)
        self._finish = max(self._finish, now + _samples(_TAIL))

    def _show(self, cue: SkinCue | Slide, now: int) -> None:
        time = max(now, self._silent_from + self._gap, self._held_until)
        self._delivery.cue(cue, time / SAMPLE_RATE)
        self._finish = max(self._finish, time + _samples(_SEEN))

    def _span(self, cue: Begin | End, now: int) -> None:
        spans = self._delivery.spans
        if isinstance(cue, Begin):
            spans.begin(cue)
        elif seconds := spans.end(cue.number, max(now, self._silent_from) / SAMPLE_RATE):
            self._pause(seconds, now)

    def _move(self, move: Move, now: int) -> None:
        """What follows a move that has no word waits until that has begun."""
        after = max(self._silent_from, self._held_until) / SAMPLE_RATE
        phases = self._cueing.alone(move, after, now / SAMPLE_RATE)
        self._silent_from = max(self._silent_from, _samples(phases.start) - self._gap)
        self._finish = max(self._finish, now + _samples(_TAIL))

    def _play_recording(self, recording: Recording, now: int) -> None:
        utterance, start = recording.utterance, max(now, self._silent_from + self._gap)
        self._play(utterance, recording.transcript, start, 0, now)
        self._accompanist.recorded(recording.transcript, utterance, start / SAMPLE_RATE)
        self._finish = self._silent_from

    def _pause(self, seconds: float, now: int) -> None:
        start = max(self._silent_from, now + _samples(_LEAD_IN) - self._gap)
        self._silent_from = start + _samples(seconds)
        self._delivery.spans.cover(start / SAMPLE_RATE, self._silent_from / SAMPLE_RATE)
        self._finish = max(self._finish, self._silent_from + _samples(_TAIL))

    def _speak(self, phrase: Script, now: int) -> None:
        cueing, seconds = self._cueing, now / SAMPLE_RATE
        if self._is_cut(phrase, cueing.cuts(phrase, (), ())):
            return
        utterance, gap = self._synthesised(phrase)
        words, phones = utterance.words, utterance.phones
        if self._is_cut(phrase, cueing.cuts(phrase, words, phones)):
            return
        start = max(self._silent_from + self._gap, now + _samples(_LEAD_IN), self._held_until)
        start = _samples(cueing.start(phrase, words, phones, start / SAMPLE_RATE, seconds))
        self._playing = self._play(utterance, phrase, start, gap, now)
        self._accompanist.spoken(phrase, utterance, start / SAMPLE_RATE, seconds, _TAIL)
        self._finish = self._silent_from + _samples(_TAIL)

    def _synthesised(self, phrase: Script, pace: float = 1.0) -> tuple[Utterance, float]:
        """Return a phrase's sound, and the usual seconds of silence after it."""
        rate = min(max(self._rate * pace, 0.25), 4)
        style = style_of(self._affect.expected(self._now / SAMPLE_RATE), rate)
        gap = _SENTENCE_GAP if phrase.tokens[-1].ends_sentence else _CLAUSE_GAP
        return self._voice(phrase, style), gap * style.pauses / rate

    def _play_said(self, said: Said, chooses: bool, now: float) -> None:
        """Play a phrase of BML. It keeps its time, whatever the actor comes to feel."""
        self._play(said.utterance, said.script, _samples(said.start), said.gap, _samples(now))
        tail = _TAIL if chooses else None
        self._accompanist.spoken(said.script, said.utterance, said.start, now, tail)
        self._playing, self._finish = None, max(self._finish, self._silent_from + _samples(_TAIL))

    def _is_cut(self, phrase: Script, places: list[int]) -> bool:
        """Queue the pieces of a phrase in its place, if the body needs time between them."""
        if places:
            steps = [step for piece in cut(phrase, places) for step in self._cueing.steps(piece)]
            self._steps.extendleft(reversed(steps))
        return bool(places)

    def _lasts_until(self) -> float:
        """Return a time that the present take will reach. An actor who idles has no such end."""
        if self._now > self.finish and not self.has_lines:
            return math.inf
        return self.finish / SAMPLE_RATE + self.has_lines

    def _conduct(self) -> Conduct:
        return conduct_of(self._affect.expected(self._now / SAMPLE_RATE))

    def _play(
        self, utterance: Utterance, script: Script, start: int, gap: float, now: int
    ) -> Playing:
        self._silent_from, self._gap = start + len(utterance.audio), _samples(gap)
        self._sounding.append((start / SAMPLE_RATE, self._silent_from / SAMPLE_RATE))
        return self._delivery.deliver(
            utterance, script, start, min(gap, _SENTENCE_GAP), now / SAMPLE_RATE
        )

    def _goes_on(self, end: float) -> bool:
        more = self.has_lines or self._realizer.speaks_until > end + 0.3
        return more or bool(self._sounding and self._sounding[-1][0] > end - 0.05)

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
                self._finish = max(self._finish, _samples(over + _TAIL))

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
        rest, owed = (
            playing.take_rest(said),
            self._cueing.unfinished(boundary, playing.script, said),
        )
        self._break_off(boundary, now)
        steps = self._cueing.steps(replace(rest, cues=(*owed, *rest.cues)))
        self._steps.extendleft(reversed(steps))
        return boundary

    def _break_off(self, time: float, now: float) -> None:
        self._delivery.break_off(time, now)
        self._accompanist.break_off(time)
        self._realizer.break_off(time)
        self._silent_from, self._gap, self._playing = _samples(time), 0, None
        self._sounding = deque(((a, min(b, time)) for a, b in self._sounding if a < time), maxlen=2)
