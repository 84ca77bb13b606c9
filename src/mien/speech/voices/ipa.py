"""Reading the IPA that eSpeak NG writes into phones, and sharing phones out among words."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

VOWELS = frozenset("aeiouyæɐɑɒɔəɘɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏøœᵻ")
SONORANTS = VOWELS | frozenset("mnŋlɹrwj")
STOPS = frozenset(("p", "b", "t", "d", "k", "ɡ", "tʃ", "dʒ"))
_STRESS = {"ˈ": 1, "ˌ": 2}
_PAIRS = frozenset(("aɪ", "aʊ", "eɪ", "oʊ", "ɔɪ", "əʊ", "tʃ", "dʒ"))
_PLAIN = {"əʊ": "oʊ", "ᵻ": "ɪ", "g": "ɡ", "c\u0327": "ç"}
_KEPT = frozenset("\u0303\u0327")
"""Of the diacritics, only the nasal tilde and the cedilla stay."""


class Sound(NamedTuple):
    """A phone, and the symbols `start` up to `end` that wrote it."""

    phone: str
    stress: int
    start: int
    end: int
    opens_word: bool


def sounds(symbols: Sequence[str]) -> list[Sound]:
    """Return the phones in a run of IPA symbols, without length marks, spaces and punctuation.

    A stress mark's place counts as part of its vowel, since a voice gives it some of that time.
    """
    found: list[Sound] = []
    stress, marked, opens = 0, None, True
    for at, symbol in enumerate(symbols):
        kind = unicodedata.category(symbol[0])
        last = found[-1] if found and found[-1].end == at else None
        if symbol in _STRESS:
            stress, marked = _STRESS[symbol], at
        elif kind in ("Lm", "Mn", "Sk", "Cf", "Nd"):
            if last:
                found[-1] = last._replace(phone=last.phone + symbol * (symbol in _KEPT), end=at + 1)
        elif kind[0] != "L":
            opens |= symbol != "-"
        elif last and last.phone + symbol in _PAIRS:
            found[-1] = last._replace(phone=last.phone + symbol, end=at + 1)
        else:
            vowel = symbol[0] in VOWELS
            start = marked if marked is not None and marked == at - 1 else at
            found.append(Sound(symbol, stress if vowel else 0, start, at + 1, opens))
            stress, opens = 0 if vowel else stress, False
    return [sound._replace(phone=_PLAIN.get(sound.phone, sound.phone)) for sound in found]


def matched(these: Sequence[str], those: Sequence[str]) -> list[int | None]:
    """Return, for each of `these` phones, its place among `those`, by least edit distance."""
    if list(these) == list(those):
        return list(range(len(these)))

    def swap(a: str, b: str) -> int:
        if a == b:
            return 0
        return 9 if " " in (a, b) else 2 if (a[0] in VOWELS) == (b[0] in VOWELS) else 5

    cost = [[3 * j for j in range(len(those) + 1)]]
    for this in these:
        above, row = cost[-1], [cost[-1][0] + 3]
        for j, that in enumerate(those):
            row.append(min(above[j] + swap(this, that), above[j + 1] + 3, row[j] + 3))
        cost.append(row)
    places: list[int | None] = [None] * len(these)
    i, j = len(these), len(those)
    while i and j:
        if cost[i][j] == cost[i - 1][j - 1] + swap(these[i - 1], those[j - 1]):
            i, j = i - 1, j - 1
            places[i] = j
        elif cost[i][j] == cost[i - 1][j] + 3:
            i -= 1
        else:
            j -= 1
    return places


def owners(together: Sequence[Sound], apart: Sequence[Sequence[Sound]]) -> list[int]:
    """Return the number of the word that each sound of a whole sentence belongs to.

    In a sentence eSpeak joins words, reduces them and links them, so its spaces do not count
    words. The sentence is matched against `apart`: each word as it is said alone.
    """
    theirs = [(phone, word) for word, alone in enumerate(apart) for phone in _spaced(alone)]
    ours = _spaced(together)
    found, word = [], 0
    for phone, place in zip(ours, matched(ours, [phone for phone, _ in theirs]), strict=True):
        word = word if place is None else theirs[place][1]
        if phone != " ":
            found.append(word)
    return found


def _spaced(some: Sequence[Sound]) -> list[str]:
    return [phone for sound in some for phone in [" "] * sound.opens_word + [sound.phone]]
