"""Measuring how each word was said, against the same speaker's words around it."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from mien.performance import Phone, Samples, Word
from mien.speech.phonesets import is_vowel
from mien.speech.recordings.contours import FRAME, Contours, contours

_NORM, _NEIGHBOURS = 8, 2
"""Words on each side that set the speaker's norm, and that a word must stand out from."""
_TURN = 1.5
"""Seconds of silence after which someone else may be speaking."""
_AUDIBLE = 18
"""Pitch counts down to so many decibels below the word's peak."""
_STRAY = 10
"""Semitones from the word's middle pitch beyond which a frame is a tracking error."""
_TAIL = 0.3
_VOWEL, _WEAK_VOWEL, _DIPHTHONG, _HISS, _CONSONANT = 0.1, 0.065, 0.13, 0.1, 0.065
"""Usual lengths, in seconds."""


class Manner(NamedTuple):
    """How a word was said. Pitch is in semitones, and what could not be measured is 0."""

    height: float
    """Of its stressed vowel."""
    movement: float
    loudness: float
    """In decibels."""
    length: float
    """The logarithm of its duration."""
    stretch: float
    """The logarithm of its duration over what its phones usually take."""
    final_stretch: float
    """The same, from its last vowel on."""
    end_height: float
    end_rise: float
    """From the lowest point of its last moments; a fall, from the highest, is negative."""


def manners(audio: Samples, words: Sequence[Word], phones: Sequence[Phone]) -> list[Manner | None]:
    """Return the manner of each word, or None for one that was not said."""
    tracks = contours(audio)
    middles = [(phone.start + phone.end) / 2 for phone in phones]
    turns: list[dict[int, Manner]] = [{}]
    last_end = 0.0
    for at, word in enumerate(words):
        own = phones[bisect_left(middles, word.start) : bisect_left(middles, word.end)]
        if own:
            if word.start - last_end > _TURN and len(turns[-1]) > _NEIGHBOURS:
                turns.append({})
            turns[-1][at] = _measure(tracks, own)
            last_end = word.end
    found: dict[int, Manner] = {}
    for turn in filter(None, turns):
        found.update(zip(turn, _relative(list(turn.values())), strict=True))
    return [found.get(at) for at in range(len(words))]


def _measure(tracks: Contours, phones: Sequence[Phone]) -> Manner:
    """Return absolute measures, with NaN for a pitch that was not heard."""
    vowels = [phone for phone in phones if is_vowel(phone.phone)] or list(phones)
    main = max(vowels, key=lambda phone: (phone.stress == 1, phone.end - phone.start))
    whole, peak = (
        tracks.frames(phones[0].start, phones[-1].end),
        tracks.frames(main.start, main.end),
    )
    level = tracks.level[whole]
    pitch = np.where(level > level.max() - _AUDIBLE, tracks.pitch[whole], np.nan).tolist()
    heard = [value for value in pitch if not math.isnan(value)]
    height = movement = end_height = end_rise = math.nan
    if len(heard) >= 3:
        middle = median(heard)
        voice = [(at, value) for at, value in enumerate(pitch) if abs(value - middle) <= _STRAY]
        voice = voice or list(enumerate(heard))
        values = sorted(value for _, value in voice)
        # The peak of an accent may come a little after its vowel.
        on_peak = [value for at, value in voice if peak.start <= whole.start + at < peak.stop + 4]
        height = sorted(on_peak or values)[len(on_peak or values) * 3 // 4]
        movement = values[len(values) * 9 // 10] - values[len(values) // 10]
        tail = [value for at, value in voice if at > voice[-1][0] - _TAIL / FRAME]
        end_height, end_rise = _ending(tail)
    return Manner(
        height,
        movement,
        float(tracks.level[peak].max()),
        math.log(sum(phone.end - phone.start for phone in phones)),
        _stretch(phones),
        _stretch([phone for phone in phones if phone.start >= vowels[-1].start]),
        end_height,
        end_rise,
    )


def _ending(tail: Sequence[float]) -> tuple[float, float]:
    steady = [median(tail[at : at + 5]) for at in range(max(len(tail) - 4, 1))]
    rise, fall = steady[-1] - min(steady), max(steady) - steady[-1]
    return steady[-1], rise if rise > fall / 2 else -fall


def _stretch(phones: Sequence[Phone]) -> float:
    return math.log(sum(phone.end - phone.start for phone in phones) / sum(map(_usual, phones)))


def _usual(phone: Phone) -> float:
    if not is_vowel(phone.phone):
        return _HISS if phone.phone[-1] in "sʃf" else _CONSONANT
    return _DIPHTHONG if len(phone.phone) > 1 else _VOWEL if phone.stress else _WEAK_VOWEL


def _relative(said: Sequence[Manner]) -> list[Manner]:
    def norm(values: Sequence[float], at: int, reach: int) -> float:
        near = [v for v in values[max(at - reach, 0) : at + reach + 1] if not math.isnan(v)]
        return median(near) if near else math.nan

    columns = dict(zip(Manner._fields, zip(*said, strict=True), strict=True))
    result = []
    for at, manner in enumerate(said):
        norms = {name: norm(values, at, _NORM) for name, values in columns.items()}
        norms |= {"end_height": norms["height"], "end_rise": 0.0}
        # Pitch and loudness sink through a sentence, which would favour its first words.
        for name in ("height", "loudness"):
            norms[name] = (norms[name] + norm(columns[name], at, _NEIGHBOURS)) / 2
        values = (value - norms[name] for name, value in manner._asdict().items())
        result.append(Manner(*(0.0 if math.isnan(value) else value for value in values)))
    return result
