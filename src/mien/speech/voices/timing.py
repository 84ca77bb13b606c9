"""Timing a synthetic take's phones for the lips, which close before a p or b is heard."""

from dataclasses import replace

import numpy as np

from mien.performance import Phone
from mien.speech.audio import resample
from mien.speech.voices.engine import Take
from mien.speech.voices.ipa import STOPS

_ALIGNER_RATE = 16_000
_PADDING = 0.1
_SHORTEST = 0.01
_LONGEST_LEAD = 0.06
"""Seconds by which a first phone may start before any sound does, as a closure."""


def lip_times(
    take: Take, sounding: tuple[float, float], rate: float, *, aligns: bool
) -> list[list[Phone]]:
    """Return each word's phones, in order, each with a length, together covering `sounding`.

    A word that the engine did not say gets one phone without a name. The first phone may start
    before 0.
    """
    words = (aligns and _aligned(take)) or take.phones
    flat: list[Phone] = []
    for own in words:
        at = flat[-1].end if flat else next(each[0].start for each in words if each)
        flat += own or [Phone("", at, at)]
    shortest = _SHORTEST / max(rate, 1)
    lead = _LONGEST_LEAD / rate if flat[0].phone in STOPS else 0.0
    flat[0] = replace(flat[0], start=min(sounding[0] - lead, flat[0].end - shortest))
    flat[-1] = replace(flat[-1], end=sounding[1])
    for i, phone in enumerate(flat):
        start = max(phone.start, flat[i - 1].end) if i else phone.start
        flat[i] = replace(phone, start=start, end=max(phone.end, start + shortest))
    phones = iter(flat)
    return [[next(phones) for _ in range(len(own) or 1)] for own in words]


def _aligned(take: Take) -> list[list[Phone]] | None:
    from mien.speech.align import align

    audio = np.pad(resample(take.audio, take.rate, _ALIGNER_RATE), int(_PADDING * _ALIGNER_RATE))
    sounds = [[(phone.phone, phone.stress) for phone in own] for own in take.phones]
    found = align(audio, [""] * len(sounds), sounds)
    return found and [
        [replace(p, start=p.start - _PADDING, end=p.end - _PADDING) for p in own] for own in found
    ]
