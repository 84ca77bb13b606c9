"""A voice made from an engine: written words in, a timed and levelled utterance out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from mien.errors import warn
from mien.performance import SAMPLE_RATE, Floats, Phone, Word, shifted
from mien.script.model import Script, Token
from mien.speech.audio import resample
from mien.speech.lexicon import Lexicon
from mien.speech.reading import spoken
from mien.speech.utterance import Utterance
from mien.speech.voices import level
from mien.speech.voices.base import VoiceStyle
from mien.speech.voices.engine import Engine, Said
from mien.speech.voices.stretch import stretched
from mien.speech.voices.timing import lip_times

_STRESSES = {0: (1.0, 0.0), 1: (1.55, 3.0), 2: (1.85, 4.5)}
"""For each level of stress: the stretch of the main vowel, and the decibels added to the word."""
_MARKS = {"?": "?？؟", "!": "!！", ";": ";；", ":": ":：", ",": ",，、—–―-…()"}
_MOST_PHONES = 210
"""In one run of the engine, whose memory grows with the length of what it says."""
_FOREIGN = re.compile(r"[^\W\x00-\u036f\u1e00-\u1fff]{2}")
_MARGIN = 0.015
_UNSAID = 0.05
"""Seconds given to a word of which the engine can make no sound."""


class Speaker:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    @property
    def language(self) -> str:
        return self._engine.language

    def speak(self, phrase: Script, style: VoiceStyle, lexicon: Lexicon | None = None) -> Utterance:
        tokens = phrase.tokens
        plain = spoken(tokens, lexicon, self.language)
        line = [said for at, words in enumerate(plain) for said in _delivery(tokens, at, words)]
        if self.language.startswith("en") and any(_FOREIGN.search(said.word) for said in line):
            warn(
                "Some words are in an alphabet that an English voice cannot read, so it spells "
                "them. Choose a voice of their language, such as espeak:ru, or use a lexicon."
            )
        pieces = [np.zeros(0, np.int16)]
        timed: list[tuple[Phone, ...]] = []
        for breath in _breaths(line, self._engine):
            audio, phones = self._say_at(breath, style.rate)
            boosts = [
                (own[0].start, own[-1].end, said.decibels)
                for said, own in zip(breath, phones, strict=True)
            ]
            offset = sum(map(len, pieces)) / SAMPLE_RATE
            timed += [shifted(own, offset) for own in phones]
            pieces.append(level.levelled(audio, boosts))
        words, at = [], 0
        for token, said in zip(tokens, plain, strict=True):
            start, end = timed[at][0].start, timed[at + len(said) - 1][-1].end
            words.append(Word(token.text, start, end, token.accent, token.boundary, token.caption))
            at += len(said)
        heard = tuple(phone for own in timed for phone in own if phone.phone)
        return Utterance(np.concatenate(pieces), tuple(words), heard)

    def _say_at(self, line: Sequence[Said], rate: float) -> tuple[Floats, list[list[Phone]]]:
        slowest, fastest = self._engine.rates
        own_rate = min(max(rate, slowest), fastest)
        audio, phones = self._say(line, own_rate)
        if own_rate == rate:
            return audio, phones
        scale, seconds = own_rate / rate, len(audio) / SAMPLE_RATE
        return stretched(audio, SAMPLE_RATE, [0, seconds], [0, seconds * scale]), [
            [replace(p, start=p.start * scale, end=p.end * scale) for p in own] for own in phones
        ]

    def _say(self, line: Sequence[Said], rate: float) -> tuple[Floats, list[list[Phone]]]:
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


def _delivery(tokens: Sequence[Token], at: int, words: Sequence[str]) -> list[Said]:
    stretch, decibels = _STRESSES[tokens[at].stress]
    line = [Said(word, "", stretch, decibels, tokens[at].stress > 0) for word in words]
    return [*line[:-1], replace(line[-1], mark=_mark(tokens, at))]


def _mark(tokens: Sequence[Token], at: int) -> str:
    """Return the punctuation that is heard after a token. The dot of "Dr." is not."""
    token, last = tokens[at], at == len(tokens) - 1
    around = token.after.replace("...", "…") + ("" if last else tokens[at + 1].before)
    mark = next((mark for mark, kin in _MARKS.items() if any(c in around for c in kin)), "")
    if token.ends_sentence:
        return mark if mark in ("?", "!") else "."
    return mark or ("," if last else "")


def _breaths(line: Sequence[Said], engine: Engine) -> Iterator[list[Said]]:
    """Yield the line in runs short enough for the engine, cut at punctuation where there is any."""
    sizes = {word: engine.size(word) + 1 for word in {said.word for said in line}}
    run: list[Said] = []
    for said in line:
        while run and sum(sizes[each.word] for each in (*run, said)) > _MOST_PHONES:
            marked = [i + 1 for i, each in enumerate(run) if each.mark and i >= len(run) // 3]
            cut = marked[-1] if marked else len(run) * 2 // 3 or 1
            yield [*run[: cut - 1], replace(run[cut - 1], mark=run[cut - 1].mark or ",")]
            run = run[cut:]
        run.append(said)
    if run:
        yield run
