"""Hearing the accents and the phrase boundaries of a recording."""

import math
from collections.abc import Sequence
from dataclasses import replace

from mien.script import Token
from mien.speech.recordings.measuring import Manner, manners
from mien.speech.utterance import Utterance

_CATCH, _SHORT_PAUSE, _LONG_PAUSE = 0.04, 0.12, 0.2
"""Seconds."""
_DRAWN_OUT, _SLOWED = math.log(2.2), math.log(1.3)
_RISE, _HIGH = 2.0, 2.0
"""Semitones."""
_WEAKEST, _STRONGEST, _EMPHATIC = 0.2, 0.95, 0.9


def with_intonation(utterance: Utterance, tokens: Sequence[Token]) -> Utterance:
    """Return the utterance with accents, boundaries and prominence. Each word has its token."""
    said = manners(utterance.audio, utterance.words, utterance.phones)
    tones = _boundaries(utterance, tokens, said)
    scores = [
        _score(manner, tone is not None) if manner else -math.inf
        for manner, tone in zip(said, tones, strict=True)
    ]
    nuclei = _nuclei(scores, tokens, tones)
    words, prominence = [], []
    for at, (word, token) in enumerate(zip(utterance.words, tokens, strict=True)):
        strength = _prominence(scores[at]) if scores[at] > 0 or at in nuclei else 0.0
        accent = "L+H*" if token.stress or strength >= _EMPHATIC else "H*" if strength else None
        if accent == "H*" and nuclei.get(at) == "HH%" and (manner := said[at]):
            accent = "L*" if manner.height < 0 else accent
        if token.accent_marked:
            accent = token.accent
        if token.stress or token.accent_marked:
            strength = 0.0 if accent is None else 1.0 if token.stress else _STRONGEST
        words.append(replace(word, accent=accent, boundary=tones[at]))
        prominence.append(strength)
    return replace(utterance, words=tuple(words), prominence=tuple(prominence))


def _boundaries(
    utterance: Utterance, tokens: Sequence[Token], said: Sequence[Manner | None]
) -> list[str | None]:
    tones: list[str | None] = [None] * len(tokens)
    next_start = math.inf
    for at in reversed(range(len(tokens))):
        word, token = utterance.words[at], tokens[at]
        if manner := said[at]:
            tones[at] = _boundary(manner, token, next_start - word.end)
            next_start = word.start
        if token.boundary_marked:
            tones[at] = token.boundary
    return tones


def _boundary(manner: Manner, token: Token, pause: float) -> str | None:
    rises = manner.end_rise >= _RISE
    if pause >= _LONG_PAUSE or token.ends_sentence:
        if rises:
            return "HH%" if manner.end_height >= _HIGH else "LH%"
        return "HL%" if manner.end_height >= _HIGH and manner.end_rise > -_RISE else "LL%"
    # Lengthening alone may be emphasis, so it takes much more of it than it does at a comma.
    hinted = pause >= _CATCH or any(mark in token.after for mark in ",;:—–…")
    if pause >= _SHORT_PAUSE or manner.final_stretch >= (_SLOWED if hinted else _DRAWN_OUT):
        return "H" if rises else "L"
    return None


def _score(manner: Manner, is_final: bool) -> float:
    """Return how far a word stands out: 0 for the usual word, and about 1 for each clear cue."""
    # The end of a phrase is longer, lower and softer whether it is accented or not.
    slowing, lowering = (0.5, 0.4) if is_final else (1.0, 0.0)
    return (
        lowering
        + _within(manner.height / 2.0)
        + _within(manner.movement / 5.0) * slowing
        + _within(manner.loudness / 3.0)
        + (_within(manner.length / 0.7) + _within(manner.stretch / 0.4)) * slowing
    )


def _within(cue: float) -> float:
    """Limit a cue, so that one error of tracking or alignment does not decide alone."""
    return 4 * math.tanh(cue / 4)


def _prominence(score: float) -> float:
    return _STRONGEST - (_STRONGEST - _WEAKEST) * math.exp(-max(score, 0) / 2.2)


def _nuclei(
    scores: Sequence[float], tokens: Sequence[Token], tones: Sequence[str | None]
) -> dict[int, str]:
    """Return the place of the strongest word of each intonational phrase, with its final tone."""
    nuclei, start = {}, 0
    for end, tone in enumerate(tones, 1):
        if tone and tone.endswith("%"):
            phrase, start = range(start, end), end
            chosen = [at for at in phrase if tokens[at].stress or tokens[at].accent]
            free = [at for at in phrase if not tokens[at].accent_marked and scores[at] > -math.inf]
            if chosen or free:
                nuclei[max(chosen or free, key=scores.__getitem__)] = tone
    return nuclei
