"""The speech channel: plays utterances at their times, and gives the audio with its words."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from mien.performance import SAMPLE_RATE, Phone, Samples, Timed, Word, shifted
from mien.speech.utterance import Utterance

_FADE = SAMPLE_RATE // 100


@dataclass
class _Sound:
    start: int
    audio: Samples


class Speech:
    """Times are in samples. Utterances come in order and do not overlap."""

    def __init__(self) -> None:
        self._sounds: list[_Sound] = []
        self._words: deque[Word] = deque()
        self._phones: deque[Phone] = deque()

    @property
    def until(self) -> int:
        """Where the last sound that is still to be heard ends, or 0."""
        return max((sound.start + len(sound.audio) for sound in self._sounds), default=0)

    def play(self, utterance: Utterance, start: int) -> None:
        self._sounds.append(_Sound(start, utterance.audio))
        self._words += shifted(utterance.words, start / SAMPLE_RATE)
        self._phones += shifted(utterance.phones, start / SAMPLE_RATE)

    def stop(self, at: int) -> None:
        """Fall silent from a sample that has not been taken, short of a click."""
        self._sounds = [sound for sound in self._sounds if sound.start < at]
        for sound in list(self._sounds):
            tail = sound.audio[at - sound.start :][:_FADE]
            sound.audio = sound.audio[: at - sound.start]
            faded = tail * np.linspace(1, 0, _FADE)[: len(tail)]
            self._sounds.append(_Sound(at, faded.astype(np.int16)))
        last = at / SAMPLE_RATE - 1e-4
        self._words = deque(word for word in self._words if word.start < last)
        self._phones = deque(phone for phone in self._phones if phone.start < last)

    def take(self, start: int, end: int) -> tuple[Samples, tuple[Word, ...], tuple[Phone, ...]]:
        """Return the next samples, and the words and phones that begin in them."""
        audio = np.zeros(end - start, np.int16)
        for sound in self._sounds:
            low, high = max(start, sound.start), min(end, sound.start + len(sound.audio))
            if (low, high) == (start, end):
                # A view, so that a long recording is not held twice.
                audio = sound.audio[low - sound.start : high - sound.start]
            elif low < high:
                audio[low - start : high - start] = sound.audio[
                    low - sound.start : high - sound.start
                ]
        self._sounds = [sound for sound in self._sounds if sound.start + len(sound.audio) > end]
        return audio, _due(self._words, end), _due(self._phones, end)


def _due(items: deque[Timed], end: int) -> tuple[Timed, ...]:
    due = []
    while items and items[0].start < end / SAMPLE_RATE:
        due.append(items.popleft())
    return tuple(due)
