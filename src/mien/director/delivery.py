"""What goes with speech besides the lips: the head settles on each phrase and marks its peak."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from mien.director.stage import SPEAKING, Stage
from mien.performance import SAMPLE_RATE, Phone, shifted
from mien.speech.utterance import Utterance
from mien.timeline import Array, Envelope

_PHRASE_PAUSE = 0.18
_LONGEST_PHRASE = 2.6
_ONSET = 0.26


def deliver(stage: Stage, utterance: Utterance, start: float, now: float) -> None:
    """Send the face and head their commands for an utterance that begins at `start`."""
    if not utterance.phones:
        return
    phones = shifted(utterance.phones, start)
    levels = _decibels(utterance)
    stage.face.speak(phones, levels.tolist(), now)
    if stage.liveliness:
        for phrase in _phrases(phones):
            _accompany(stage, phones[phrase], levels[phrase], now)


def _decibels(utterance: Utterance) -> Array:
    """Return each phone's level above that of the utterance's usual vowel."""

    def power(phone: Phone) -> float:
        sound = utterance.audio[round(phone.start * SAMPLE_RATE) : round(phone.end * SAMPLE_RATE)]
        return float(np.square(sound, dtype=np.float64).sum()) / max(len(sound), 1)

    levels = 10 * np.log10(np.array([power(phone) for phone in utterance.phones]) + 1)
    result: Array = levels - np.percentile(levels, 75)
    return result


def _phrases(phones: Sequence[Phone]) -> list[slice]:
    edges = [0]
    for index, (before, phone) in enumerate(pairwise(phones), 1):
        paused = phone.start - before.end > _PHRASE_PAUSE
        if paused or phone.start - phones[edges[-1]].start > _LONGEST_PHRASE:
            edges.append(index)
    return [slice(*edge) for edge in pairwise([*edges, len(phones)])]


def _accompany(stage: Stage, phones: Sequence[Phone], levels: Array, now: float) -> None:
    chance, size = stage.chance("phrase"), stage.liveliness
    begin, end = max(now, phones[0].start - 0.25), phones[-1].end
    side = chance.choice((-1, 1))
    pose = {
        "turn": size * side * chance.uniform(1.2, 3.2),
        "tilt": size * chance.uniform(-2.0, 2.0),
        "nod": size * chance.uniform(-1.6, -0.2),
    }
    settled = begin + 0.85
    release = max(settled, end - 0.25)
    stage.body.move(pose, Envelope(begin, settled, release, release + 1.0), SPEAKING)

    strength = {
        phone: (phone.end - phone.start) * 10 ** (level / 20)
        for phone, level in zip(phones, levels, strict=True)
        if phone.stress == 1 and phone.start - _ONSET >= now
    }
    if not strength:
        return
    peak = max(strength, key=lambda phone: strength[phone]).start
    if chance.random() < 0.8:
        nod = Envelope(peak - 0.16, peak + 0.12, peak + 0.12, peak + 0.65)
        stage.body.move({"nod": size * chance.uniform(2.2, 3.6)}, nod, SPEAKING)
        stage.note("head", "nod", nod, SPEAKING)
    if chance.random() < 0.6:
        brows = Envelope(peak - _ONSET, peak, peak + 0.2, peak + 0.7)
        amount = size * chance.uniform(0.2, 0.35)
        stage.face.signal({"AU1": amount, "AU2": amount}, brows, SPEAKING)
        stage.note("signal", "brow raise", brows, SPEAKING)
