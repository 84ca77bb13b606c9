"""A BML speech: synthesised ahead, so that its sync points have times, and fitted to others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from mien.performance import SAMPLE_RATE, Timed, shifted
from mien.script import Move, Pause, Script
from mien.speech.utterance import Utterance

Speak = Callable[[Script, float], tuple[Utterance, float]]
"""Takes a phrase and a factor on the rate, and returns its sound and the usual silence after it."""

_SLOWEST, _FASTEST = 0.7, 2.0
"""The voice may be asked for more than the block's solution needs, as not all sounds shorten."""
_CLOSE = 0.02
"""The seconds by which a sync point may be missed before the speech is made again."""
_TRIES = 4


@dataclass(frozen=True)
class Said:
    """A phrase, whose audio begins at `start`, with `gap` seconds of silence after it."""

    script: Script
    utterance: Utterance
    start: float
    gap: float


class Spoken:
    """`marks` has, for each sync point between start and end, the number of the word after it."""

    def __init__(
        self, phrases: Sequence[Script], marks: Sequence[int], speak: Speak, pace: float = 1.0
    ) -> None:
        self._phrases, self._marks, self._speak, self._pace = phrases, marks, speak, pace
        self.said: list[Said] = []
        """Timed from the speech's start, which is its first word unless a pause comes before."""
        time = silence = 0.0
        for phrase in phrases:
            silence = sum(cue.seconds for cue in phrase.cues if isinstance(cue, Pause)) / pace
            time += silence
            if phrase.tokens:
                utterance, gap = speak(phrase, pace)
                if not self.said and utterance.words:
                    time -= utterance.words[0].start
                self.said.append(Said(phrase, utterance, time, gap))
                time += utterance.duration + gap
            elif self.said:
                last = self.said[-1]
                count = len(last.script.tokens)
                late = (replace(cue, at=count - isinstance(cue, Move)) for cue in phrase.cues)
                script = replace(last.script, cues=(*last.script.cues, *late))
                self.said[-1] = replace(last, script=script)
        words = [word for said in self.said for word in shifted(said.utterance.words, said.start)]
        end = words[-1].end if words else 0.0
        self.times = [0.0, *(words[at].start if at < len(words) else end for at in marks), end]
        """Of the start, each mark, and the end."""
        self.times[-1] += 0 if phrases[-1].tokens else silence

    def fitted(self, wanted: Sequence[float]) -> "tuple[list[Said], float]":
        """Return the phrases with their sync points at these times, and when the speech ends.

        The pace is set by the stretch that is most pressed for time; the others end in a pause.
        """
        spoken = self
        for _ in range(_TRIES):
            gaps = zip(np.diff(spoken.times), np.diff(wanted), strict=True)
            lengths = [(own, given) for own, given in gaps if own > _CLOSE]
            if all(abs(own - given) < _CLOSE for own, given in lengths):
                break
            own, given = max(lengths, key=lambda pair: pair[0] / max(pair[1], _CLOSE))
            pace = min(max(spoken._pace * own / max(given, _CLOSE), _SLOWEST), _FASTEST)
            if abs(own - given) < _CLOSE or pace == spoken._pace:
                break
            spoken = Spoken(self._phrases, self._marks, self._speak, pace)
        return spoken._placed(wanted)

    def _placed(self, wanted: Sequence[float]) -> tuple[list[Said], float]:
        delays = np.maximum.accumulate(np.subtract(wanted, self.times))[:-1].tolist()
        pauses: dict[int, float] = {}
        for at, (before, after) in zip(self._marks, pairwise(delays), strict=True):
            pauses[at] = pauses.get(at, 0) + after - before
        placed, first, delay = [], 0, delays[0]
        for said in self.said:
            delay += pauses.get(first, 0)
            utterance, start = said.utterance, said.start + delay
            for at in range(1, len(utterance.words)):
                if (seconds := pauses.get(first + at, 0)) > _CLOSE:
                    utterance = _paused(utterance, utterance.words[at].start, seconds)
                    delay += seconds
            placed.append(replace(said, utterance=utterance, start=start))
            first += len(utterance.words)
        return placed, self.times[-1] + delay


def _paused(utterance: Utterance, time: float, seconds: float) -> Utterance:
    """Return the utterance with a silence put in, short of a click."""

    def moved(items: tuple[Timed, ...]) -> tuple[Timed, ...]:
        count = sum(item.start < time - 1e-4 for item in items)
        return items[:count] + shifted(items[count:], seconds)

    cut = round(time * SAMPLE_RATE)
    distance = np.abs(np.arange(len(utterance.audio)) - cut)
    audio = (utterance.audio * np.minimum(distance / (SAMPLE_RATE / 200), 1)).astype(np.int16)
    silence = np.zeros(round(seconds * SAMPLE_RATE), np.int16)
    return replace(
        utterance,
        audio=np.concatenate([audio[:cut], silence, audio[cut:]]),
        words=moved(utterance.words),
        phones=moved(utterance.phones),
    )
