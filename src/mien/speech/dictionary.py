"""The ways a word may be said: from pocketsphinx's English dictionary, or else from espeak."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from mien.speech.phonesets import Sound, from_arpabet, from_ipa, is_vowel, nearest_english
from mien.speech.voices.espeak import phonemes

Pronunciation = tuple[Sound, ...]

_WEAK = frozenset(
    "a am an and are as at be been but by can could did do does for from had has have he he'd he's "  # noqa: SIM905
    "her him his i i'd i'll i'm i've if in is it it's its me must my nor of on or our shall she "
    "she'd she's should than that the their them there they to us was we were will with would you "
    "your".split()
)


@lru_cache(maxsize=20_000)
def pronounce(word: str, language: str = "en") -> tuple[Pronunciation, ...]:
    """Return the ways to say a plain word, commonest first; none where it has no sound."""
    english = language == "en"
    if english:
        # espeak's English would spell out a word with a letter such as ở.
        word = re.sub("[\u0100-\u024f\u1e00-\u1eff]", _base_letter, word)
    guess = tuple(
        (phone, stress if is_vowel(phone) else 0)
        for symbol, stress in phonemes(word, "en-us" if english else language)
        for phone, _ in from_ipa(symbol)
    )
    if english and word.lower() in _WEAK:
        guess = tuple((phone, 0) for phone, _ in guess)
    if english and (entries := _entries(word)):
        return tuple(_stressed(entry, guess) for entry in entries)
    return (guess,) if guess else ()


def english_share(words: Sequence[str]) -> float:
    """Return the share of the words that are in the English dictionary, or 1 for no words."""
    return sum(bool(_entries(word)) for word in words) / len(words) if words else 1.0


def _base_letter(found: re.Match[str]) -> str:
    name = re.search(r"LETTER (?:DOTLESS )?([A-Z]{1,2})\b", unicodedata.name(found[0], ""))
    return name[1].lower() if name else found[0]


def _entries(word: str) -> list[list[str]]:
    lines = _lines()
    key = word.lower().replace("’", "'")
    found = []
    for prefix in (key + " ", key + "("):
        at = bisect_left(lines, prefix)
        while " " not in key and at < len(lines) and lines[at].startswith(prefix):
            found.append(lines[at].split()[1:])
            at += 1
    return found


@cache
def _lines() -> list[str]:
    from pocketsphinx import get_model_path  # type: ignore[import-untyped,unused-ignore]

    file = Path(get_model_path("en-us/cmudict-en-us.dict"))
    return sorted(file.read_text(encoding="utf-8").splitlines())


def stresses_like(phones: Sequence[str], model: Pronunciation) -> list[int]:
    """Return a stress for each phone: each of the model's goes to the nearest vowel of its kind."""
    places = [at for at, phone in enumerate(phones) if is_vowel(phone)]
    vowels = [sound for sound in model if is_vowel(sound[0])]
    stresses = [0] * len(phones)
    for level in (2, 1):
        for number, (vowel, stress) in enumerate(vowels):
            if stress != level or not places:
                continue
            costs = [
                abs((n + 0.5) / len(places) - (number + 0.5) / len(vowels))
                + 0.3 * (nearest_english(phones[at]) != nearest_english(vowel))
                for n, at in enumerate(places)
            ]
            stresses[places[costs.index(min(costs))]] = level
    return stresses


def _stressed(entry: list[str], guess: Pronunciation) -> Pronunciation:
    plain = [sound[0] for name in entry if (sound := from_arpabet(name))]
    sounds = map(from_arpabet, entry, stresses_like(plain, guess))
    return tuple(sound for sound in sounds if sound)
