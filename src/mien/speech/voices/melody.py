"""Giving a take its pitch: the engine's own melody, the tones imposed on it, and the style."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mien.performance import SAMPLE_RATE, Floats, Phone
from mien.speech.voices import timbre, tones
from mien.speech.voices.delivery import Delivery
from mien.speech.voices.ipa import SONORANTS
from mien.timeline import Array

_STEP = 0.01
_LOWEST, _HIGHEST = 52.0, 900.0
"""Hertz."""
_STRAY = (-9.0, 14.0)
"""Semitones from the level, beyond which a pitch is a creak or a mistake, and not melody."""
_LEAP, _SHORTEST_RUN = 3.0, 6
"""Nor is a run of fewer moments than this, between silences or leaps of so many semitones."""
_DOWN, _UP = (4.0, 8.0), (9.0, 15.0)
"""Semitones from the level: where the voice begins to resist, and what it never reaches."""
_JOIN = 0.07
"""Seconds in which the engine's melody reaches an imposed target."""
_LIFE = 0.15
"""The share of the engine's melody that stays under imposed tones: a dead level sounds sung."""
_SUBDUED = 0.4
"""The share of their height that the engine's own peaks keep beside a stressed word."""
_EMPHASIS = 2.0
"""Semitones by which a stressed word passes the peak that it would have had anyway."""


def tuned(
    audio: Floats,
    phones: Sequence[Sequence[Phone]],
    line: Sequence[Delivery],
    scale: float,
    base: float | None,
) -> Floats:
    """Return the take at the pitch that the line asks for, or itself if that is its own.

    `scale` is a factor by which its pitch has been raised in passing, which is undone. The
    line's semitones count from `base`, in hertz, or else from the take's own level.
    """
    if scale == 1 and not any(map(_changes, line)):
        return audio
    from mien.speech.voices.praat import Voicing

    voicing = Voicing(audio, scale)
    if not len(voicing.hertz):
        return audio
    level = _middle(voicing.hertz)
    own = 12 * np.log2(voicing.hertz / level)
    times = np.arange(0, len(audio) / SAMPLE_RATE + _STEP, _STEP)
    melody = _continued(times, voicing.times, own)
    melody = _imposed(times, melody, phones, line, voicing.times)

    owners = np.searchsorted([each[0].start + tones.LAG for each in phones[1:]], times)
    spread = _smoothed(np.array([word.pitch_range for word in line])[owners], 3)
    shift = _smoothed(np.array([word.pitch for word in line])[owners], 3)
    semitones = (_within_reach(melody * spread) + shift).clip(-48, 48)
    hertz = (base or level / scale) * 2 ** (semitones / 12)
    result = voicing.retuned(times, hertz.clip(_LOWEST, _HIGHEST), _sonorous(phones))
    return _as_loud(timbre.centred(result), audio)


def level_of(audio: Floats) -> float | None:
    """Return the middle pitch of some speech, in hertz, if any of it is voiced."""
    from mien.speech.voices.praat import Voicing

    hertz = Voicing(audio).hertz
    return _middle(hertz) if len(hertz) else None


