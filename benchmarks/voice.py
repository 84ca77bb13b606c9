"""python -m benchmarks.voice [VOICE ...]: how far sadness and anger move a voice, measured.

Pitch comes from the YIN tracker in this file, which shares no code with Praat, which sets it.
"""

import argparse
import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein

from mien.performance import SAMPLE_RATE
from mien.script import Script, read_script
from mien.script.intonation import Discourse
from mien.speech.recordings.clips import Clip
from mien.speech.recordings.listening import Listener
from mien.speech.utterance import Utterance
from mien.speech.voices import load_voice, style_of
from mien.timeline import Array

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "espeak")
MOODS = {"sad": {"sadness": 0.9}, "neutral": {}, "angry": {"anger": 0.9}}
SENTENCES = (
    "Maybe we both need a moment.",
    "I told you to leave the keys on the table.",
    "Well, I never said that he took the money.",
    "Are you ready to pay for it?",
    "Why did nobody call me last night?",
    "The train was late again, and we missed the start of the meeting.",
    "Please close the door!",
    "She bought bread, milk and a bag of apples.",
    "This is not what we agreed.",
    "My brother has been waiting outside since early this morning.",
    "If the weather stays like this, we will have to cancel the trip.",
    "Do you really think that I would forget your birthday?",
    "They sold the house without asking anyone.",
    "We have been through all of this before.",
    "The doctor wants to see you next week because the results are not clear.",
    "I asked for a window seat, but they gave it to someone else.",
)

_RATE, _HOP, _WINDOW = 12_000, 60, 300
_SHORTEST, _LONGEST = _RATE // 800, _RATE // 50


def pitch_track(utterance: Utterance) -> tuple[Array, Array]:
    """Return the voiced moments, 5 ms apart, and their pitch in semitones above 100 Hz."""
    spectrum = np.fft.rfft(utterance.audio)
    spectrum /= 1 + (np.fft.rfftfreq(len(utterance.audio), 1 / SAMPLE_RATE) / 450) ** 4
    audio = np.fft.irfft(spectrum, len(utterance.audio))[:: SAMPLE_RATE // _RATE]
    audio = np.pad(audio, (_WINDOW // 2 + _LONGEST // 4, _WINDOW + _LONGEST))
    frames = np.lib.stride_tricks.sliding_window_view(audio, _WINDOW + _LONGEST)[::_HOP]
    head, lags = frames[:, :_WINDOW], np.arange(1, _LONGEST + 1)
    differences = np.stack([((head - frames[:, n : n + _WINDOW]) ** 2).sum(1) for n in lags], 1)
    scores = differences * lags / (differences.cumsum(1) + 1e-9)
    power = (head**2).mean(1)
    found = []
    for at in np.flatnonzero(power > power.max() / 1000):
        left, middle, right = scores[at, :-2], scores[at, 1:-1], scores[at, 2:]
        good = middle < min(max(0.15, middle.min() + 0.05), 0.3)
        dips = np.flatnonzero(good & (middle < left) & (middle <= right))
        if len(dips) and (i := dips[0]) >= _SHORTEST:
            lag = i + 2 + (left[i] - right[i]) / (2 * (left[i] - 2 * middle[i] + right[i]))
            found.append((at * _HOP / _RATE, 12 * np.log2(_RATE / lag / 100)))
    times, semitones = np.reshape(found, (-1, 2)).T
    return times, semitones


@dataclass(frozen=True)
class Figures:
    """Semitones, decibels or logarithms, so that a step between moods is a difference."""

    pitch: float
    spread: float
    speech_level: float
    file_level: float
    word_rate: float
    phone_rate: float
    tilt: float

    def above(self, other: "Figures") -> "Figures":
        """Return the step up from `other`, with its two rates in per cent."""
        step = np.subtract(astuple(self), astuple(other))
        step[4:6] = 100 * np.expm1(step[4:6])
        return Figures(*step.tolist())


def measure(utterance: Utterance) -> Figures:
    audio, phones = utterance.audio / 32768, utterance.phones
    speech = np.concatenate(
        [audio[round(p.start * SAMPLE_RATE) : round(p.end * SAMPLE_RATE)] for p in phones]
    )
    power = np.abs(np.fft.rfft(audio)) ** 2
    hertz = np.fft.rfftfreq(len(audio), 1 / SAMPLE_RATE)
    low, middle, high = np.percentile(pitch_track(utterance)[1], [10, 50, 90])
    return Figures(
        pitch=middle,
        spread=high - low,
        speech_level=10 * np.log10(np.mean(speech**2)),
        file_level=10 * np.log10(np.mean(audio**2)),
        word_rate=np.log(len(utterance.words) / utterance.duration),
        phone_rate=np.log(len(phones) * SAMPLE_RATE / len(speech)),
        tilt=10
        * np.log10(power[(hertz > 1000) & (hertz < 5000)].sum() / power[hertz < 1000].sum()),
    )


def marked(text: str) -> Script:
    """Return a sentence with its automatic accents and boundaries, as a voice is given it."""
    return Discourse().mark(read_script(text))


def word_error(listener: Listener, takes: Sequence[Utterance]) -> float:
    """Return the per cent of the words that Whisper gets wrong."""
    errors = count = 0
    for take in takes:
        audio = np.pad(take.audio, SAMPLE_RATE // 4)
        heard = listener.hear(Clip(audio, ((0, len(audio) * 100 // SAMPLE_RATE),)), "en")
        said, got = (
            re.findall(r"[\w']+", " ".join(word.text for word in words).lower())
            for words in (take.words, heard)
        )
        errors, count = errors + Levenshtein.distance(said, got), count + len(said)
    return 100 * errors / count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voices", nargs="*", default=VOICES)
    parser.add_argument("--no-whisper", action="store_true", help="leave out the word error")
    options = parser.parse_args()
    for name in options.voices:
        voice = load_voice(name)
        takes = {
            mood: [voice.speak(marked(text), style_of(emotions)) for text in SENTENCES]
            for mood, emotions in MOODS.items()
        }
        figures = {mood: [measure(take) for take in each] for mood, each in takes.items()}
        print(f"{name}: the mean step (and the least) over {len(SENTENCES)} sentences")
        for lower, higher in (("sad", "neutral"), ("neutral", "angry")):
            steps = [b.above(a) for a, b in zip(figures[lower], figures[higher], strict=True)]
            columns = {key: [vars(step)[key] for step in steps] for key in vars(steps[0])}
            cells = (f"{key} {np.mean(v):.1f} ({min(v):.1f})" for key, v in columns.items())
            print(f"  {lower} to {higher}:", ", ".join(cells))
        peak = max(np.abs(take.audio).max() for each in takes.values() for take in each)
        print(f"  highest sample: {20 * np.log10(peak / 32768):.1f} dBFS")
        if not options.no_whisper:
            with Listener() as listener:
                errors = [f"{mood} {word_error(listener, takes[mood]):.1f}%" for mood in MOODS]
                print("  word error:", listener.lack or ", ".join(errors))


if __name__ == "__main__":
    main()
