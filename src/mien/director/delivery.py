"""Sends the channels their commands for speech that has been given its time."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from mien.director.conversation import Conversation
from mien.director.eyes import Blinks
from mien.director.parser import Sound
from mien.director.phrasing import tunes
from mien.director.spans import Spans
from mien.director.stage import SPEAKING, Stage
from mien.director.timing import VOWELS
from mien.director.turns import Turns
from mien.messages import Impulse
from mien.performance import SAMPLE_RATE, Word, shifted
from mien.script import Begin, Cue, End, Feel, Script, SkinCue, Slide
from mien.speech.utterance import Utterance

_FELT_BEFORE = 0.12
"""An impulse between two words arrives this long before the first one ends."""
_CUED = "cued"
"""The tag of skin cues and slides, which only an interruption drops."""


@dataclass
class Playing:
    """A phrase that has its time, and what is needed to take it up again after a pause."""

    script: Script
    words: tuple[Word, ...]
    spans: list[Begin]
    """Those that were open before it."""
    unfelt: list[Feel] = field(default_factory=list)
    unshown: list[SkinCue | Slide] = field(default_factory=list)

    def take_rest(self, first: int) -> Script:
        """Give up the phrase from a word on, with the spans that are open there begun again."""
        past = [*self.spans, *(cue for cue in self.script.cues if cue.at <= first)]
        ended = {cue.number for cue in past if isinstance(cue, End)}
        cues: list[Cue] = [cue for cue in (*self.unshown, *self.unfelt) if cue.at <= first]
        self.unshown = []
        cues += [cue for cue in past if isinstance(cue, Begin) and cue.number not in ended]
        unmet = [c for c in self.script.cues if not isinstance(c, Feel) or c in self.unfelt]
        later = [replace(cue, at=cue.at - first) for cue in unmet if cue.at > first]
        return Script(self.script.tokens[first:], (*(replace(c, at=0) for c in cues), *later))


class Delivery:
    def __init__(
        self,
        stage: Stage,
        feel: Callable[[Impulse, float], object],
        goes_on: Callable[[float], bool],
    ) -> None:
        self._stage, self._feel = stage, feel
        self._blinks = Blinks(stage)
        self._conversation = Conversation(stage, self._blinks, lambda *at: self.spans.shows(*at))
        self._turns = Turns(stage, self._blinks, goes_on, self._conversation.settle)
        self.fix_gaze = self._turns.fix
        self.spans: Spans = Spans(stage, self._turns.think)

    def deliver(
        self, utterance: Utterance, script: Script, start: int, gap: float, now: float
    ) -> Playing:
        """Play an utterance from a sample on. `gap` is the silence that will follow it."""
        stage, begin = self._stage, start / SAMPLE_RATE
        words, phones = shifted(utterance.words, begin), shifted(utterance.phones, begin)
        stage.clock.send("speech", Sound(utterance, start, words, phones, now))
        if phones:
            self._blinks.expect((p.start for p in phones if p.phone[0] in VOWELS), now)
        tokens = script.tokens if len(script.tokens) == len(words) else ()
        for tune in tunes(words, phones, tokens, utterance.prominence):
            self._conversation.accompany(tune, gap if tune.pause is None else tune.pause)
            self._turns.regulate(tune)
        playing = Playing(script, words, self.spans.open)
        self._follow_cues(playing, bool(tokens), begin, begin + utterance.duration)
        return playing

    def react(self, now: float, over: float) -> None:
        """Give an expression the face and the eyes until it is over."""
        self._turns.attend(now, over)
        self._stage.agenda.at(over, self.spans.resume)

    def cue(self, cue: SkinCue | Slide, time: float) -> None:
        """Plan a cue that stands between phrases."""
        self._stage.agenda.at(time, partial(self._show, cue), _CUED)

    def drop_cues(self) -> None:
        self._stage.agenda.drop(_CUED)

    def break_off(self, time: float, now: float) -> None:
        self._stage.break_off(time)
        self._blinks.forget(time)
        self.spans.forget()
        self._turns.give_up(now)

    def _follow_cues(self, playing: Playing, timed: bool, start: float, end: float) -> None:
        """Where the script's words are not those that are heard, its spans cover all the sound."""
        words, count = playing.words, len(playing.script.tokens)
        starts = dict.fromkeys((cue.number for cue in playing.spans), 0)

        def stretch(first: int, after: int) -> tuple[float, float]:
            return (words[first].start, words[after - 1].end) if timed else (start, end)

        for cue in playing.script.cues:
            before = words[cue.at - 1] if timed and cue.at else None
            if isinstance(cue, Feel):
                playing.unfelt.append(cue)
                time = max(before.start, before.end - _FELT_BEFORE) if before else start
                if before and cue.at < count:
                    time = max(time, words[cue.at].start - 0.6)
                self._stage.agenda.at(time, partial(self._arrive, playing, cue), SPEAKING)
            elif isinstance(cue, SkinCue | Slide):
                playing.unshown.append(cue)
                if before:
                    time = words[cue.at].start if cue.at < count else before.end
                else:
                    time = start + (end - start) * cue.at / max(count, 1)
                self._stage.agenda.at(time, partial(self._reach, playing, cue), _CUED)
            elif isinstance(cue, Begin):
                self.spans.begin(cue)
                starts[cue.number] = cue.at
            elif isinstance(cue, End) and cue.number in starts:
                first = starts.pop(cue.number)
                if first < cue.at or not timed:
                    self.spans.cover(*stretch(first, cue.at), cue.number)
                self.spans.end(cue.number, before.end if before else start)
        for number, first in starts.items():
            if first < count or not timed:
                self.spans.cover(*stretch(first, count), number)

    def _arrive(self, playing: Playing, cue: Feel, now: float) -> None:
        playing.unfelt.remove(cue)
        self._feel(Impulse(cue.emotion, cue.intensity), now)

    def _reach(self, playing: Playing, cue: SkinCue | Slide, now: float) -> None:
        if cue in playing.unshown:
            playing.unshown.remove(cue)
            self._show(cue, now)

    def _show(self, cue: SkinCue | Slide, now: float) -> None:
        if isinstance(cue, Slide):
            self._stage.show_slide(cue.name, cue.picture, now)
        else:
            self._stage.skin.cue(cue.effect, cue.amount, now, cue.seconds)
