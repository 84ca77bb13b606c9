"""Fills in the times that an order leaves open, and finds when a word's stroke is due."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from itertools import accumulate, pairwise

from mien.body.phases import Phases
from mien.performance import Phone, Word

VOWELS = "aeiouyæøœɐɑɒɔəɘɚɛɜɝɤɨɪɯɵɶʉʊʌʏᵻ"
_STOPS, _GLIDES = "pbtdkɡgfθʃ", "lɹrwj"
_BEFORE_ONSET, _BEFORE_VOWEL, _AFTER_ONSET = 0.08, 0.16, 0.03
_HOLD = 2
"""Which of the four stretches between the phases' times takes up time to spare."""


@dataclass(frozen=True, slots=True)
class Beat:
    """When a stroke falls best, and at the latest, for the stressed syllable of a word."""

    best: float
    latest: float


def beat_of(word: Word, phones: Sequence[Phone]) -> Beat:
    """A word that has no stress counts from its first syllable."""
    first, last = (bisect_left(phones, t - 1e-4, key=_start) for t in (word.start, word.end))
    own = phones[first:last]
    vowels = [at for at, phone in enumerate(own) if phone.phone[0] in VOWELS]
    if not vowels:
        return Beat(word.start - _BEFORE_ONSET, word.start + _AFTER_ONSET)
    vowel = next((at for at in vowels if own[at].stress == 1), vowels[0])
    onset = word.start
    if earlier := [at for at in vowels if at < vowel]:
        cluster = [phone.phone[0] for phone in own[earlier[-1] + 1 : vowel]]
        onset = own[vowel - _onset_length(cluster)].start
    latest = onset + _AFTER_ONSET
    return Beat(min(max(onset - _BEFORE_ONSET, own[vowel].start - _BEFORE_VOWEL), latest), latest)


def _start(phone: Phone) -> float:
    return phone.start


def _onset_length(cluster: list[str]) -> int:
    """Return how many of the consonants between two vowels can begin an English syllable."""
    count = min(len(cluster), 1)
    if len(cluster) > 1 and cluster[-1] in _GLIDES and cluster[-2] in _STOPS:
        count = 2
    return count + (len(cluster) > count and cluster[-count - 1] == "s")


def filled(given: Sequence[float | None], usual: Phases, earliest: float) -> Phases:
    """Return phases that keep the five given times where they can, and begin no earlier."""
    model = astuple(usual)
    fixed = {at: max(time, earliest) for at, time in enumerate(given) if time is not None}
    first = min(fixed, default=0)
    fixed.setdefault(0, max(fixed.get(first, earliest) - model[first], earliest))
    last = max(fixed)
    fixed.setdefault(4, fixed[last] + model[4] - model[last])
    times = [fixed[0]]
    for low, high in pairwise(sorted(fixed)):
        lengths = [b - a for a, b in pairwise(model[low : high + 1])]
        room, wanted = max(fixed[high] - times[-1], 0), sum(lengths)
        if low <= _HOLD < high and room > wanted:
            lengths[_HOLD - low] += room - wanted
        else:
            lengths = [room * n / wanted if wanted else room / len(lengths) for n in lengths]
        times += list(accumulate(lengths, initial=times[-1]))[1:]
    return Phases(*times)


def playable(phases: Phases) -> Phases:
    """Return the phases, with some time for each of those that have next to none."""
    stroke = max(phases.stroke, phases.start + 0.12)
    ready = min(max(phases.ready, phases.start + 0.04), stroke - 0.06)
    relax = max(phases.relax, stroke + 0.02)
    return Phases(phases.start, ready, stroke, relax, max(phases.end, relax + 0.3))
