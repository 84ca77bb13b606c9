"""A pronunciation that the writer gave in IPA, spelt as each engine needs it."""

import re
import unicodedata

from mien.speech.phonesets import from_ipa, is_vowel, nearest_english
from mien.speech.voices.ipa import VOWELS

_TABLE = (
    "AA A: ɑː, AE a æ, AH V ʌ, AO O: ɔː, AW aU aʊ, AY aI aɪ, EH E ɛ, ER 3: ɜː, EY eI eɪ, IH I ɪ, "
    "IY i: iː, OW oU oʊ, OY OI ɔɪ, UH U ʊ, UW u: uː, CH tS tʃ, DH D ð, G g ɡ, HH h h, JH dZ dʒ, "
    "NG N ŋ, R r ɹ, SH S ʃ, TH T θ, Y j j, ZH Z ʒ, AH0 @ ə, ER0 3 ɚ, IY0 i i"
)
_ENGLISH = {name: (own, written) for name, own, written in map(str.split, _TABLE.split(", "))}
"""For each ARPAbet phone, eSpeak's own name and the IPA that it writes. The rest are letters."""
_MOST = 60
"""The phones in one word."""


def _english(phones: str) -> list[tuple[str, str, int]]:
    """Return the nearest English phones: eSpeak's name, its IPA and the stress of each."""
    sounds = from_ipa(phones)[:_MOST]
    full = [at for at, (phone, _) in enumerate(sounds) if is_vowel(phone) and phone not in "əɚ"]
    if full and not any(stress for _, stress in sounds):
        sounds[full[0]] = (sounds[full[0]][0], 1)
    found = []
    for phone, stress in sounds:
        for name in nearest_english(phone):
            reduced = None if stress else _ENGLISH.get(name + "0")
            found.append((*(reduced or _ENGLISH.get(name, (name.lower(), name.lower()))), stress))
    return found


def espeak_input(phones: str) -> str:
    """Return an English word in the notation that eSpeak NG reads between double brackets."""
    return (
        "[[" + "|".join(("", "'", ",")[stress] + own for own, _, stress in _english(phones)) + "]]"
    )


def espeak_ipa(phones: str, language: str) -> str:
    """Return the IPA as eSpeak NG writes it and Piper reads it, with stress marks on the vowels."""
    if language.startswith("en"):
        return "".join(("", "ˈ", "ˌ")[stress] + written for _, written, stress in _english(phones))
    spelt = unicodedata.normalize("NFD", phones.translate(str.maketrans("':g", "ˈːɡ")))
    plain = re.sub(r"[\s./\[\]\u0361\u035c‿]", "", spelt)[: 2 * _MOST]
    return re.sub(f"([ˈˌ])([^{''.join(sorted(VOWELS))}]+)", r"\2\1", plain)
