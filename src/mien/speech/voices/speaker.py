"""A voice made from an engine: written words in, a timed and levelled utterance out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median_low

import numpy as np

from mien.errors import warn
from mien.performance import SAMPLE_RATE, Floats, Phone, Samples, Word, shifted
from mien.script.model import Script, Token
from mien.speech.audio import resample
from mien.speech.lexicon import Lexicon
from mien.speech.reading import spoken
from mien.speech.utterance import Utterance
from mien.speech.voices import level, timbre
from mien.speech.voices.base import VoiceStyle
from mien.speech.voices.delivery import Delivery, deliveries
from mien.speech.voices.engine import Engine
from mien.speech.voices.ipa import VOWELS
from mien.speech.voices.melody import level_of, tuned
from mien.speech.voices.pacing import Phones, paced, paused
from mien.speech.voices.pronunciation import espeak_ipa
from mien.speech.voices.timing import lip_times

_MOST_PHONES = 210
"""In one run of the engine, whose memory grows with the length of what it says."""
_FOREIGN = re.compile(r"[^\W\x00-\u036f\u1e00-\u1fff]{2}")
_MARGIN = 0.015
_UNSAID = 0.05
"""Seconds given to a word of which the engine can make no sound."""
_BORROWED = 0.02
"""Seconds that a word which is not to be said takes from its neighbour."""


class Speaker:
    """An engine's voice, `pitch` semitones higher and with its formants scaled by a factor."""

    def __init__(self, engine: Engine, pitch: float = 0.0, formants: float = 1.0) -> None:
        self._engine = engine
        self._pitch = pitch
        self._formants = formants

    @property
    def language(self) -> str:
        return self._engine.language

    def speak(self, phrase: Script, style: VoiceStyle, lexicon: Lexicon | None = None) -> Utterance:
        tokens = [replace(token, phones=self._pronunciation(token)) for token in phrase.tokens]
        # A word with its own phones is one word. The engine reads a stand-in, to find its place.
        plain = [
            [_stand_in(token.phones)] if token.phones else words
            for token, words in zip(tokens, spoken(tokens, lexicon, self.language), strict=True)
        ]
        line = deliveries(tokens, plain, style)
        line = [replace(word, pitch=word.pitch + self._pitch) for word in line]
        calm = deliveries(tokens, plain, VoiceStyle()) if style.pitch else line
        if self.language.startswith("en") and any(_FOREIGN.search(said.word) for said in line):
            warn(
                "Some words are in an alphabet that an English voice cannot read, so it spells "
                "them. Choose a voice of their language, such as espeak:ru, or use a lexicon."
            )
        pieces = [np.zeros(0 if line else len(tokens) * round(_UNSAID * SAMPLE_RATE), np.int16)]
        timed: list[tuple[Phone, ...]] = []
        for breath in _breaths(line, self._engine):
            audio, phones = self._perform(breath, calm[len(timed) :][: len(breath)], style)
            offset = sum(map(len, pieces)) / SAMPLE_RATE
            timed += [shifted(own, offset) for own in phones]
            pieces += [audio, np.zeros(round(breath[-1].pause * SAMPLE_RATE), np.int16)]
        words = tuple(
            Word(
                token.text,
                round(start, 6),
                round(end, 6),
                token.accent,
                token.boundary,
                token.caption,
            )
            for token, (start, end) in zip(tokens, _spans(plain, timed), strict=True)
        )
        heard = tuple(phone for own in timed for phone in own if phone.phone)
        return Utterance(np.concatenate(pieces), words, heard)

    def _pronunciation(self, token: Token) -> str | None:
        if not token.phones:
            return None
        if self._engine.reads_ipa:
            return espeak_ipa(token.phones, self.language)
        warn("eSpeak speaks IPA only in English, so it reads the word. Respell it in a lexicon.")
        return None

    def _perform(
        self, line: Sequence[Delivery], calm: Sequence[Delivery], style: VoiceStyle
    ) -> tuple[Samples, Phones]:
        """Return one breath. Its phones are timed on the engine's sound, and then move with it.

        `calm` is the same breath without the style, from whose pitch the style's is reckoned.
        """
        scale = round(style.formants * self._formants, 2)
        rate = self._rate(line, scale)
        audio, phones = self._say(line, rate)
        if scale != 1:
            audio = timbre.scaled(audio, scale)
            phones = [
                [replace(p, start=p.start / scale, end=p.end / scale) for p in own]
                for own in phones
            ]
        audio, phones = paused(*paced(audio, phones, line, rate * scale), line)
        audio = tuned(audio, phones, line, scale, self._calm_level(line, calm, scale))
        audio = timbre.tensed(audio, style.tension)
        edges = [0.0, *(own[0].start for own in phones[1:]), np.inf]
        boosts = [(edges[at], edges[at + 1], word.decibels) for at, word in enumerate(line)]
        return level.levelled(audio, boosts, style.decibels), phones

    def _rate(self, line: Sequence[Delivery], scale: float) -> float:
        """Return the rate at which the engine itself is to speak."""
        slowest, fastest = self._engine.rates
        return min(max(median_low(word.rate for word in line) / scale, slowest), fastest)

    def _calm_level(
        self, line: Sequence[Delivery], calm: Sequence[Delivery], scale: float
    ) -> float | None:
        """Return the engine's pitch for the calm breath, in hertz, if it is given another one.

        An added comma or a slower pace moves a network's pitch by up to two semitones, either way.
        """
        pauses = [[(word.mark, word.pause > 0) for word in each[:-1]] for each in (line, calm)]
        rate = self._rate(calm, scale)
        if pauses[0] == pauses[1] and rate == self._rate(line, scale):
            return None
        take = self._engine.say(calm, rate)
        return level_of(resample(take.audio, take.rate, SAMPLE_RATE)) if take.audio.any() else None

    def _say(self, line: Sequence[Delivery], rate: float) -> tuple[Floats, Phones]:
        """Return trimmed audio, and each word's phones. A silent word has one without a name."""
        take = self._engine.say(line, rate)
        if not (take.audio.any() and any(take.phones)):
            silence = np.zeros(round((len(line) * _UNSAID + _MARGIN) * SAMPLE_RATE), np.float32)
            return silence, [[Phone("", i * _UNSAID, (i + 1) * _UNSAID)] for i in range(len(line))]
        audio = resample(take.audio, take.rate, SAMPLE_RATE)
        aligns = self._engine.needs_aligning and self.language.startswith("en")
        phones = lip_times(take, level.sounding(audio), rate, aligns=aligns)
        first = round((phones[0][0].start - _MARGIN / rate) * SAMPLE_RATE)
        last = round((phones[-1][-1].end + _MARGIN / rate) * SAMPLE_RATE)
        audio = np.pad(audio[max(first, 0) : last], (max(-first, 0), max(last - len(audio), 0)))
        return audio, [list(shifted(own, -first / SAMPLE_RATE)) for own in phones]