def _middle(hertz: Array) -> float:
    return float(np.sort(hertz)[len(hertz) // 2])


def _continued(times: Array, voiced: Array, semitones: Array) -> Array:
    """Return a pitch for all times from that of the voiced moments, without the tracker's slips."""
    breaks = (np.diff(voiced) > _STEP) | (np.abs(np.diff(semitones)) > _LEAP)
    runs = np.concatenate([[0], np.cumsum(breaks)])
    sound = (semitones > _STRAY[0]) & (semitones < _STRAY[1])
    lasting = sound & (np.bincount(runs)[runs] >= _SHORTEST_RUN)
    kept = lasting if lasting.any() else sound
    voiced, semitones = voiced[kept], semitones[kept]
    # Before a long gap the pitch is held, since what creaks there ends the phrase before.
    gaps = np.flatnonzero(np.diff(voiced) > 2 * _JOIN)
    voiced = np.insert(voiced, gaps + 1, voiced[gaps + 1] - _JOIN)
    return np.interp(times, voiced, np.insert(semitones, gaps + 1, semitones[gaps]))


def _changes(word: Delivery) -> bool:
    tonal = word.accent or word.boundary or word.flat or word.lift
    return bool(tonal or word.pitch or word.pitch_range != 1)


def _imposed(
    times: Array,
    melody: Array,
    phones: Sequence[Sequence[Phone]],
    line: Sequence[Delivery],
    voiced: Array,
) -> Array:
    """Return the melody, in semitones, with the words' tones in place of its own."""
    line = [_outdoing(word, own, times, melody) for word, own in zip(line, phones, strict=True)]
    if any(word.emphatic for word in line):
        melody = np.minimum(melody, melody * _SUBDUED)
    for word, own in zip(line, phones, strict=True):
        if word.lift and (vowel := tones.main_vowel(own)):
            length = vowel.end - vowel.start
            distance = (times - vowel.start - tones.LAG - 0.6 * length) / (0.5 * length + 0.03)
            melody = melody + word.lift * np.exp(-(distance**2))
    found = tones.targets(line, phones, voiced)
    if not any(found):
        return melody
    free = np.ones(len(times), bool)
    for word, own, targets in zip(line, phones, found, strict=True):
        if targets:
            start, end = targets[0][0] - _JOIN, max(targets[-1][0] + _JOIN, own[-1].end)
            if word.accent or word.flat:
                start = min(start, own[0].start)
            free &= (times < start) | (times > end)
    free &= (times >= voiced[0]) & (times <= voiced[-1])
    points = np.concatenate([np.c_[times, melody][free], *(each for each in found if each)])
    points = points[points[:, 0].argsort(kind="stable")]
    life = _LIFE * melody * _smoothed((~free).astype(np.float64), 5)
    return _smoothed(np.interp(times, points[:, 0], points[:, 1]) + life, 2)


def _outdoing(word: Delivery, phones: Sequence[Phone], times: Array, melody: Array) -> Delivery:
    """Return a stressed word with an accent that is higher than the engine's own on it."""
    if not word.emphatic:
        return word
    own = melody[(times >= phones[0].start) & (times <= phones[-1].end)].max(initial=0.0)
    return replace(word, size=word.size * max((float(own) + _EMPHASIS) / tones.PEAK, 1))


def _within_reach(semitones: Array) -> Array:
    easy, most = (np.where(semitones > 0, up, down) for up, down in zip(_UP, _DOWN, strict=True))
    size = np.abs(semitones)
    strained = (most - easy) * np.tanh(np.maximum(size - easy, 0) / (most - easy))
    return np.asarray(np.sign(semitones) * (np.minimum(size, easy) + strained))


def _sonorous(phones: Sequence[Sequence[Phone]]) -> list[tuple[float, float]]:
    """Return the spans that must be voiced, short of their edges, whose times are unsure."""
    spans: list[tuple[float, float]] = []
    for phone in (phone for own in phones for phone in own if phone.phone[:1] in SONORANTS):
        joined = spans and phone.start - spans[-1][1] < _STEP
        spans.append((spans.pop()[0] if joined else phone.start, phone.end))
    return [(start + 2 * tones.LAG, end) for start, end in spans if end - start > 2 * tones.LAG]


def _as_loud(audio: Floats, model: Floats) -> Floats:
    """Return the audio as loud as the model at each moment: PSOLA weakens what it moves far."""
    step = round(_STEP * SAMPLE_RATE)
    starts = np.arange(0, len(audio), step)
    own, wanted = (
        _smoothed(np.add.reduceat(np.square(each, dtype=np.float64), starts), 3) + 1e-9
        for each in (audio, model)
    )
    gain = np.interp(np.arange(len(audio)), starts + step / 2, np.sqrt(wanted / own).clip(0.5, 2.5))
    return np.asarray(audio * gain, np.float32)


def _smoothed(values: Array, reach: int) -> Array:
    window = np.hanning(2 * reach + 3)[1:-1]
    return np.convolve(np.pad(values, reach, "edge"), window / window.sum(), "valid")
