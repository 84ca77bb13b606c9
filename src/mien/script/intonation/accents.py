"""Choosing the accents of a phrase, and ranking them."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from mien.script.intonation.context import Said
from mien.script.intonation.punctuation import stretches

_FRESH = 12
"""A word that was used no more than so many words ago is given."""
_WEAKEST, _STRONGEST_EARLY = 0.2, 0.6
_NUCLEAR, _FINAL_NUCLEAR = 0.7, 0.8
_CONTRAST, _LAST_CONTRAST = 0.9, 0.95


class Accent(NamedTuple):
    tone: str | None = None
    prominence: float = 0.0


def accents(
    words: Sequence[Said],
    odds: Sequence[float],
    contrasted: Collection[int],
    boundaries: Sequence[str | None],
) -> list[Accent]:
    """Return the accent of each word. `odds` are the log odds of one, and `contrasted` places."""
    chosen = [_is_accented(word, odds[at], at in contrasted) for at, word in enumerate(words)]
    for part in stretches([tone and tone.endswith("%") for tone in boundaries]):
        free = [at for at in part if not words[at].token.accent_marked]
        if free and not any(chosen[at] for at in part):
            chosen[max(free, key=lambda at: odds[at] + at / 100)] = True
    result = [Accent()] * len(words)
    for part in stretches(boundaries):
        places = [at for at in part if chosen[at]]
        if not places:
            continue
        nucleus = max(places, key=lambda at: (_claim(words[at], at in contrasted), at))
        ending = boundaries[part[-1]]
        for at in places:
            token = words[at].token
            tone = "H*"
            if token.stress:
                tone, prominence = "L+H*", 1.0
            elif at in contrasted:
                tone, prominence = "L+H*", _LAST_CONTRAST if at == nucleus else _CONTRAST
            elif at == nucleus:
                tone = "L*" if ending == "HH%" else "H*"
                prominence = _NUCLEAR if ending in ("L", "H", "LH%") else _FINAL_NUCLEAR
                prominence += 0.05 * _chance(odds[at])
            else:
                prominence = _WEAKEST + (_STRONGEST_EARLY - _WEAKEST) * _chance(odds[at])
            result[at] = Accent(token.accent if token.accent_marked else tone, round(prominence, 3))
    return result


def _is_accented(word: Said, odds: float, contrasted: bool) -> bool:
    if word.token.accent_marked:
        return word.token.accent is not None
    return bool(word.token.stress) or contrasted or (odds > 0 and not _is_given(word))


def _is_given(word: Said) -> bool:
    return word.entry.content and word.ago is not None and word.ago <= _FRESH


def _claim(word: Said, contrasted: bool) -> int:
    """Return the word's claim to be the nucleus of its phrase."""
    if word.token.stress or word.token.accent_marked:
        return 4 + bool(word.token.stress)
    return 3 if contrasted else word.entry.content * (1 + (word.ago is None))


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))
