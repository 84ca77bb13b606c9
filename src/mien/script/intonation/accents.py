"""Choosing the accents of a phrase, and ranking them."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from mien.script.intonation.context import Said
from mien.script.intonation.punctuation import stretches

_GIVEN = 30
"""A word that was used no more than so many words ago is given."""
_REACH, _FINAL_REACH = 19, 28
"""A given word has no accent if the words since its use, and those of its phrase, are so few."""
_NEVER_GIVEN = frozenset({"negative", "total", "degree", "interjection", "title", "number"})
_ADVERBIAL = frozenset({"particle", "relation", "own"})
"""At the end of a phrase these bear its nucleus, as in "sit down" and "do it yourself"."""
_WEAKEST, _GIVEN_SPAN, _EARLY_SPAN = 0.2, 0.15, 0.4
_NUCLEAR, _FINAL_NUCLEAR, _NUCLEAR_SPAN = 0.7, 0.8, 0.05
_CHOSEN, _CHOSEN_NUCLEAR = 0.9, 0.95
"""For contrasts, and for the accents that the writer marked."""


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
    chosen: set[int] = set()
    for part in stretches(boundaries):
        chosen |= _choose(words, odds, contrasted, part)
    for part in stretches([tone and tone.endswith("%") for tone in boundaries]):
        free = [at for at in part if not words[at].token.accent_marked]
        if free and chosen.isdisjoint(part):
            named = [at for at in free if words[at].entry.content]
            chosen.add(
                max(named, key=lambda at: (not _is_given(words[at]), at))
                if named
                else max(free, key=odds.__getitem__)
            )
    result = [Accent()] * len(words)
    for part in stretches(boundaries):
        places = [at for at in part if at in chosen]
        claims = {at: _claim(words[at], at in contrasted, at == part[-1]) for at in places}
        nucleus = max(places, key=lambda at: (claims[at], at), default=0)
        for at in places:
            ending = (boundaries[part[-1]] or "L") if at == nucleus else None
            result[at] = _accent(words[at], odds[at], at in contrasted, ending)
    return result


def _choose(
    words: Sequence[Said], odds: Sequence[float], contrasted: Collection[int], part: range
) -> set[int]:
    """Return the accented places of one intermediate phrase."""
    flat = {at for at in part if _is_flat(words, at)}
    likely = {at for at in part if odds[at] > 0 and at not in flat}
    named = [at for at in part if words[at].entry.content]
    if named and named[-1] in flat:
        # The nucleus moves back to the last word that is news.
        likely.update([at for at in named if not _is_given(words[at])][-1:])
    # Whatever follows the writer's stress is background to it.
    stressed = max((at for at in part if words[at].token.stress), default=part.stop)
    return {
        at
        for at in part
        if (
            token.accent is not None
            if (token := words[at].token).accent_marked
            else token.stress or at in contrasted or (at in likely and at < stressed)
        )
    }


def _is_given(word: Said) -> bool:
    if word.ago is None or not word.entry.content or word.entry.kind in _NEVER_GIVEN:
        return False
    insists = word.ago == 1 and word.sentences_ago == 0  # As in "run, run".
    return word.ago <= _GIVEN and not insists


def _is_flat(words: Sequence[Said], at: int) -> bool:
    """Say whether a given word loses its accent. In long sentences readers keep a weak one."""
    reach = _FINAL_REACH if at == len(words) - 1 else _REACH
    return _is_given(words[at]) and (words[at].ago or 0) + len(words) <= reach


def _claim(word: Said, contrasted: bool, is_last: bool) -> tuple[bool, ...]:
    """Return the word's claim to be the nucleus of its phrase."""
    token = word.token
    names = word.entry.content or (is_last and word.entry.kind in _ADVERBIAL)
    return token.stress > 0, token.accent_marked, contrasted, names, not _is_given(word)


def _accent(word: Said, odds: float, contrasted: bool, ending: str | None) -> Accent:
    """`ending` is the boundary of the phrase whose nucleus the word is, if it is one."""
    token, chance = word.token, 1 / (1 + math.exp(-odds))
    if token.stress or token.accent_marked or contrasted:
        prominence = 1.0 if token.stress else _CHOSEN_NUCLEAR if ending else _CHOSEN
        return Accent(token.accent if token.accent_marked else "L+H*", prominence)
    if ending:
        least = _NUCLEAR if ending in ("L", "H", "LH%") or _is_given(word) else _FINAL_NUCLEAR
        return Accent("L*" if ending == "HH%" else "H*", round(least + _NUCLEAR_SPAN * chance, 3))
    tone, span = ("!H*", _GIVEN_SPAN) if _is_given(word) else ("H*", _EARLY_SPAN)
    return Accent(tone, round(_WEAKEST + span * chance, 3))
