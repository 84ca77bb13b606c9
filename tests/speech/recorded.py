"""Making recordings for tests, and reading them back."""

import warnings
import wave
from dataclasses import dataclass

import numpy as np

from mien.errors import MienWarning
from mien.script import read_script
from mien.speech.recordings import read_recording

RATE = 16_000


@dataclass
class Line:
    audio: np.ndarray
    text: str
    labels: list


def arctic(data):
    lines = []
    for file in sorted((data / "speech").glob("*.wav")):
        with wave.open(str(file)) as stream:
            audio = np.frombuffer(stream.readframes(stream.getnframes()), "<i2") / 32768
        rows = map(str.split, file.with_suffix(".phones.tsv").read_text().splitlines())
        labels = [(float(start), float(end), name) for start, end, name in rows]
        lines.append(Line(audio.astype(np.float32), file.with_suffix(".txt").read_text(), labels))
    return lines


def joined(*parts):
    """Return lines, and bare sounds between them, as one line."""
    whole = Line(np.zeros(0, np.float32), "", [])
    for part in parts:
        line = part if isinstance(part, Line) else Line(part, "", [])
        at = len(whole.audio) / RATE
        whole.labels += [(start + at, end + at, name) for start, end, name in line.labels]
        whole.audio = np.concatenate([whole.audio, line.audio], dtype=np.float32)
        whole.text += " " + line.text
    return whole


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def music(seconds):
    random, time = np.random.default_rng(0), np.arange(RATE // 4) / RATE
    chords = 220 * 2 ** (random.choice([0, 2, 4, 5, 7, 9, 11], (round(seconds * 4), 3)) / 12)
    notes = [
        sum(np.sin(2 * np.pi * pitch * k * time) / k for pitch in chord for k in range(1, 6))
        for chord in chords
    ]
    return (np.array(notes) * np.exp(-5 * time) * 0.06).ravel().astype(np.float32)


def noisy(audio, decibels):
    noise = np.random.default_rng(1).normal(0, audio.std() * 10 ** (-decibels / 20), len(audio))
    return (audio + noise).astype(np.float32)


def write(path, audio, rate=RATE):
    with wave.open(str(path), "wb") as stream:
        stream.setparams((1, 2, rate, 0, "NONE", ""))
        stream.writeframes((audio.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return path


def read(path, text=None, timings=None, lexicon=None):
    """Return the utterance and the warnings, having checked what holds for every utterance."""
    script = None if text is None else read_script(text, "the text")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", MienWarning)
        utterance = read_recording(path, script, timings, lexicon)
    for items in (utterance.words, utterance.phones):
        edges = [0, *(t for item in items for t in (item.start, item.end)), utterance.duration]
        assert np.diff(edges).min() > -1e-6
        assert all(item.end > item.start for item in items)
    if script and utterance.phones:
        assert [word.caption for word in utterance.words] == [t.caption for t in script.tokens]
    return utterance, [str(each.message) for each in caught if each.category is MienWarning]


def closures(phones, labels):
    """Return, for each labelled p, b and m, whether one is centred within 40 ms of it."""
    middles = np.array([(p.start + p.end) / 2 for p in phones if p.phone in ("p", "b", "m")])
    return [
        bool(((middles > start - 0.04) & (middles < end + 0.04)).any())
        for start, end, name in labels
        if name in ("p", "b", "m")
    ]


def open_vowels(phones, labels):
    """Return, for each long labelled open vowel, whether open vowels cover half of it."""
    found = [p for p in phones if p.phone in ("ɑ", "æ", "aʊ", "aɪ")]
    return [
        sum(max(0, min(end, p.end) - max(start, p.start)) for p in found) >= (end - start) / 2
        for start, end, name in labels
        if name in ("aa", "ae", "aw", "ay") and end - start >= 0.08
    ]
