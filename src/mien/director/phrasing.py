"""Timed speech as intonational phrases, each with the accents that the face should mark."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mien.performance import SAMPLE_RATE, Phone, Word
from mien.script import Token
from mien.speech.utterance import Utterance
from mien.timeline import Array

_PAUSE = 0.3
_LONGEST = 3.0
_QUESTION_MARKS = "?？؟"


@dataclass(frozen=True, slots=True)
class Accent:
    tone: str
    time: float
    """When its vowel begins."""
    end: float
    prominence: float
    marked: bool
    """Whether the script asks for it."""


@dataclass(frozen=True, slots=True)
class Tune:
    """An intonational or intermediate phrase."""

    start: float
    end: float
    accents: tuple[Accent, ...]
    """Those that the script asks for, or else the strongest."""
    boundary: str
    marked: bool
    question: bool
    pause: float | None
    """The silence after it; None at the end of the utterance."""


def tunes(
    words: Sequence[Word],
    phones: Sequence[Phone],
    tokens: Sequence[Token],
    prominence: Sequence[float],
) -> Iterator[Tune]:
    """`tokens` has an entry for each word or none, and so has `prominence`."""
    starts = [phone.start for phone in phones]

    def accent(at: int) -> Accent:
        word, token = words[at], tokens[at] if tokens else Token("")
        own = phones[bisect_left(starts, word.start - 1e-4) : bisect_left(starts, word.end - 1e-4)]
        time = next((phone.start for phone in own if phone.stress == 1), word.start)
        marked = token.accent_marked or token.stress > 0
        strength = prominence[at] if prominence else token.prominence
        return Accent(word.accent or "H*", time, word.end, strength, marked)

    first = 0
    for at, word in enumerate(words):
        pause = words[at + 1].start - word.end if at + 1 < len(words) else None
        overlong = word.end - words[first].start > _LONGEST and word.accent
        if not (word.boundary or pause is None or pause > _PAUSE or overlong):
            continue
        accents = [accent(i) for i in range(first, at + 1) if words[i].accent]
        strongest = sorted(accents, key=lambda accent: accent.prominence)[-1:]
        asks = any(mark in word.caption[len(word.text) :] for mark in _QUESTION_MARKS)
        yield Tune(
            words[first].start,
            word.end,
            tuple([accent for accent in accents if accent.marked] or strongest),
            word.boundary or "",
            bool(tokens) and tokens[at].boundary_marked,
            asks or word.boundary == "HH%",
            pause,
        )
        first = at + 1


def decibels(utterance: Utterance) -> Array:
    """Return each phone's level above that of the utterance's usual vowel."""

    def power(phone: Phone) -> float:
        sound = utterance.audio[round(phone.start * SAMPLE_RATE) : round(phone.end * SAMPLE_RATE)]
        return float(np.square(sound, dtype=np.float64).sum()) / max(len(sound), 1)

    levels = 10 * np.log10(np.array([power(phone) for phone in utterance.phones]) + 1)
    result: Array = levels - np.percentile(levels, 75)
    return result
