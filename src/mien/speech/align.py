"""Forced alignment: the times of the phones in speech whose words are known."""

from collections.abc import Sequence

from mien.performance import Floats, Phone
from mien.speech.dictionary import Pronunciation, pronounce
from mien.speech.phonesets import nearest_english
from mien.speech.sphinx import chain, follow


def align(
    audio: Floats,
    words: Sequence[str],
    pronunciations: Sequence[Sequence[tuple[str, int]]] | None = None,
) -> list[list[Phone]] | None:
    """Return each word's phones, in seconds, or None where the words cannot be fitted in.

    `audio` is mono at 16 kHz, and a phrase or a few sentences long. `pronunciations` gives each
    word's IPA phones and their stress, which come back as given; without it, they are looked up.
    A word with no sound has no phones. Wrong words are aligned as readily as right ones.
    """
    ways: list[Sequence[Pronunciation]]
    if pronunciations is None:
        ways = [pronounce(word) for word in words]
    else:
        given = (tuple(s for s in sounds if nearest_english(s[0])) for sounds in pronunciations)
        ways = [[sounds] if sounds else [] for _, sounds in zip(words, given, strict=True)]
    return align_ways(audio, ways)


def align_ways(audio: Floats, ways: Sequence[Sequence[Pronunciation]]) -> list[list[Phone]] | None:
    """As `align`, for words that are each given as the ways in which they may be said."""
    result: list[list[Phone]] = [[] for _ in ways]
    sounding = [at for at, each in enumerate(ways) if each]
    if not sounding:
        return result
    if not audio.any():
        return None
    route = follow(audio, [ways[at] for at in sounding], chain(len(sounding)), len(sounding))
    if route is None or len(route.words) != len(sounding):
        return None
    for number, phones in route.words:
        result[sounding[number]] = phones
    return result
