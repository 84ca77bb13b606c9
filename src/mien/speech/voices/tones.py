"""Pierrehumbert's tones as targets: times, and semitones above the speaker's level.

The pitch runs straight from each target to the next.
"""

from collections.abc import Sequence

import numpy as np

from mien.performance import Phone
from mien.speech.voices.delivery import Delivery
from mien.speech.voices.ipa import SONORANTS, VOWELS
from mien.timeline import Array

Target = tuple[float, float]

LAG = 0.015
"""Seconds by which a phone is heard after its time for the lips."""
PEAK = 6.5
"""The top of an L+H*."""

_ACCENTS = {
    "H*": ((0.0, 3.0), (0.55, 5.5), (1.0, 4.5)),
    "L*": ((0.0, -3.5), (0.5, -5.0), (1.0, -4.5)),
    "L+H*": ((-0.4, -2.5), (0.05, -1.5), (0.8, PEAK), (1.0, PEAK)),
    "L*+H": ((0.0, -3.5), (0.6, -4.5), (1.0, -2.0), (1.7, 6.0)),
    "H+L*": ((-0.8, 5.0), (0.0, 3.0), (0.6, -3.5), (1.0, -3.5)),
    "H*+L": ((0.0, 4.5), (0.3, 6.0), (1.0, -2.0), (1.3, -3.5)),
    "!H*": ((0.0, 1.5), (0.55, 2.2), (1.0, 1.5)),
}
"""Timed from the start of the stressed vowel, in lengths of that vowel."""
_BOUNDARIES = {
    "L": ((0.5, -3.0), (1.0, -3.5)),
    "H": ((0.4, 3.5), (1.0, 4.0)),
    "LL%": ((0.4, -3.5), (1.0, -6.0)),
    "LH%": ((0.25, -3.5), (0.8, 3.5), (1.0, 4.5)),
    "HL%": ((0.25, 4.5), (0.6, 4.0), (1.0, 1.5)),
    "HH%": ((0.1, 4.0), (0.8, 7.5), (1.0, 8.5)),
}
"""Timed from 0 to 1 over the voiced part of the last syllable."""
_BASELINE = -1.5
_PHRASE_TONES = {"L": -3.0, "H": 3.0}
_SETTLING = 0.12
"""Seconds from the end of an accent to the level that follows it."""
_STEEPEST = 90.0
"""Semitones a second."""
_CLOSEST = 0.01


def main_vowel(phones: Sequence[Phone]) -> Phone | None:
    """Return a word's last vowel with a main stress, or failing that its longest."""
    vowels = [phone for phone in phones if phone.phone[:1] in VOWELS]
    stressed = [phone for phone in vowels if phone.stress == 1]
    return stressed[-1] if stressed else max(vowels, key=lambda p: p.end - p.start, default=None)


def targets(
    line: Sequence[Delivery], phones: Sequence[Sequence[Phone]], voiced: Array
) -> list[list[Target]]:
    """Return each word's targets, all in order; one that keeps the engine's melody has none.

    `voiced` holds the moments at which the voice is heard.
    """
    found: list[list[Target]] = []
    latest = -np.inf
    for word, own, rest in zip(line, phones, _rests(line), strict=True):
        found.append([])
        for time, semitones in _of_word(word, own, rest, voiced):
            if time >= latest + _CLOSEST:
                found[-1].append((latest := time, semitones))
    return found


def _rests(line: Sequence[Delivery]) -> list[float | None]:
    """Return each word's level away from its accent and boundary, or None for the engine's own.

    From the last imposed accent of a phrase to its imposed boundary, that is the phrase tone.
    """
    rests = [_BASELINE if word.accent or word.flat else None for word in line]
    for end, word in enumerate(line):
        if not word.boundary:
            continue
        start = end
        while start and not (line[start].accent or line[start].lift or line[start - 1].mark):
            start -= 1
        if line[start].accent:
            rests[start : end + 1] = [_PHRASE_TONES[word.boundary[0]]] * (end + 1 - start)
    return rests


def _of_word(
    word: Delivery, phones: Sequence[Phone], rest: float | None, voiced: Array
) -> list[Target]:
    vowel = main_vowel(phones)
    if vowel is None:
        return []
    vowels = [phone for phone in phones if phone.phone[:1] in VOWELS]
    first, start, last = (phone.start + LAG for phone in (vowels[0], vowel, vowels[-1]))
    sonorous = max(phone.end for phone in phones if phone.phone[:1] in SONORANTS) + LAG
    heard = voiced[(voiced > last) & (voiced <= sonorous)]
    end = max(heard[-1] if len(heard) else 0.0, (last + vowels[-1].end + LAG) / 2)
    ending: list[Target] = []
    if word.boundary:
        # An accent and a boundary tone on one syllable share it.
        begin = last + 0.4 * (end - last) if word.accent and last == start else last
        ending = [(begin + at * (end - begin), tone) for at, tone in _BOUNDARIES[word.boundary]]
        end = begin
    if not word.accent:
        if rest is None:
            return ending
        return [(min(first + 0.03, end), rest), (end - 0.02, rest), *ending]
    shape = _ACCENTS[word.accent]
    length = min(vowel.end - vowel.start, (end - start) / shape[-1][0])
    accent = [(start + at * length, tone * (word.size if tone > 0 else 1)) for at, tone in shape]
    if word.size < 1:
        accent = [(time, tone * word.size) for time, tone in accent]
    # On a short vowel the low tones give way, as they do for a person.
    accent = [(t, max(tone - _STEEPEST * abs(t - at) for at, tone in accent)) for t, _ in accent]
    before = [(first, _BASELINE)] if first < accent[0][0] - _SETTLING / 2 else []
    settled = accent[-1][0] + _SETTLING
    after = [] if rest is None or settled > end else [(settled, rest), (end, rest)]
    if word.boundary == "HH%":  # It rises on from the accent, however high that ends.
        lacking = max(accent[-1][1] - ending[0][1], 0)
        after, ending = [], [(time, tone + lacking) for time, tone in ending]
    return [*before, *accent, *after, *ending]
