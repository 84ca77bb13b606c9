"""Choosing the language in which a recording's words are pronounced."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from mien.errors import InputError
from mien.speech.dictionary import english_share, pronounce
from mien.speech.recordings.clips import Clip
from mien.speech.recordings.listening import Listener

_ESPEAK_NAMES = {"zh": "cmn", "no": "nb", "nn": "nb"}
_PLAIN_LATIN = "id"
"""For an unknown language: Indonesian gives Latin letters their commonest sounds."""
_BY_ALPHABET = {
    "ARABIC": "ar",
    "CJK": "zh",
    "CYRILLIC": "ru",
    "DEVANAGARI": "hi",
    "GREEK": "el",
    "HANGUL": "ko",
    "HEBREW": "he",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "THAI": "th",
}


def looks_foreign(words: Sequence[str]) -> bool:
    return english_share(words) < 0.7


def language_of(clips: Sequence[Clip], words: Sequence[str], listener: Listener) -> str:
    """Return Whisper's code for the language of some speech, whose `words` may be known."""
    if not clips:
        return "en"
    odds = listener.languages(max(clips, key=lambda clip: clip.seconds))
    if not odds:
        return _by_alphabet(words) if looks_foreign(words) else "en"
    # An accent can pass for another language, so English spelling counts for much.
    odds["en"] *= 3 if not words else 300 if english_share(words) > 0.85 else 1
    return max(odds, key=odds.__getitem__)


def espeak_language(code: str) -> str:
    """Return the language in which to pronounce what Whisper calls `code`."""
    name = _ESPEAK_NAMES.get(code, code)
    try:
        pronounce("a", name)
    except InputError:
        return _PLAIN_LATIN
    return name


def _by_alphabet(words: Sequence[str]) -> str:
    alphabets = Counter(unicodedata.name(word[0], "").partition(" ")[0] for word in words)
    return _BY_ALPHABET.get(alphabets.most_common(1)[0][0], _PLAIN_LATIN)
