"""python -m benchmarks.voice [ACTOR ...]: how far sadness and anger move a voice, in whole takes.

Pitch comes from the YIN tracker in this file, which shares no code with Praat, which sets it.
"""

import argparse
import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from mien import Actor
from mien.avatar.cast import list_cast
from mien.performance import SAMPLE_RATE, Performance
from mien.script import read_script
from mien.speech.reading import spoken
from mien.speech.recordings.clips import Clip
from mien.speech.recordings.listening import Listener
from mien.speech.utterance import Utterance
from mien.timeline import Array

Speech = Performance | Utterance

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
TUNES = (
    '<phrase boundary="LH%"><accent tone="L+H*">Julia</accent> prefers</phrase> '
    '<phrase boundary="LL%"><accent tone="H*">popcorn</accent></phrase>.',
    '<phrase boundary="L"><accent tone="H*">Julia</accent></phrase> '
    '<phrase boundary="LH%">prefers <accent tone="L+H*">popcorn</accent></phrase>.',
)

_RATE, _HOP, _WINDOW = 12_000, 60, 300
_SHORTEST, _LONGEST = _RATE // 800, _RATE // 50


def pitch_track(utterance: Speech) -> tuple[Array, Array]:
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


def measure(utterance: Speech) -> Figures:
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
        word_rate=np.log(len(utterance.words) / (phones[-1].end - phones[0].start)),
        phone_rate=np.log(len(phones) * SAMPLE_RATE / len(speech)),
        tilt=10
        * np.log10(power[(hertz > 1000) & (hertz < 5000)].sum() / power[hertz < 1000].sum()),
    )


def word_error(listener: Listener, takes: Sequence[Speech]) -> float:
    """Return the per cent of the words that Whisper gets wrong. "20" counts as "twenty"."""
    errors = count = 0
    for take in takes:
        audio = np.pad(take.audio, SAMPLE_RATE // 4)
        heard = listener.hear(Clip(audio, ((0, len(audio) * 100 // SAMPLE_RATE),)), "en")
        said, got = (_words(" ".join(w.text for w in words)) for words in (take.words, heard))
        errors, count = errors + Levenshtein.distance(said, got), count + len(said)
    return 100 * errors / count


def _words(text: str) -> list[str]:
    plain = spoken(read_script(text).tokens)
    return re.findall(r"[\w']+", " ".join(word for words in plain for word in words).lower())


def contour(take: Performance) -> Array:
    """Return the pitch at 20 even steps through the voiced moments of each word."""
    times, semitones = pitch_track(take)
    words = (semitones[(times >= word.start) & (times < word.end)] for word in take.words)
    return np.array([[np.median(part) for part in np.array_split(own, 20)] for own in words])


def report_tunes(takes: Sequence[Performance]) -> None:
    what, who = map(contour, takes)
    apart = ", ".join(f"{each:.1f}" for each in np.abs(what - who).mean(axis=1))
    ends = " and ".join(f"{each[-1, -3:].mean() - np.median(each):+.1f}" for each in (what, who))
    print(f"  Julia prefers popcorn: the tunes are {apart} semitones apart, and end at {ends}")


def report(takes: dict[str, list[Performance]]) -> None:
    figures = {mood: [measure(take) for take in each] for mood, each in takes.items()}
    level = np.median([each.pitch for each in figures["neutral"]])
    print(f"  neutral pitch: {100 * 2 ** (level / 12):.0f} Hz")
    for lower, higher in pairwise(MOODS):
        steps = [b.above(a) for a, b in zip(figures[lower], figures[higher], strict=True)]
        columns = {key: [vars(step)[key] for step in steps] for key in vars(steps[0])}
        cells = (f"{key} {np.mean(v):.1f} ({min(v):.1f})" for key, v in columns.items())
        print(f"  {lower} to {higher}:", ", ".join(cells))
    peak = max(np.abs(take.audio).max() for each in takes.values() for take in each)
    print(f"  highest sample: {20 * np.log10(peak / 32768):.1f} dBFS")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("actors", nargs="*", default=[member["name"] for member in list_cast()])
    parser.add_argument("--voice", help="in place of the actor's own")
    parser.add_argument("--lines", type=Path, nargs="+", help="text files, with a sentence a line")
    parser.add_argument("--no-whisper", action="store_true", help="leave out the word error")
    options = parser.parse_args()
    texts = (file.read_text("utf-8") for file in options.lines or ())
    lines = [line for text in texts for line in text.splitlines() if line.strip()] or SENTENCES
    for name in options.actors:
        takes = {
            mood: [Actor(name, voice=options.voice, emotion=felt).perform(line) for line in lines]
            for mood, felt in MOODS.items()
        }
        words = sum(len(take.words) for take in takes["neutral"])
        print(f"{name}: the mean step (and the least) over {len(lines)} lines of {words} words")
        report(takes)
        report_tunes([Actor(name, voice=options.voice).perform(tune) for tune in TUNES])
        if not options.no_whisper:
            with Listener() as listener:
                errors = [f"{mood} {word_error(listener, takes[mood]):.1f}%" for mood in MOODS]
                print("  word error:", listener.lack or ", ".join(errors), flush=True)


if __name__ == "__main__":
    main()
