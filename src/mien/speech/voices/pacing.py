"""Changing the lengths of a take's words and pauses, with its phones kept on their sounds."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mien.performance import SAMPLE_RATE, Floats, Phone, shifted
from mien.speech.voices.delivery import Delivery
from mien.speech.voices.ipa import STOPS, VOWELS
from mien.speech.voices.stretch import stretched

Phones = list[list[Phone]]

_FADE = SAMPLE_RATE // 125
_EDGE = 0.02
"""Seconds of a pause that are never cut, beside each word."""
_LONGEST_STOP = 0.13


def paced(
    audio: Floats, phones: Phones, line: Sequence[Delivery], rate: float
) -> tuple[Floats, Phones]:
    """Return a take that was said at `rate` with each word at its own rate and final length."""
    old, factors = [0.0], []
    for word, own in zip(line, phones, strict=True):
        vowels = [phone.start for phone in own if phone.phone[:1] in VOWELS]
        old += [vowels[-1] if vowels else own[-1].start, own[-1].end]
        factors += [rate / word.rate, rate / word.rate * word.final]
    old.append(max(len(audio) / SAMPLE_RATE, old[-1]))
    factors.append(rate / line[-1].rate)
    if np.allclose(factors, 1):
        return audio, phones
    new = [0.0, *np.cumsum(np.diff(old) * factors).tolist()]

    def moved(phone: Phone) -> Phone:
        start, end = np.interp([phone.start, phone.end], old, new).tolist()
        return replace(phone, start=start, end=end)

    return stretched(audio, SAMPLE_RATE, old, new), [[moved(p) for p in own] for own in phones]


def paused(audio: Floats, phones: Phones, line: Sequence[Delivery]) -> tuple[Floats, Phones]:
    """Return the take with silence added to, or cut from, the pause at each punctuation mark."""
    phones = list(phones)
    for at, word in enumerate(line[:-1]):
        opening, *rest = phones[at + 1]
        if word.pause and opening.phone in STOPS:  # The aligner takes the silence for a closure.
            opening = replace(opening, start=max(opening.start, opening.end - _LONGEST_STOP))
            phones[at + 1] = [opening, *rest]
        start, end = phones[at][-1].end, opening.start
        gap = end - start
        wanted = max(gap * word.pause_factor, word.pause, min(gap, 2 * _EDGE))
        change = round((wanted - gap) * SAMPLE_RATE)
        if not word.mark or abs(change) < _FADE:
            continue
        cut = max(-change, 0)
        first = _quietest(audio, start, end - cut / SAMPLE_RATE, cut)
        before, after = _faded(audio[:first]), _faded(audio[first + cut :][::-1])[::-1]
        audio = np.concatenate([before, np.zeros(max(change, 0), np.float32), after])
        phones[at + 1 :] = [list(shifted(own, change / SAMPLE_RATE)) for own in phones[at + 1 :]]
    return audio, phones


def _quietest(audio: Floats, start: float, end: float, length: int) -> int:
    """Return the sample, between two times, from which so many more hold the least sound."""
    first = round(start * SAMPLE_RATE)
    places = np.arange(first, max(round(end * SAMPLE_RATE), first) + 1)
    total = np.cumsum(np.square(audio, dtype=np.float64))
    energy = total.take(places + length + _FADE, mode="clip")
    return int(places[(energy - total.take(places - _FADE, mode="clip")).argmin()])


def _faded(audio: Floats) -> Floats:
    return np.asarray(audio * np.minimum(np.arange(len(audio))[::-1] / _FADE, 1), np.float32)