def _stand_in(phones: str) -> str:
    """Return a word of about that length, which starts with a vowel if the phones do."""
    return "o" * (phones.lstrip("ˈˌ")[:1] in VOWELS) + "ba" * (len(phones) // 3) + "bo"


def _spans(
    plain: Sequence[Sequence[str]], timed: Sequence[Sequence[Phone]]
) -> Iterator[tuple[float, float]]:
    """Yield each token's times. Those with no words take moments from the edge of a neighbour."""
    heard = [at for at, words in enumerate(plain) if words]
    if not heard:
        yield from ((at * _UNSAID, (at + 1) * _UNSAID) for at in range(len(plain)))
    first = 0
    for at, following in zip(heard, [*heard[1:], len(plain)], strict=False):
        start, end = timed[first][0].start, timed[first + len(plain[at]) - 1][-1].end
        before, after = 0 if first else at, following - at - 1
        moment = min(_BORROWED, (end - start) / 2 / max(before + after, 1))
        edges = [start + i * moment for i in range(before + 1)]
        edges += [end - i * moment for i in range(after, -1, -1)]
        yield from pairwise(edges)
        first += len(plain[at])


def _breaths(line: Sequence[Delivery], engine: Engine) -> Iterator[list[Delivery]]:
    """Yield the line in runs short enough for the engine, cut at punctuation where there is any."""
    sizes = {word: engine.size(word) + 1 for word in {said.word for said in line}}
    run: list[Delivery] = []
    for said in line:
        while run and sum(sizes[each.word] for each in (*run, said)) > _MOST_PHONES:
            marked = [i + 1 for i, each in enumerate(run) if each.mark and i >= len(run) // 3]
            cut = marked[-1] if marked else len(run) * 2 // 3 or 1
            yield [*run[: cut - 1], replace(run[cut - 1], mark=run[cut - 1].mark or ",")]
            run = run[cut:]
        run.append(said)
    if run:
        yield run
